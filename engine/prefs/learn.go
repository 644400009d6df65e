package prefs

import (
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"parley/engine/access"
	"parley/engine/fault"
	"parley/engine/read/mine"
	"parley/engine/secret"
)

// AskCoolDown is how long a proposal that was asked about is left alone.
const AskCoolDown = 24 * time.Hour

// MostLearned is the most preferences that one message can teach.
const MostLearned = 50

// A row's confidence starts by how it came to be, and each repeat closes a share of the gap to 1.
const (
	proposedConfidence = 0.5
	statedConfidence   = 0.8
	repeatShare        = 0.2
)

// Message is something that the user typed.
type Message struct {
	// Seq is the message's place in the transcript, by which it is mined only once; 0 is for one that is not kept there.
	Seq int64
	// Text holds nothing that was pasted.
	Text string
}

// Lesson is what one message taught.
type Lesson struct {
	Outcomes []Outcome
	// Question is the id of the one row, among the outcomes, that the user is to be asked about, or "".
	Question string
	// Skipped counts the preferences beyond MostLearned.
	Skipped int
}

// Learn passes what a reader found in a message through the similarity gate. The reader is not trusted: a find is
// dropped unless it is well formed, holds no secret and quotes the message.
func (s *Service) Learn(ctx context.Context, actor access.Actor, message Message, finds []mine.Found) (Lesson, error) {
	typed := secret.Redact(message.Text)
	return apply(ctx, s, actor, func(u *update) (lesson Lesson, err error) {
		if again, err := u.WasMined(message.Seq); again || err != nil {
			return lesson, err
		}
		u.message = message.Seq
		kept := finds[:min(len(finds), MostLearned)]
		lesson.Skipped = len(finds) - len(kept)
		for _, found := range kept {
			row := u.draft(found, Mined)
			if strings.TrimSpace(found.Quote) == "" || !strings.Contains(typed, found.Quote) || row.validate() != nil {
				continue
			}
			if err := u.admit(&lesson, row, found.AutoActivate && row.Hard()); err != nil {
				return lesson, err
			}
		}
		if err := u.ask(&lesson); err != nil || len(lesson.Outcomes) == 0 {
			return lesson, err
		}
		return lesson, u.Mention(lesson.mentions())
	})
}

// Propose adds a proposal on a model's say. Only the user's own repeats count as observations, so what is known already,
// in any state, is left as it is.
func (s *Service) Propose(ctx context.Context, actor access.Actor, found mine.Found) (Outcome, error) {
	return apply(ctx, s, actor, func(u *update) (Outcome, error) {
		row := u.draft(found, Mined)
		if err := row.validate(); err != nil {
			return Outcome{}, err
		}
		known, err := compare(u, row)
		if err != nil {
			return Outcome{}, err
		}
		if same := first(known.same, Active, Proposed, Deprecated, Rejected); same != nil {
			return Outcome{}, fault.New(fault.Conflict, "that is known already, and is %s", same.State)
		}
		var lesson Lesson
		if err := u.admit(&lesson, row, false); err != nil {
			return Outcome{}, err
		}
		return lesson.Outcomes[0], bringUp(u, row.ID)
	})
}

func (u *update) admit(lesson *Lesson, row Row, unmistakable bool) error {
	known, err := compare(u, row)
	if err != nil {
		return err
	}
	var outcome Outcome
	switch same := first(known.same, Active, Proposed, Deprecated); {
	case same == nil:
		if opposed := first(known.opposed, Active, Proposed); opposed != nil {
			row.Replaces = Optional(opposed.ID)
		}
		name := WasProposed
		if unmistakable && len(known.same[Rejected]) == 0 && len(known.opposed[Active]) == 0 {
			name, row.State, row.AutoActivatedAt = WasAutoActivated, Active, u.at
		}
		outcome, err = u.create(row, name)
	case slices.ContainsFunc(lesson.Outcomes, func(earlier Outcome) bool { return earlier.Row.ID == same.ID }):
		return nil // saying it twice in one breath is one observation
	default:
		outcome, err = u.observe(*same, string(row.Evidence))
	}
	if outcome.Replaced != nil && outcome.Replaced.State.Retired() {
		// A proposal made earlier in this message may just have been closed.
		lesson.Outcomes = slices.DeleteFunc(lesson.Outcomes, func(earlier Outcome) bool { return earlier.Row.ID == outcome.Replaced.ID })
	}
	lesson.Outcomes = append(lesson.Outcomes, outcome)
	return err
}

func (u *update) observe(row Row, quote string) (Outcome, error) {
	row.TimesObserved++
	row.Confidence = math.Ceil((row.Confidence+(1-row.Confidence)*repeatShare)*1000) / 1000
	return u.save(row, Event{Name: WasObserved, From: row.State, Quote: quote})
}

// ask picks the turn's question: a proposal of this message, or else the one that has waited longest.
func (u *update) ask(lesson *Lesson) error {
	cooled := u.at.Add(-AskCoolDown)
	at := slices.IndexFunc(lesson.Outcomes, func(o Outcome) bool { return o.Row.State == Proposed && !o.Row.LastAskAt.After(cooled) })
	if at < 0 {
		waiting, err := u.Unasked(cooled, 1)
		if err != nil || len(waiting) == 0 {
			return err
		}
		at = len(lesson.Outcomes)
		lesson.Outcomes = append(lesson.Outcomes, Outcome{Event: WasAsked, Row: waiting[0]})
	}
	asked := &lesson.Outcomes[at]
	asked.Row.LastAskAt, lesson.Question = u.at, asked.Row.ID
	if _, err := u.Swap(asked.Row, Proposed); err != nil {
		return err
	}
	var err error
	asked.Replaced, err = lookup(u, string(asked.Row.Replaces))
	return err
}

func (l Lesson) mentions() []string {
	var ids []string
	for _, outcome := range l.Outcomes {
		if id := outcome.Row.ID; id == l.Question {
			ids = slices.Insert(ids, 0, id)
		} else {
			ids = append(ids, id)
		}
	}
	return ids
}
