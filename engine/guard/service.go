package guard

import (
	"context"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"parley/engine/access"
	"parley/engine/env"
	"parley/engine/fault"
	"parley/engine/guard/act"
	"parley/engine/guard/terms"
	"parley/engine/phrase"
)

// Vocabulary is the words that the guard knows. It loads on first use, and is safe for concurrent use.
type Vocabulary struct {
	graph func() (*terms.Graph, error)
}

// NewVocabulary returns the embedded vocabulary, extended from the user's config folder, which may be nil.
func NewVocabulary(folder fs.FS) *Vocabulary {
	return &Vocabulary{graph: sync.OnceValues(func() (*terms.Graph, error) { return terms.Load(folder) })}
}

// Rule is an active hard constraint.
type Rule struct {
	ID        string    `json:"id"`
	Statement string    `json:"statement"`
	Structure Structure `json:"structured"`
}

// Store is where the rules are kept.
type Store interface {
	// Rules returns a user's active, unpaused rules that have any of the keys among their Structure.Keys, each once.
	Rules(ctx context.Context, userID string, keys []string) ([]Rule, error)
	// CountViolations adds one to the times that each rule was broken.
	CountViolations(ctx context.Context, userID string, ids []string) error
}

// Decision is the guard's answer.
type Decision string

// The decisions.
const (
	Allow Decision = "allow"
	Ask   Decision = "ask"
	Block Decision = "block"
)

// Verdict is a decision with its reason.
type Verdict struct {
	Decision Decision `json:"decision"`
	Reason   string   `json:"reason"`
	// Rules are those that the call breaks, or for Ask, may break.
	Rules []Rule `json:"-"`
}

// Failed is the verdict when the guard could not do its work. It never allows.
func Failed(err error) Verdict {
	return Verdict{Decision: Ask, Reason: fmt.Sprintf("The guard could not check the call: %v.", err)}
}

// Service checks calls against the rules of their user.
type Service struct {
	*Vocabulary
	store Store
	env   env.Env
}

// New returns a guard over the rules in store.
func New(store Store, vocabulary *Vocabulary, env env.Env) *Service {
	return &Service{Vocabulary: vocabulary, store: store, env: env}
}

// Check decides on a call that is about to run, and counts a block against each rule that it breaks.
func (s *Service) Check(ctx context.Context, actor access.Actor, call Call) Verdict {
	verdict := s.Try(ctx, actor, call)
	if verdict.Decision != Block {
		return verdict
	}
	ids := make([]string, len(verdict.Rules))
	for i, rule := range verdict.Rules {
		ids[i] = rule.ID
	}
	if err := s.store.CountViolations(ctx, actor.UserID, ids); err != nil {
		s.env.Log.WarnContext(ctx, "a blocked call was not counted", "error", err)
	}
	return verdict
}

// Try decides as Check does, and counts nothing.
func (s *Service) Try(ctx context.Context, actor access.Actor, call Call) (verdict Verdict) {
	defer func() {
		if cause := recover(); cause != nil {
			verdict = Failed(fmt.Errorf("internal error: %v", cause))
		}
	}()
	verdict, err := s.decide(ctx, actor, call)
	if err != nil {
		return Failed(err)
	}
	return verdict
}

func (s *Service) decide(ctx context.Context, actor access.Actor, call Call) (Verdict, error) {
	if err := call.validate(); err != nil {
		return Verdict{}, err
	}
	graph, err := s.graph()
	if err != nil {
		return Verdict{}, err
	}
	acts, err := act.Read(graph, call.Tool, call.Input, s.env.Now())
	if err != nil {
		return Verdict{}, err
	}
	rules, err := s.store.Rules(ctx, actor.UserID, keysOf(graph, acts))
	if err != nil {
		return Verdict{}, err
	}
	var worst finding
	var broken []Rule
	for _, rule := range rules {
		found := finding{terms.Maybe, "its stored form is damaged"}
		if rule.Structure.Validate() == nil {
			found = newJudge(graph, rule.Structure).call(acts)
		}
		if found.breaks > worst.breaks {
			worst, broken = found, nil
		}
		if found.breaks == worst.breaks {
			broken = append(broken, rule)
		}
	}
	return verdictOf(worst, broken), nil
}

func verdictOf(found finding, rules []Rule) Verdict {
	if found.breaks == terms.No {
		return Verdict{Decision: Allow, Reason: "The call breaks none of your rules."}
	}
	decision, verb := Block, "breaks"
	if found.breaks == terms.Maybe {
		decision, verb = Ask, "may break"
	}
	reason := fmt.Sprintf("This %s your rule “%s”", verb, strings.TrimRight(rules[0].Statement, ".! "))
	if found.detail != "" {
		reason += ": " + found.detail
	}
	if others := len(rules) - 1; others > 0 {
		reason += fmt.Sprintf(". It also %s %s", verb, phrase.Count(others, "other rule"))
	}
	return Verdict{Decision: decision, Reason: reason + ".", Rules: rules}
}

func (c Call) validate() error {
	switch {
	case strings.TrimSpace(c.Tool) == "":
		return fault.Invalidf("the call has no tool_name")
	case len(c.Tool) > longestSubject || len(c.Input) > MostCallBytes:
		return errTooLarge()
	}
	return nil
}
