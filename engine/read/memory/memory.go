// Package memory sorts a raw memory file by what each of its lines has to do with one decision. Only a line that is
// placed in this matter may act; where that can't be told, the line is kept as a doubt and not as a rule.
package memory

import (
	_ "embed"
	"slices"
	"sync"
	"time"

	"parley/engine/problem"
	"parley/engine/read/text"
	"parley/engine/read/vocab"
)

// Relevance is what a chunk has to do with the decision.
type Relevance string

// Rules from a chunk about this matter act, those from another occasion or an unplaced chunk are hypotheses, and an
// unrelated chunk is not read.
const (
	ThisMatter    Relevance = "this_matter"
	OtherOccasion Relevance = "other_occasion"
	Unplaced      Relevance = "unplaced"
	Unrelated     Relevance = "unrelated"
)

// Chunk is one sentence of a memory file.
type Chunk struct {
	Text      string
	Line      int
	Relevance Relevance
}

//go:embed words.txt
var wordFile string

var words = sync.OnceValue(func() *vocab.Lexicon { return vocab.Parse(wordFile) })

// Gate cuts the file into chunks and judges each against the decision's context and its table. A sentence that does
// not place itself is placed by the one before it on its line, or by its heading.
func Gate(file, context string, table *problem.Table, now time.Time) []Chunk {
	decision := matterOf(context, table, now)
	var chunks []Chunk
	headings := []heading{{setting: setting{place: Unplaced}}}
	for _, line := range lines(file) {
		if line.level > 0 {
			headings = slices.DeleteFunc(headings, func(h heading) bool { return h.level >= line.level })
		}
		current := headings[len(headings)-1].setting
		if !line.written.IsZero() {
			current.written = line.written
		}
		if line.level > 0 {
			current.place = decision.place(text.Tokenize(line.text), current)
			headings = append(headings, heading{line.level, current})
			continue
		}
		for _, sentence := range text.Sentences(line.text) {
			current.place = decision.place(sentence.Tokens, current)
			chunks = append(chunks, Chunk{Text: sentence.Text, Line: line.number, Relevance: decision.judge(sentence, current.place)})
		}
	}
	return chunks
}

// setting is what a sentence takes from those before it: its occasion, and the day on which it was written, if known.
type setting struct {
	place   Relevance
	written time.Time
}

type heading struct {
	level int
	setting
}
