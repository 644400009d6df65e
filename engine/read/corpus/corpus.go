// Package corpus reads options from a list, a menu or a price list, or from a line such as "Lotus: thai, $28, 12 min walk".
// Each fact keeps the words that it came from and is held to them, and words that make no fact are reported.
package corpus

import (
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"parley/engine/fault"
	"parley/engine/phrase"
	"parley/engine/problem"
	"parley/engine/read/table"
	"parley/engine/read/text"
	"parley/engine/read/vocab"
)

// MaxBytes bounds a document, and MaxLine one line of a list. More is better loaded as a table.
const (
	MaxBytes = 1 << 20
	MaxLine  = 4000
)

// The codes of the diagnostics, besides those of the quote and table packages.
const (
	// LineSkipped marks lines that name no option.
	LineSkipped = "corpus_line_skipped"
	// FactUnread marks words about an option that became no fact.
	FactUnread = "corpus_fact_unread"
)

// Settings say how a document is read.
type Settings struct {
	// NewColumns allows attributes to be added for facts that no attribute holds.
	NewColumns bool
	// Typed says that someone wrote the text in order to name options, so no line of it is a heading or a remark.
	Typed bool
	// EvidenceID is the document's id. With one, the options are marked as discovered in it.
	EvidenceID string
	// Zone places times that have no offset.
	Zone string
	// Known holds the options so far, whose categories show which column a word belongs in. It may be nil.
	Known *problem.Table
}

// Result holds the options that were found. The table has the given attributes first, in their order, then any new ones.
type Result struct {
	Table       *problem.Table
	Diagnostics []problem.Diagnostic
}

//go:embed words.txt
var wordFile string

var words = sync.OnceValue(func() *vocab.Lexicon { return vocab.Parse(wordFile) })

// Read finds the options in a document, and their facts. A document that is a table is read as one.
func Read(document string, attributes []problem.Attribute, settings Settings) (Result, error) {
	if len(document) > MaxBytes {
		return Result{}, fault.Invalidf("a list of options may be at most %d MB; load a longer one as a table", MaxBytes>>20)
	}
	r := &reader{Settings: settings, Result: Result{Table: problem.NewTable(attributes...)}}
	var err error
	if table.Looks(document) {
		err = r.readTable(document)
	} else {
		err = r.readList(document)
	}
	if err != nil {
		return Result{}, err
	}
	if len(r.Table.Attributes) > problem.MaxAttributes {
		return Result{}, tooManyColumns()
	}
	if settings.EvidenceID != "" {
		for i := range r.Table.Options {
			r.Table.Options[i].Origin, r.Table.Options[i].SourceRefs = problem.Discovered, []string{settings.EvidenceID}
		}
		for i := range r.Diagnostics {
			r.Diagnostics[i].EvidenceID = settings.EvidenceID
		}
	}
	if !slices.ContainsFunc(attributes, func(a problem.Attribute) bool { return a.Type == problem.TypeMoney }) {
		table.MarkPrimaryPrice(r.Table.Attributes)
	}
	return r.Result, nil
}

// Describe reads words that are all about one option, which is the result's only one. Words that neither name a column
// nor belong to one are left out, where Read would keep them as tags or notes.
func Describe(said string, known *problem.Table, zone string) (Result, error) {
	if len(said) > MaxLine {
		return Result{}, fault.Invalidf("a fact may be at most %s characters", phrase.Number(MaxLine))
	}
	r := &reader{Settings: Settings{NewColumns: true, Typed: true, Zone: zone}, placedOnly: true}
	r.Table, r.columns = problem.NewTable(known.Attributes...), columnsOf(known.Attributes, known)
	r.readFacts(r.Table.AddOption(problem.Option{}), fragments(passageOf(said)))
	err := r.fillAll()
	return r.Result, err
}

// NamesALimit reports whether "NAME: $500" is a line about a limit, and not about a thing for sale.
func NamesALimit(name string) bool { return words().Has(text.Tokenize(name), "limit") }

