package chat

import (
	"context"
	_ "embed"
	"slices"
	"strings"
	"sync"

	"parley/engine/access"
	"parley/engine/prefs"
	"parley/engine/read/mine"
	"parley/engine/read/text"
	"parley/engine/read/vocab"
)

//go:embed cues.txt
var cueFile string

var cues = sync.OnceValue(func() *vocab.Lexicon { return vocab.Parse(cueFile) })

// The most rows in an answer: of each kind for the user as a whole, and in all for a topic.
const (
	mostOfAKind  = 12
	mostOnATopic = 8
)

// longestQuestion is how many bytes at the end of a message are looked up. What comes before is a document.
const longestQuestion = 4000

// Asked says what a message asked for.
type Asked string

// What can be asked.
const (
	Nothing   Asked = "nothing"
	AboutSelf Asked = "self"
	AboutElse Asked = "topic"
)

// Answer is what the active rows have to say to a message.
type Answer struct {
	Asked Asked
	Rows  []prefs.Row
	// Closest is the row that best matches a topic, wherever it stands among the Rows.
	Closest prefs.Row
	// More counts the active rows that an answer about the user has no room for, and Proposed those awaiting approval.
	More, Proposed int
}

// Answer looks a message up in the active rows, with no model. It changes nothing.
func (s *Service) Answer(ctx context.Context, actor access.Actor, message string) (answer Answer, err error) {
	asked, subject := classify(message[max(0, len(message)-longestQuestion):])
	if asked == AboutSelf && len(mine.Terms(subject)) > 0 {
		asked = AboutElse
	}
	if asked == AboutSelf {
		answer, err = s.summary(ctx, actor)
	} else {
		answer, err = s.onTopic(ctx, actor, subject)
	}
	answer.Asked = asked
	if err != nil || asked == Nothing {
		return answer, err
	}
	proposed, err := s.config.Prefs.List(ctx, actor, prefs.Filter{State: prefs.Proposed, Limit: 1})
	answer.Proposed = proposed.Total
	return answer, err
}

func (s *Service) summary(ctx context.Context, actor access.Actor) (Answer, error) {
	rows, err := s.config.Prefs.InEffect(ctx, actor, mostOfAKind)
	if err != nil {
		return Answer{}, err
	}
	active, err := s.config.Prefs.List(ctx, actor, prefs.Filter{State: prefs.Active, Limit: 1})
	return Answer{Rows: rows, More: max(0, active.Total-len(rows))}, err
}

// onTopic puts constraints first: a limit matters more than a liking, however well the liking matches.
func (s *Service) onTopic(ctx context.Context, actor access.Actor, subject string) (Answer, error) {
	rows, err := s.config.Prefs.About(ctx, actor, subject)
	if len(rows) == 0 {
		return Answer{}, err
	}
	var limits, likings []prefs.Row
	for _, row := range rows {
		if row.Hard() {
			limits = append(limits, row)
		} else {
			likings = append(likings, row)
		}
	}
	return Answer{Rows: slices.Concat(limits, likings)[:min(len(rows), mostOnATopic)], Closest: rows[0]}, err
}

// classify returns what a message asks and the words to look up: those of its questions, or with none, all of it.
func classify(message string) (asked Asked, subject string) {
	asked = Nothing
	var words []string
	for _, sentence := range text.Sentences(message) {
		if !asks(sentence) {
			continue
		}
		tokens := sentence.Tokens
		if cues().Has(tokens, "self") {
			asked = AboutSelf
			tokens = withoutFraming(tokens)
		} else if asked == Nothing {
			asked = AboutElse
		}
		words = append(words, text.Words(tokens)...)
	}
	if asked == Nothing {
		return asked, message
	}
	return asked, strings.Join(words, " ")
}

func asks(sentence text.Sentence) bool {
	_, opens := cues().At(sentence.Tokens, 0, "asks")
	return opens || sentence.Question
}

// withoutRecall drops the sentences that ask what is known of the user, so that no miner can take one for a wish.
func withoutRecall(message string) string {
	var kept strings.Builder
	from := 0
	for _, sentence := range text.Sentences(message) {
		if asks(sentence) && cues().Has(sentence.Tokens, "self") {
			kept.WriteString(message[from:sentence.Start])
			from = sentence.End
		}
	}
	return kept.String() + message[from:]
}

// withoutFraming drops the words that frame a question about the user, which leaves any topic that narrows it.
func withoutFraming(tokens []text.Token) []text.Token {
	framing := make([]bool, len(tokens))
	for i := range tokens {
		if match, ok := cues().At(tokens, i, "self", "filler"); ok {
			for at := match.From; at < match.To; at++ {
				framing[at] = true
			}
		}
	}
	var kept []text.Token
	for i, token := range tokens {
		if !framing[i] {
			kept = append(kept, token)
		}
	}
	return kept
}

// Consent reads a message that is nothing but a yes or a no.
func Consent(message string) (yes, answered bool) {
	if len(message) > longestQuestion {
		return false, false
	}
	tokens := slices.DeleteFunc(text.Tokenize(message), func(token text.Token) bool { return token.Kind == text.Symbol && token.Word != "?" })
	match, ok := cues().At(tokens, 0, "yes", "no")
	return ok && match.Is("yes"), ok && match.To == len(tokens)
}
