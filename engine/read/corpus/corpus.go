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

func tooManyColumns() error {
	return fault.Invalidf("these options would need more than %d columns; name fewer kinds of fact", problem.MaxAttributes)
}

type reader struct {
	Settings
	Result
	columns []*column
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
			if cell := found.Table.Cell(option, from); cell.State == problem.Known {
				claim := problem.Claim{Value: cell.Value, Quote: found.Written(option, from), EvidenceID: r.EvidenceID}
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
		r.Diagnostics = append(r.Diagnostics, problem.Diagnostic{Code: LineSkipped, Message: "not read as an option: " + firstFew(skipped)})
	}
	uses := map[string]int{}
	for _, found := range entries {
		option := problem.Option{ID: table.OptionID(found.name), Label: found.name}
		if option.ID == "" {
			option.ID = "option"
		}
		for base := option.ID; uses[option.ID] > 0; {
			uses[base]++
			option.ID, option.Label = base+"_"+strconv.Itoa(uses[base]), fmt.Sprintf("%s (%d)", found.name, uses[base])
		}
		uses[option.ID] = 1
		r.readFacts(r.Table.AddOption(option), found.fragments)
		if len(r.columns) > problem.MaxAttributes {
			return tooManyColumns()
		}
	}
	for _, c := range r.columns {
		if err := r.fill(c); err != nil {
			return err
		}
	}
	return nil
}

func firstFew(lines []string) string {
	const most = 5
	quoted := make([]string, min(len(lines), most))
	for i := range quoted {
		quoted[i] = strconv.Quote(problem.Excerpt(lines[i]))
	}
	if len(lines) > most {
		quoted = append(quoted, phrase.Count(len(lines)-most, "more line"))
	}
	return phrase.And(quoted)
}

func (r *reader) unread(option int, words, reason string) {
	named := r.Table.Options[option]
	message := fmt.Sprintf("%s: %q is not kept, since %s", named.Name(), problem.Excerpt(words), reason)
	r.Diagnostics = append(r.Diagnostics, problem.Diagnostic{Code: FactUnread, Message: message, CandidateID: named.ID})
}
