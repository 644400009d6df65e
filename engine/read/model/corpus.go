package model

import (
	"context"
	"fmt"
	"sync"

	"parley/engine/access"
	"parley/engine/billing"
	"parley/engine/decide"
	"parley/engine/llm"
	"parley/engine/problem"
	"parley/engine/read/corpus"
	"parley/engine/read/table"
)

type corpusMaterial struct {
	matter
	NewAttributes bool   `json:"new_attributes_allowed"`
	Document      string `json:"document"`
}

type corpusAnswer struct {
	Options []foundOption `json:"options"`
}

var corpusForm = sync.OnceValue(func() llm.Form { return llm.FormOf[corpusAnswer]("corpus") })

// ReadCorpus implements decide.Reader. A document that is a table needs no model, and is read exactly.
func (r Reader) ReadCorpus(ctx context.Context, actor access.Actor, document decide.Document) (corpus.Result, billing.Usage, error) {
	served, err := r.Client.Serves(ctx, actor)
	if err != nil {
		return corpus.Result{}, billing.Usage{}, err
	}
	if !served || table.Looks(document.Text) {
		return r.builtin.ReadCorpus(ctx, actor, document)
	}
	if err := checkLength(document.Text); err != nil {
		return corpus.Result{}, billing.Usage{}, err
	}
	settings, whole := document.Settings, sourceOf(r.Client.Mask(document.Text))
	material := corpusMaterial{matterOf(document.Context, settings.Known), settings.NewColumns, whole.text}
	material.Options = nil
	answer, usage, err := ask[corpusAnswer](ctx, r, actor, corpusForm(), material)
	if err != nil {
		return corpus.Result{}, usage, OfferBuiltin(err)
	}
	found := newGathering(settings.Known.Attributes, settings)
	for _, option := range answer.Options {
		name, named := whole.find(option.Name)
		if !named {
			found.note(corpus.LineSkipped, "", fmt.Sprintf("%q is not kept, since the document does not name it", problem.Excerpt(option.Name)))
			continue
		}
		for i, fact := range option.Facts {
			option.Facts[i].Quote, _ = whole.find(fact.Quote)
		}
		found.add(name, option.Facts)
	}
	return found.result(), usage, nil
}
