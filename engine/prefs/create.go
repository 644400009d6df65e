package prefs

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"parley/engine/access"
	"parley/engine/fault"
	"parley/engine/phrase"
	"parley/engine/problem"
	"parley/engine/profile"
	"parley/engine/read/mine"
	"parley/engine/secret"
)

// The most characters in a statement, and in the words that it came from.
const (
	MaxStatement = 500
	MaxEvidence  = 4000
)

// Wording is a preference as the user writes it by hand. An empty Kind or Dimension is worked out from the Text.
type Wording struct {
	Text      string
	Kind      mine.Kind
	Dimension mine.Dimension
}

// Add makes a row that is active at once. Adding what is already active counts as saying it again, and adding what is
// proposed approves it.
func (s *Service) Add(ctx context.Context, actor access.Actor, wording Wording) (Outcome, error) {
	found, err := s.describe(wording)
	if err != nil {
		return Outcome{}, err
	}
	return apply(ctx, s, actor, func(u *update) (Outcome, error) {
		outcome, err := u.add(u.draft(found, Manual))
		if err != nil {
			return outcome, err
		}
		return outcome, u.Mention([]string{outcome.Row.ID})
	})
}

func (u *update) add(row Row) (Outcome, error) {
	if err := row.validate(); err != nil {
		return Outcome{}, err
	}
	known, err := compare(u, row)
	switch same := first(known.same, Active, Proposed); {
	case err != nil:
		return Outcome{}, err
	case same == nil:
		row.State = Active
		return u.create(row, WasAdded)
	case same.State == Proposed:
		return u.approve(*same)
	default:
		return u.observe(*same, string(row.Evidence))
	}
}

// Edit replaces a proposed or active row with a new one in the same state.
func (s *Service) Edit(ctx context.Context, actor access.Actor, id string, wording Wording) (Outcome, error) {
	found, err := s.describe(wording)
	if err != nil {
		return Outcome{}, err
	}
	return s.applyTo(ctx, actor, id, func(u *update, old Row) (Outcome, error) {
		if old.State.Retired() {
			return Outcome{}, refusal(old, WasEdited)
		}
		row := u.draft(found, Manual)
		row.State, row.PausedUntil, row.Replaces = old.State, old.PausedUntil, Optional(old.ID)
		if err := row.validate(); err != nil {
			return Outcome{}, err
		}
		if err := u.refuseRepeat(row); err != nil {
			return Outcome{}, err
		}
		if old.State == Proposed {
			// The new proposal inherits the claim on an active row, which only approval may retire.
			row.Replaces, row.LastAskAt = cmp.Or(old.Replaces, row.Replaces), u.at
			if _, err := u.retire(old); err != nil {
				return Outcome{}, err
			}
		}
		return u.create(row, WasEdited)
	})
}

// Restore makes a new active row that says what a deprecated one did.
func (s *Service) Restore(ctx context.Context, actor access.Actor, id string) (Outcome, error) {
	return s.applyTo(ctx, actor, id, func(u *update, old Row) (Outcome, error) {
		if old.State != Deprecated {
			return Outcome{}, refusal(old, WasRestored)
		}
		row := u.draft(mine.Found{
			Kind: old.Kind, Dimension: old.Dimension, Statement: old.Statement, Structured: old.Structured, Quote: string(old.Evidence),
		}, Manual)
		row.State, row.TimesObserved, row.Replaces = Active, old.TimesObserved, Optional(old.ID)
		if err := u.refuseRepeat(row); err != nil {
			return Outcome{}, err
		}
		return u.create(row, WasRestored)
	})
}

func (u *update) refuseRepeat(row Row) error {
	known, err := compare(u, row)
	for _, same := range known.same[Active] {
		if same.ID != string(row.Replaces) {
			return fault.New(fault.Conflict, "%s is active and says that already", same.name())
		}
	}
	return err
}

