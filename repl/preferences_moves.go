package repl

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"parley/engine/access"
	"parley/engine/fault"
	"parley/engine/phrase"
	"parley/engine/prefs"
)

// rowAction is a use case that acts on one row.
type rowAction func(ctx context.Context, actor access.Actor, id string) (prefs.Outcome, error)

func (r *REPL) approve(ctx context.Context, args string) error {
	return r.actOnRows(ctx, args, prefs.WasApproved, r.engine.Prefs.Approve)
}

func (r *REPL) reject(ctx context.Context, args string) error {
	return r.actOnRows(ctx, args, prefs.WasRejected, r.engine.Prefs.Reject)
}

func (r *REPL) deprecate(ctx context.Context, args string) error {
	return r.actOnRows(ctx, args, prefs.WasDeprecated, r.engine.Prefs.Deprecate)
}

func (r *REPL) restore(ctx context.Context, args string) error {
	return r.actOnRows(ctx, args, prefs.WasRestored, r.engine.Prefs.Restore)
}

func (r *REPL) endPause(ctx context.Context, args string) error {
	return r.actOnRows(ctx, args, prefs.WasResumed, r.engine.Prefs.Resume)
}

func (r *REPL) undoRows(ctx context.Context, args string) error {
	return r.actOnRows(ctx, args, prefs.WasUndone, func(ctx context.Context, actor access.Actor, id string) (prefs.Outcome, error) {
		outcome, refusal := r.engine.Prefs.Undo(ctx, actor, id)
		if !fault.Is(refusal, fault.Invalid) && !fault.Is(refusal, fault.Expired) {
			return outcome, refusal
		}
		// Both refusals end in "deprecate it instead".
		agreed, err := r.frontend.Confirm(ctx, refusal.Error()+"?")
		switch {
		case err != nil:
			return outcome, err
		case !agreed:
			return outcome, refusal
		}
		return r.engine.Prefs.Deprecate(ctx, actor, id)
	})
}

func (r *REPL) pause(ctx context.Context, args string) error {
	words := strings.Fields(args)
	split := slices.IndexFunc(words, prefs.IsUntil)
	if split < 0 {
		split = max(0, len(words)-1)
	}
	until, err := prefs.ParseUntil(strings.Join(words[split:], " "), r.engine.Env.Now().Local())
	if err != nil {
		return err
	}
	pause := func(ctx context.Context, actor access.Actor, id string) (prefs.Outcome, error) {
		return r.engine.Prefs.Pause(ctx, actor, id, until)
	}
	return r.actOnRows(ctx, strings.Join(words[:split], " "), prefs.WasPaused, pause)
}

// actOnRows acts on each row that the arguments name. One that refuses does not stop the rest.
func (r *REPL) actOnRows(ctx context.Context, args string, action prefs.EventName, act rowAction) error {
	ids, err := r.namedRows(ctx, args, action)
	if err != nil {
		return err
	}
	var outcomes []prefs.Outcome
	var refusals []error
	for _, id := range ids {
		if slices.ContainsFunc(outcomes, func(done prefs.Outcome) bool { return done.Replaced != nil && done.Replaced.ID == id }) {
			continue // an earlier one has just retired it
		}
		if outcome, err := act(ctx, r.actor, id); err != nil {
			refusals = append(refusals, err)
		} else {
			outcomes = append(outcomes, outcome)
		}
		if ctx.Err() != nil {
			break
		}
	}
	if err := r.tellOutcomes(ctx, outcomes...); err != nil || len(refusals) == 0 {
		return err
	}
	last := len(refusals) - 1
	for _, refusal := range refusals[:last] {
		r.send(ctx, Failure{Err: r.shown(refusal)})
	}
	return refusals[last]
}

// namedRows returns the whole ids that the arguments name, or with none, that of the row which the action is meant for.
// A slip in any id is found before anything is changed.
func (r *REPL) namedRows(ctx context.Context, args string, action prefs.EventName) ([]string, error) {
	if strings.EqualFold(args, "all") && (action == prefs.WasApproved || action == prefs.WasRejected) {
		return r.everyProposal(ctx)
	}
	var ids []string
	for id := range strings.FieldsSeq(strings.ReplaceAll(args, ",", " ")) {
		row, err := r.engine.Prefs.Get(ctx, r.actor, id)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(ids, row.ID) {
			ids = append(ids, row.ID)
		}
	}
	if len(ids) > 0 {
		return ids, nil
	}
	row, err := r.engine.Prefs.Meant(ctx, r.actor, action)
	return []string{row.ID}, err
}

// everyProposal returns the latest first, so that of two that contradict each other, it is the later that stands.
func (r *REPL) everyProposal(ctx context.Context) ([]string, error) {
	page, err := r.engine.Prefs.List(ctx, r.actor, prefs.Filter{State: prefs.Proposed, Limit: prefs.MaxLimit})
	if err == nil && page.Count == 0 {
		err = fault.New(fault.NotFound, "no proposal is waiting")
	}
	ids := make([]string, page.Count)
	for i, row := range page.Items {
		ids[i] = row.ID
	}
	return ids, err
}

// tellOutcomes shows what was done, and offers to retire each active row that says otherwise than a new one.
func (r *REPL) tellOutcomes(ctx context.Context, outcomes ...prefs.Outcome) error {
	if len(outcomes) == 0 {
		return nil
	}
	r.send(ctx, PreferencesChanged{Outcomes: outcomes})
	for _, outcome := range outcomes {
		for _, clash := range outcome.Clashes {
			agreed, err := r.frontend.Confirm(ctx, fmt.Sprintf("%q says otherwise. Deprecate it?", clash.Statement))
			if err == nil && agreed {
				err = r.deprecate(ctx, clash.ID)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *REPL) forget(ctx context.Context, args string) error {
	ids, err := r.namedRows(ctx, args, prefs.WasForgotten)
	if err != nil {
		return err
	}
	row, err := r.engine.Prefs.Get(ctx, r.actor, ids[0])
	if err != nil {
		return err
	}
	what := fmt.Sprintf("%q", row.Statement)
	if len(ids) > 1 {
		what += " and " + phrase.Count(len(ids)-1, "other")
	}
	agreed, err := r.frontend.Confirm(ctx, "Erase "+what+" for good, from your transcript too?")
	switch {
	case err != nil:
		return err
	case !agreed:
		return fault.Invalidf("nothing was forgotten, since that needs a yes")
	}
	forgotten, err := r.engine.Prefs.Forget(ctx, r.actor, ids...)
	if len(forgotten) > 0 {
		r.enterConversation(ctx, r.conversation) // so that the screen lets go of the words as well
		r.send(ctx, PreferencesForgotten{IDs: ids})
	}
	return err
}
