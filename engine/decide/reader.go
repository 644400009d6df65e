package decide

import (
	"context"

	"parley/engine/access"
	"parley/engine/billing"
	"parley/engine/problem"
	"parley/engine/read/corpus"
	"parley/engine/read/memory"
	"parley/engine/read/side"
)

// Reader turns words into rules and options. A call holds the words of one party only, and the calls of one decision
// may run at the same time. A reader that can't be reached fails with fault.Unavailable; one that costs money checks
// and charges the actor's account itself. The rules and facts of a side are checked before they count.
type Reader interface {
	ReadSide(ctx context.Context, actor access.Actor, words Words) (side.Reading, billing.Usage, error)
	// Gate cuts a memory file into chunks, and says how each bears on the decision.
	Gate(ctx context.Context, actor access.Actor, file Words) ([]memory.Chunk, billing.Usage, error)
	// ReadCorpus finds the options that a document lists. It holds each fact to its quote.
	ReadCorpus(ctx context.Context, actor access.Actor, document Document) (corpus.Result, billing.Usage, error)
}

// Words is some text of one party, with what it is about and where it came from.
type Words struct {
	side.Request
	// Evidence is the item that the text is, or is part of.
	Evidence problem.Evidence
}

// Document is a text that may list options.
type Document struct {
	Text    string
	Context string
	// Settings.Known holds the attributes, and the options so far.
	Settings corpus.Settings
}

// Builtin is the Reader that needs no model. It costs nothing.
type Builtin struct{}

// ReadSide implements Reader.
func (Builtin) ReadSide(_ context.Context, _ access.Actor, words Words) (side.Reading, billing.Usage, error) {
	if listsOptions(words.Evidence) {
		return readListing(words.Request), billing.Usage{}, nil
	}
	return side.Read(words.Request), billing.Usage{}, nil
}

// Gate implements Reader.
func (Builtin) Gate(_ context.Context, _ access.Actor, file Words) ([]memory.Chunk, billing.Usage, error) {
	return memory.Gate(file.Text, file.Context, file.Table, file.Now), billing.Usage{}, nil
}

// ReadCorpus implements Reader.
func (Builtin) ReadCorpus(_ context.Context, _ access.Actor, document Document) (corpus.Result, billing.Usage, error) {
	found, err := corpus.Read(document.Text, document.Settings.Known.Attributes, document.Settings)
	return found, billing.Usage{}, err
}
