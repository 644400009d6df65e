package terms

import (
	"embed"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/language"
	"golang.org/x/text/transform"

	"parley/engine/fault"
	"parley/engine/phrase"
)

// File is the user's own vocabulary, in their config folder.
const File = "guard.txt"

const mostFileBytes = 1 << 20

//go:embed data/*.txt
var data embed.FS

var builtIn = sync.OnceValues(func() (*Graph, error) { return build("") })

// Load returns the embedded vocabulary with the user's file, if folder has one. The folder may be nil.
func Load(folder fs.FS) (*Graph, error) {
	if folder == nil {
		return builtIn()
	}
	file, err := folder.Open(File)
	if errors.Is(err, fs.ErrNotExist) {
		return builtIn()
	}
	if err != nil {
		return nil, fault.Invalidf("%s can't be read: %w", File, err)
	}
	defer file.Close()
	own, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), mostFileBytes+1))
	if err != nil {
		return nil, fault.Invalidf("%s can't be read: %w", File, err)
	}
	if len(own) > mostFileBytes {
		return nil, fault.Invalidf("%s is over 1 MiB; shorten it", File)
	}
	return build(string(own))
}

func build(own string) (*Graph, error) {
	g := &Graph{
		byID: map[string][]*Term{}, byKind: map[Kind][]*Term{}, programs: map[string]bool{},
		byStems: map[string][]*Term{}, byTicker: map[string][]*Term{}, ruledOut: map[string][]*Term{},
	}
	files, err := data.ReadDir("data")
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		content, err := data.ReadFile("data/" + file.Name())
		if err != nil {
			return nil, err
		}
		if err := g.readFile(file.Name(), string(content)); err != nil {
			return nil, err
		}
	}
	return g, g.readFile(File, own)
}

func (g *Graph) readFile(name, content string) error {
	var kind Kind
	for number, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(content), "\n") {
		line, _, _ = strings.Cut(" "+line+" ", " # ")
		var err error
		switch line = strings.Join(strings.Fields(line), " "); {
		case line == "" || line[0] == '#':
		case !utf8.ValidString(line):
			err = errors.New("this is not UTF-8; save the file as UTF-8")
		case line[0] == '[':
			kind, err = kindNamed(strings.Trim(line, "[] "))
		case kind == "":
			err = errors.New("put a section such as [asset] or [food] before this line")
		default:
			err = g.readLine(kind, line)
		}
		if err != nil {
			return fault.Invalidf("%s, line %d: %w", name, number+1, err)
		}
	}
	return nil
}

func kindNamed(name string) (Kind, error) {
	var names []string
	for _, kind := range kinds() {
		if strings.EqualFold(name, string(kind)) {
			return kind, nil
		}
		names = append(names, string(kind))
	}
	return "", fault.Invalidf("there is no section called %q; use %s", name, phrase.Or(names))
}

func (g *Graph) readLine(kind Kind, line string) error {
	at := strings.IndexAny(line, "=>?!$")
	if at <= 0 || strings.Trim(line[at+1:], ", |") == "" {
		return errors.New(`write a name, one of = > ? ! $ and a list, as in "meme_coin > WOOF, MEOW"`)
	}
	if strings.Contains(line, ";") {
		return errors.New("separate the entries with commas, not semicolons")
	}
	term := g.define(kind, strings.TrimSpace(line[:at]))
	for entry := range strings.SplitSeq(line[at+1:], ",") {
		if entry = strings.TrimSpace(entry); entry == "" {
			continue
		}
		switch line[at] {
		case '=':
			g.name(term, entry)
		case '$':
			g.addPattern(term, entry)
		case '!':
			stems := strings.Join(Stems(entry), " ")
			g.ruledOut[stems] = append(g.ruledOut[stems], term)
		default:
			if err := g.link(term, entry, line[at] == '>'); err != nil {
				return err
			}
		}
	}
	return nil
}

func (g *Graph) addPattern(term *Term, pattern string) {
	term.Patterns = append(term.Patterns, pattern)
	if programs, _, hasMore := strings.Cut(pattern, " "); hasMore && term.Kind == Action {
		for program := range strings.SplitSeq(programs, "|") {
			g.programs[program] = true
		}
	}
}

// link puts the term that entry names, as [kind:]name|spelling|…, under class.
func (g *Graph) link(class *Term, entry string, surely bool) (err error) {
	kind := class.Kind
	if section, rest, other := strings.Cut(entry, ":"); other {
		if kind, err = kindNamed(section); err != nil {
			return err
		}
		entry = rest
	}
	spellings := strings.Split(entry, "|")
	member := g.define(kind, strings.TrimSpace(spellings[0]))
	for _, spelling := range spellings[1:] {
		g.spell(member, strings.TrimSpace(spelling))
	}
	if !surely {
		member.mayBe = append(member.mayBe, class)
		return nil
	}
	if class.Within(member) {
		return fault.Invalidf("%s can't be listed under %s, which belongs to it", member.ID, class.ID)
	}
	class.Members = append(class.Members, member)
	// A diet lists what it leaves out, which does not belong to it.
	if class.Kind != Diet {
		member.Parents = append(member.Parents, class)
	}
	return nil
}

func (g *Graph) define(kind Kind, name string) *Term {
	id := strings.ReplaceAll(strings.ToLower(name), " ", "_")
	if term := g.Get(kind, id); term != nil {
		return term
	}
	term := &Term{Kind: kind, ID: id, Label: labelOf(id)}
	g.byID[id] = append(g.byID[id], term)
	g.byKind[kind] = append(g.byKind[kind], term)
	g.spell(term, name)
	if term.Ticker != "" {
		term.Label = term.Ticker
	} else if kind == Venue || kind == Chain {
		term.Label = cases.Title(language.English).String(term.Label)
	}
	return term
}

func labelOf(id string) string { return strings.ReplaceAll(id, "_", " ") }

// name adds a spelling from a "=" line. The first of them is how the term is shown.
func (g *Graph) name(term *Term, spelling string) {
	if !term.named {
		term.Label, term.named = spelling, true
	}
	g.spell(term, spelling)
}

func (g *Graph) spell(term *Term, spelling string) {
	stems := Stems(spelling)
	term.Stems = append(term.Stems, stems...)
	index, key := g.byStems, strings.Join(stems, " ")
	if term.Kind == Asset && spelling == strings.ToUpper(spelling) {
		index, key = g.byTicker, spelling
		if term.Ticker == "" {
			term.Ticker = spelling
		}
	}
	if !slices.Contains(index[key], term) {
		index[key] = append(index[key], term)
	}
	g.longest = max(g.longest, len(stems))
}
