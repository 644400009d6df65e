// Package mine finds the durable preferences in what a user types, with no model, and tells whether two preferences are
// the same, opposed or unrelated.
//
// A message passes through these stages, whose words are in the lexicon folder:
//
//	quoted.go     hides what is quoted or fenced
//	clause.go     cuts sentences into clauses
//	message.go    decides whose words a clause is, and whether it is meant
//	timing.go     decides whether it holds once or from now on
//	stance.go     finds what it wants: said of oneself (attitude, identity, conduct), as an order (order, style),
//	              of a thing (thing), in a few words (fragment) or, failing those, by a word of feeling (opinion)
//	restriction.go reads a clause that gave no rule again, with the guard's help
//	referent.go   finds what "it" and "them" stand for
//	revision.go   applies a retraction or an exception to what came before
//	activation.go decides whether a ban is plain enough to take effect unasked
//	review.go     weighs each sentence whole (passage, estimate), and keeps one that the grammar missed as typed (whole)
//	statement.go  words the stance
//	subject.go    gives the statement its kind, dimension and topics
//
// The similarity gate's judgement is in gist.go and relate.go.
package mine

import (
	"context"
	"strings"

	"parley/engine/guard"
	"parley/engine/read/text"
	"parley/engine/secret"
)

// Reader finds the durable preferences in one message.
type Reader interface {
	Mine(ctx context.Context, message string) ([]Found, error)
}

// Miner is the built-in Reader. Its only error is a fault in the user's vocabulary files.
type Miner struct {
	// Vocabulary gives hard constraints their structure.
	Vocabulary *guard.Vocabulary
}

// Mine returns the preferences of a message in the order in which they were said, each once.
func (m Miner) Mine(_ context.Context, message string) ([]Found, error) {
	var all []Found
	seen := map[string]bool{}
	plain := text.BlankEscapes(message)
	for _, s := range walk(plain, m.readings()).review() {
		statement := s.statement(plain)
		if statement == "" || seen[statement] || secret.Contains(statement) {
			continue
		}
		seen[statement] = true
		found, err := m.classify(statement, s.stance)
		if err != nil {
			return nil, err
		}
		found.Quote, found.AutoActivate = message[s.start:s.end], s.force == ban
		all = append(all, found)
	}
	return all, nil
}

// readings returns what the guard makes of a statement, reading each one once. A fault in the vocabulary lets a statement
// pass, so that classify reports the fault.
func (m Miner) readings() func(statement string) guard.Reading {
	read := map[string]guard.Reading{}
	return func(statement string) guard.Reading {
		reading, known := read[statement]
		if !known {
			var err error
			reading, err = m.Vocabulary.Read(statement)
			reading.Definite = reading.Definite || err != nil
			read[statement] = reading
		}
		return reading
	}
}

// Describe classifies a statement that the user wrote by hand. It is durable by definition, and keeps its words.
func (m Miner) Describe(statement string) (Found, error) {
	statement = strings.Join(strings.Fields(text.BlankEscapes(statement)), " ")
	tokens := respell(text.Tokenize(hideQuoted(statement)))
	s := statedStance(tokens)
	if s.force == leaning && len(tokens) <= longestPassage {
		// It lasts by definition, so the estimate has only to tell a rule from a leaning.
		read := walk(statement, m.readings())
		if len(read.passages) > 0 {
			last := len(read.passages) - 1
			if o := read.estimate(last, nil); o.rule > o.leaning && read.reading(statement).Definite {
				s.force = rule
			}
		}
	}
	found, err := m.classify(statement, s)
	found.Quote = statement
	return found, err
}

// statedStance is the strongest stance among the clauses of a statement.
func statedStance(statement words) stance {
	var strongest stance
	for _, c := range clauses(statement.trim("trailer")) {
		// A statement has no subject, so it reads as an order unless its first word can't begin one.
		s, ok := stanceOf(c.main, scene{standing: true, selfImplied: c.main.starts("can", "like", "seldom", "wish")})
		if !ok && (c.main.starts("never", "only") || c.main.at(0) == "no" || c.main.has("restriction") && !c.main.has("not", "like", "prefer")) {
			s.force = rule
		}
		strongest.force, strongest.order = max(strongest.force, s.force), strongest.order || s.order
	}
	return strongest
}

func (m Miner) classify(statement string, s stance) (Found, error) {
	w := words(text.Tokenize(statement))
	found := Found{Kind: Behavioral, Dimension: dimensionOf(w, s.order), Statement: statement}
	if s.force == leaning {
		if found.Dimension == Style {
			found.Kind = PersonalStyle
		}
		return found, nil
	}
	reading, err := m.Vocabulary.Read(statement)
	found.Kind, found.Structured = HardConstraint, reading.Structure
	return found, err
}