func tooManyColumns() error {
	return fault.Invalidf("these options would need more than %d columns; name fewer kinds of fact", problem.MaxAttributes)
}

type reader struct {
	Settings
	Result
	columns []*column
	// placedOnly leaves out the words that say nothing of which column they belong in.
	placedOnly bool
}

func (r *reader) readTable(document string) error {
	found, err := table.Read(strings.NewReader(document), table.Hints{Declared: r.Table.Attributes, Zone: r.Zone})
	if err != nil {
		return err
	}
	r.Table.Options, r.Diagnostics = found.Table.Options, found.Warnings
	for from, attribute := range found.Table.Attributes {
		at, declared := r.Table.Attribute(attribute.ID)
		switch {
		case !declared && !r.NewColumns:
			continue
		case !declared:
			attribute.IsPrimaryPrice = false
			at = r.Table.AddAttribute(attribute)
		}
		for option := range found.Table.Options {
			if cell := found.Table.Cell(option, from); cell.State != problem.Unknown {
				claim := problem.Claim{Value: claimed(cell), Quote: found.Written(option, from), EvidenceID: r.EvidenceID}
				r.Table.Set(option, at, problem.ClaimedCell(claim))
			}
		}
	}
	return nil
}

func (r *reader) readList(document string) error {
	for line := range strings.Lines(document) {
		if len(line) > MaxLine {
			return fault.Invalidf("the line %q is over %s characters; put each option on a line of its own",
				problem.Excerpt(line), phrase.Number(MaxLine))
		}
	}
	r.columns = columnsOf(r.Table.Attributes, r.Known)
	entries, skipped := r.entries(document)
	if len(skipped) > 0 {
		r.Diagnostics = append(r.Diagnostics, problem.Diagnostic{Code: LineSkipped, Message: "not read as an option: " + phrase.Some(skipped)})
	}
	uses := map[string]int{}
	for _, found := range entries {
		option := problem.Option{ID: problem.OptionID(found.name), Label: found.name}
		if option.ID == "" {
			option.ID = "option"
		}
		for base := option.ID; uses[option.ID] > 0; {
			uses[base]++
			option.ID, option.Label = base+"_"+strconv.Itoa(uses[base]), fmt.Sprintf("%s (%d)", found.name, uses[base])
		}
		uses[option.ID] = 1
		at := r.Table.AddOption(option)
		if found.parted {
			message := fmt.Sprintf("%q is taken as a fact; if it is part of the name, give it a capital", found.fragments[0])
			r.report(at, problem.Diagnostic{Code: table.Assumed, Message: message})
		} else if r.Typed {
			r.questionName(at)
		}
		r.readFacts(at, found.fragments)
		if len(r.columns) > problem.MaxAttributes {
			return tooManyColumns()
		}
	}
	return r.fillAll()
}

func (r *reader) fillAll() error {
	for _, c := range r.columns {
		if err := r.fill(c); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) unread(option int, words, reason string) {
	r.report(option, problem.Diagnostic{Code: FactUnread, Message: fmt.Sprintf("%q is not kept, since %s", problem.Excerpt(words), reason)})
}

func (r *reader) report(option int, diagnostic problem.Diagnostic) {
	if named := r.Table.Options[option]; named.ID != "" {
		diagnostic.CandidateID, diagnostic.Message = named.ID, named.Name()+": "+diagnostic.Message
	}
	r.Diagnostics = append(r.Diagnostics, diagnostic)
}

// questionName warns of "Lotus thai" where no column has thai yet. It may be a name, as "Pad thai" is, or a name and a fact.
func (r *reader) questionName(option int) {
	name := passageOf(r.Table.Options[option].Label)
	at := trailingFact(name)
	if rest := name.from(at); at > 0 && (rest.class("value:") != "" || rest.is("feature") || r.columnHolding(rest) != nil) {
		message := fmt.Sprintf("%q is taken as part of the name; if it is a fact, write \"%s: %s\"", rest, name.cut(0, at), rest)
		r.report(option, problem.Diagnostic{Code: table.Assumed, Message: message})
	}
}
