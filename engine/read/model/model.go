// Package model reads with a language model: preferences, sides, memory files, documents and the web. The model is not
// trusted. Nothing that it says counts until it has been held to the words that it claims to come from, and whatever
// fails is reported, never dropped in silence.
package model

import (
	"context"
	"embed"
	"encoding/json"
	"log/slog"

	"parley/engine/access"
	"parley/engine/billing"
	"parley/engine/decide"
	"parley/engine/fault"
	"parley/engine/llm"
	"parley/engine/phrase"
	"parley/engine/read/mine"
)

// MaxText is the most bytes of one text that are sent to be read.
const MaxText = 100_000

//go:embed prompts/*.txt
var prompts embed.FS

// Cache keeps each user's answers by the hash of their question.
type Cache interface {
	// Answer returns nil when there is none.
	Answer(ctx context.Context, userID, hash string) ([]byte, error)
	SaveAnswer(ctx context.Context, userID, hash string, answer []byte) error
}

// Reader is a decide.Reader, a decide.Searcher and a chat.Miner. An actor whom the model does not serve gets the
// built-in reader. It is safe for concurrent use.
type Reader struct {
	Client *llm.Client
	// Cache is nil when nothing is to be kept.
	Cache Cache
	// Local is the built-in miner, which alone decides what is an unmistakable ban.
	Local mine.Miner
	Log   *slog.Logger

	builtin decide.Builtin
}

// question puts the instructions that are filed under the form's name with some material, which goes as JSON so that
// no text in it can pose as another part.
func question(form llm.Form, material any) (llm.Question, error) {
	instructions, err := prompts.ReadFile("prompts/" + form.Name + ".txt")
	if err != nil {
		return llm.Question{}, err
	}
	input, err := json.Marshal(material)
	return llm.Question{Instructions: string(instructions), Input: string(input), Form: form}, err
}

// ask answers from the cache where it can, which costs nothing.
func ask[Answer any](ctx context.Context, r Reader, actor access.Actor, form llm.Form, material any) (Answer, billing.Usage, error) {
	var answer Answer
	asked, err := question(form, material)
	if err != nil {
		return answer, billing.Usage{}, err
	}
	hash := r.Client.Hash(asked)
	if r.Cache != nil {
		if kept, err := r.Cache.Answer(ctx, actor.UserID, hash); err == nil && json.Unmarshal(kept, &answer) == nil {
			return answer, billing.Usage{}, nil
		}
	}
	raw, usage, err := r.Client.Ask(ctx, actor, asked)
	if err != nil {
		return answer, usage, err
	}
	if err := json.Unmarshal(raw, &answer); err != nil {
		return answer, usage, fault.New(fault.Unavailable, "the model sent a number that is out of range")
	}
	if r.Cache != nil {
		if err := r.Cache.SaveAnswer(context.WithoutCancel(ctx), actor.UserID, hash, raw); err != nil {
			r.Log.WarnContext(ctx, "a model's answer was used but not cached", "error", err)
		}
	}
	return answer, usage, nil
}

func checkLength(text string) error {
	if len(text) > MaxText {
		return fault.Invalidf("the model reads at most %s bytes at a time; split the text, or pass --reader builtin", phrase.Number(MaxText))
	}
	return nil
}

// OfferBuiltin adds the way out to a failure of the server. A decision never takes it unasked, since the two readers
// may come to different rules.
func OfferBuiltin(err error) error {
	if fault.Is(err, fault.Unavailable) {
		return fault.New(fault.Unavailable, "%w. Nothing was read; --reader builtin reads with no model", err)
	}
	return err
}