func (s *Service) describe(wording Wording) (mine.Found, error) {
	typed := strings.TrimSpace(wording.Text)
	if err := checkWords(typed, MaxStatement); err != nil {
		return mine.Found{}, err
	}
	found, err := mine.Miner{Vocabulary: s.vocabulary}.Describe(typed)
	if err != nil {
		return found, err
	}
	found.Kind, found.Dimension, found.Quote = cmp.Or(wording.Kind, found.Kind), cmp.Or(wording.Dimension, found.Dimension), typed
	if found.Kind == mine.HardConstraint && found.Structured == nil {
		reading, err := s.vocabulary.Read(found.Statement)
		found.Structured = reading.Structure
		return found, err
	}
	return found, nil
}

// draft returns the proposal that a find would become.
func (u *update) draft(found mine.Found, source Source) Row {
	row := Row{
		ID: u.service.env.ID(idPrefix), UserID: u.userID, Source: source, State: Proposed, TimesObserved: 1, CreatedAt: u.at, UpdatedAt: u.at,
		Kind: found.Kind, Dimension: found.Dimension, Structured: found.Structured,
		Statement: oneLine(found.Statement), Evidence: Optional(found.Quote), Confidence: proposedConfidence,
	}
	row.DedupKey, row.BridgesUserTag = row.dedupKey(), tagOf(row)
	return row
}

func oneLine(statement string) string { return strings.Join(strings.Fields(statement), " ") }

func tagOf(row Row) Optional {
	if !row.Hard() {
		return ""
	}
	return Optional(profile.Named(row.Statement))
}

// create stores a draft, which is either still a proposal or has been made active.
func (u *update) create(row Row, name EventName) (outcome Outcome, err error) {
	if row.State == Active {
		row.ApprovedAt, row.Confidence = u.at, statedConfidence
	}
	if err := u.insert(row, Event{Name: name, To: row.State, Message: u.message, At: u.at}); err != nil {
		return outcome, err
	}
	outcome = Outcome{Event: name, Row: row}
	if row.State == Active {
		return u.takeOver(outcome)
	}
	outcome.Replaced, err = lookup(u, string(row.Replaces))
	return outcome, err
}

func (u *update) insert(row Row, history ...Event) error {
	if err := u.Insert(row); err != nil {
		return err
	}
	for _, event := range history {
		if err := u.Record(row.ID, event); err != nil {
			return err
		}
	}
	return u.Index(row.ID, keysOf(row))
}

// validate checks what a row says, wherever that came from.
func (r Row) validate() error {
	err := cmp.Or(
		checkWords(r.Statement, MaxStatement), oneOf("kind", r.Kind, mine.Kinds()), oneOf("dimension", r.Dimension, mine.Dimensions()))
	if err == nil && r.Evidence != "" {
		err = fault.At(checkWords(string(r.Evidence), MaxEvidence), "evidence")
	}
	if err == nil && r.Structured != nil {
		err = fault.At(r.Structured.Validate(), "structured")
	}
	return err
}

func checkWords(words string, most int) error {
	switch {
	case !strings.ContainsFunc(words, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }):
		return fault.Invalidf("there are no words to keep; write them as in \"Never trade meme coins\"")
	case !utf8.ValidString(words) || strings.ContainsFunc(words, isCommanding):
		return fault.Invalidf("that holds control characters or is not UTF-8; write it as plain text")
	case utf8.RuneCountInString(words) > most:
		return fault.Invalidf("that is over the limit of %s characters; shorten it or split it up", phrase.Number(most))
	case secret.Contains(words) || strings.Contains(words, secret.Mask):
		return fault.Invalidf("that looks like it holds a password or a key, which Parley never keeps; leave it out")
	}
	return nil
}

// isCommanding reports whether a character would act on a terminal that an export is printed in.
func isCommanding(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) }

func oneOf[T ~string](what string, value T, known []T) error {
	if slices.Contains(known, value) {
		return nil
	}
	names := make([]string, len(known))
	for i, name := range known {
		names[i] = string(name)
	}
	return fault.Invalidf("the %s must be %s, not %q", what, phrase.Or(names), problem.Excerpt(string(value)))
}
