package model

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"parley/engine/access"
	"parley/engine/fault"
	"parley/engine/llm"
	"parley/engine/read/mine"
	"parley/engine/read/text"
	"parley/engine/secret"
)

// Claim is a preference that a model says the user has stated.
type Claim struct {
	Quote     string         `json:"quote" jsonschema:"the user's words, copied exactly"`
	Statement string         `json:"statement" jsonschema:"the preference as a short sentence that stands alone"`
	Kind      mine.Kind      `json:"kind"`
	Dimension mine.Dimension `json:"dimension"`
}

// ClaimForm is the form of one Claim.
func ClaimForm() llm.Form { return llm.FormOf[Claim]("claim", claimChoices()...) }

func claimChoices() []llm.Choice {
	return []llm.Choice{llm.OneOf(mine.Kinds()...), llm.OneOf(mine.Dimensions()...)}
}

type claims struct {
	Preferences []Claim `json:"preferences"`
}

var claimsForm = sync.OnceValue(func() llm.Form { return llm.FormOf[claims]("preferences", claimChoices()...) })

// Mine returns the unmistakable bans that the built-in miner finds, in its words, and then as proposals whatever else
// the model finds. So a model can neither make a rule active nor keep a plain ban from taking effect.
func (r Reader) Mine(ctx context.Context, actor access.Actor, typed string) ([]mine.Found, error) {
	typed = r.Client.Mask(typed)
	local, err := r.Local.Mine(ctx, typed)
	if err != nil || strings.TrimSpace(typed) == "" {
		return nil, err
	}
	if served, err := r.Client.Serves(ctx, actor); !served {
		return local, err
	}
	if err := checkLength(typed); err != nil {
		return nil, err
	}
	answer, _, err := ask[claims](ctx, r, actor, claimsForm(), struct {
		Message string `json:"message"`
	}{typed})
	if err != nil {
		return nil, err
	}
	finds := slices.DeleteFunc(local, func(found mine.Found) bool { return !found.AutoActivate })
	for _, claim := range answer.Preferences {
		found, err := claim.Check(r.Local, typed)
		if err == nil && !slices.ContainsFunc(finds, func(earlier mine.Found) bool { return restates(found, earlier) }) {
			finds = append(finds, found)
		}
	}
	return finds, nil
}

func restates(found, earlier mine.Found) bool {
	sameBan := earlier.AutoActivate && found.Kind == mine.HardConstraint &&
		overlap(found.Quote, earlier.Quote) && shareATerm(found.Statement, earlier.Statement)
	return sameBan || mine.Relate(mine.GistOf(found.Statement), mine.GistOf(earlier.Statement)) != mine.Unrelated
}

// Check holds a claim to what the user typed, and returns it as a proposal. Its structure is made locally.
func (c Claim) Check(local mine.Miner, typed string) (mine.Found, error) {
	quoted, there := sourceOf(typed).find(c.Quote)
	switch {
	case !there:
		return mine.Found{}, fault.Invalidf("the quote is not in what the user typed this turn")
	case !shareATerm(c.Statement, quoted) || addsANumber(c.Statement, quoted):
		return mine.Found{}, fault.Invalidf("the statement says something that the quote does not")
	case secret.Contains(c.Statement) || strings.Contains(c.Statement+quoted, secret.Mask):
		return mine.Found{}, fault.Invalidf("a secret is never kept")
	}
	found, err := local.Describe(c.Statement)
	if err != nil {
		return mine.Found{}, err
	}
	found.Quote, found.AutoActivate = quoted, false
	found.Dimension = cmp.Or(among(c.Dimension, mine.Dimensions()), found.Dimension)
	found.Kind, found.Structured = cmp.Or(among(c.Kind, mine.Kinds()), found.Kind), nil
	if found.Kind == mine.HardConstraint {
		reading, err := local.Vocabulary.Read(found.Statement)
		found.Structured = reading.Structure
		return found, err
	}
	return found, nil
}

// among returns the word if it is known, and otherwise "".
func among[Word ~string](word Word, known []Word) Word {
	if slices.Contains(known, word) {
		return word
	}
	return ""
}

func shareATerm(a, b string) bool {
	terms := mine.Terms(b)
	return slices.ContainsFunc(mine.Terms(a), func(term string) bool { return slices.Contains(terms, term) })
}

func addsANumber(statement, quoted string) bool {
	said := text.Quantities(text.Tokenize(quoted))
	return slices.ContainsFunc(text.Quantities(text.Tokenize(statement)), func(stated text.Quantity) bool {
		return !slices.ContainsFunc(said, func(q text.Quantity) bool { return q.Amount.Equal(stated.Amount) })
	})
}
