package decide

import (
	"cmp"
	"context"
	"strings"

	"parley/engine/read/memory"
)

// Chunks counts the parts of memory files by what became of them.
type Chunks struct {
	Total      int `json:"chunks"`
	Acted      int `json:"acted"`
	Hypotheses int `json:"hypotheses"`
	Skipped    int `json:"skipped"`
}

// FileCoverage says how much of one memory file was read.
type FileCoverage struct {
	PartyID    string `json:"party_id"`
	EvidenceID string `json:"evidence_id"`
	Chunks
}

// ReadCoverage says how much of all the memory files was read.
type ReadCoverage struct {
	Chunks
	Files []FileCoverage `json:"files"`
}

func (c *ReadCoverage) add(file FileCoverage) {
	c.Files = append(c.Files, file)
	c.Chunks = Chunks{c.Total + file.Total, c.Acted + file.Acted, c.Hypotheses + file.Hypotheses, c.Skipped + file.Skipped}
}

// addFile reads the chunks of a memory file in groups, so that a long file costs a few calls and not one for each line.
func (c *sideCompiler) addFile(ctx context.Context, doubt string) error {
	chunks, err := c.chunks(ctx)
	if err != nil {
		return err
	}
	coverage := FileCoverage{PartyID: c.party.ID, EvidenceID: c.item.ID, Chunks: Chunks{Total: len(chunks), Skipped: len(chunks)}}
	for _, group := range []struct {
		relevance memory.Relevance
		doubt     string
	}{
		{memory.ThisMatter, doubt},
		{memory.OtherOccasion, "it was remembered from another occasion"},
		{memory.Unplaced, cmp.Or(doubt, "it is remembered, and nothing says that it is about this decision")},
	} {
		var texts []string
		for _, chunk := range chunks {
			if chunk.Relevance == group.relevance {
				texts = append(texts, chunk.Text)
			}
		}
		if len(texts) == 0 {
			continue
		}
		if err := c.addWords(ctx, strings.Join(texts, "\n\n"), group.doubt); err != nil {
			return err
		}
		coverage.Skipped -= len(texts)
		if group.doubt == "" {
			coverage.Acted += len(texts)
		} else {
			coverage.Hypotheses += len(texts)
		}
	}
	c.side.Coverage = append(c.side.Coverage, coverage)
	return nil
}

func (c *sideCompiler) chunks(ctx context.Context) ([]memory.Chunk, error) {
	if c.request.MemoryGate == GateOff {
		chunks := memory.Gate(c.item.Text, c.request.Context, c.request.Pool.Table, c.service.env.Now())
		for i := range chunks {
			chunks[i].Relevance = memory.ThisMatter
		}
		return chunks, nil
	}
	chunks, usage, err := c.service.reader.Gate(ctx, c.actor, c.words(c.item.Text))
	c.side.Usage = c.side.Usage.Plus(usage)
	return chunks, err
}
