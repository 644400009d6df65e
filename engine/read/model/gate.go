package model

import (
	"cmp"
	"context"
	"strings"
	"sync"

	"parley/engine/access"
	"parley/engine/billing"
	"parley/engine/decide"
	"parley/engine/llm"
	"parley/engine/problem"
	"parley/engine/read/memory"
)

type gateMaterial struct {
	matter
	// File is sent whole as well, since a heading may be what places a sentence.
	File      string         `json:"file"`
	Sentences []gateSentence `json:"sentences"`
}

type gateSentence struct {
	Number int    `json:"number"`
	Text   string `json:"text"`
}

type gateAnswer struct {
	Sentences []struct {
		Number    int              `json:"number"`
		Relevance memory.Relevance `json:"relevance"`
	} `json:"sentences"`
}

func relevances() []memory.Relevance {
	return []memory.Relevance{memory.ThisMatter, memory.OtherOccasion, memory.Unplaced, memory.Unrelated}
}

var gateForm = sync.OnceValue(func() llm.Form { return llm.FormOf[gateAnswer]("gate", llm.OneOf(relevances()...)) })

// Gate implements decide.Reader. The file is cut locally and the model only labels the pieces, so it can add no words.
// A piece that it leaves out is unplaced, and so gives hypotheses at most.
func (r Reader) Gate(ctx context.Context, actor access.Actor, file decide.Words) ([]memory.Chunk, billing.Usage, error) {
	file.Text, file.Table = r.Client.Mask(file.Text), cmp.Or(file.Table, problem.NewTable())
	chunks := memory.Gate(file.Text, file.Context, file.Table, file.Now)
	if served, err := r.Client.Serves(ctx, actor); !served || len(chunks) == 0 {
		return chunks, billing.Usage{}, err
	}
	if err := checkLength(file.Text); err != nil {
		return nil, billing.Usage{}, err
	}
	material := gateMaterial{matter: matterOf(file.Context, file.Table), File: strings.TrimSpace(file.Text)}
	for i, chunk := range chunks {
		material.Sentences = append(material.Sentences, gateSentence{i + 1, chunk.Text})
		chunks[i].Relevance = memory.Unplaced
	}
	answer, usage, err := ask[gateAnswer](ctx, r, actor, gateForm(), material)
	if err != nil {
		return nil, usage, OfferBuiltin(err)
	}
	for _, judged := range answer.Sentences {
		if judged.Number >= 1 && judged.Number <= len(chunks) {
			chunks[judged.Number-1].Relevance = cmp.Or(among(judged.Relevance, relevances()), memory.Unplaced)
		}
	}
	return chunks, usage, nil
}
