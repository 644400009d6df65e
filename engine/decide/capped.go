package decide

import (
	"context"

	"parley/engine/access"
	"parley/engine/billing"
	"parley/engine/read/corpus"
	"parley/engine/read/memory"
	"parley/engine/read/side"
)

// Capped returns a reader that reads nothing for an API key that has reached its cap, even where reading would be free,
// so that a cap means the same with a model and without.
func Capped(reader Reader, accounts *billing.Accounts) Reader { return capped{reader, accounts} }

type capped struct {
	reader   Reader
	accounts *billing.Accounts
}

func (c capped) ReadSide(ctx context.Context, actor access.Actor, words Words) (side.Reading, billing.Usage, error) {
	if err := c.accounts.Check(ctx, actor); err != nil {
		return side.Reading{}, billing.Usage{}, err
	}
	return c.reader.ReadSide(ctx, actor, words)
}

func (c capped) Gate(ctx context.Context, actor access.Actor, file Words) ([]memory.Chunk, billing.Usage, error) {
	if err := c.accounts.Check(ctx, actor); err != nil {
		return nil, billing.Usage{}, err
	}
	return c.reader.Gate(ctx, actor, file)
}

func (c capped) ReadCorpus(ctx context.Context, actor access.Actor, document Document) (corpus.Result, billing.Usage, error) {
	if err := c.accounts.Check(ctx, actor); err != nil {
		return corpus.Result{}, billing.Usage{}, err
	}
	return c.reader.ReadCorpus(ctx, actor, document)
}
