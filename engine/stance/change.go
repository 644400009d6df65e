package stance

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"parley/engine/decide"
	"parley/engine/fault"
	"parley/engine/phrase"
	"parley/engine/problem"
	"parley/engine/spec"
)

// Verb says what a Change does.
type Verb string

// The verbs. Drop, Confirm and First name rules by their numbers in the side's echo.
const (
	// Say adds the party's own words.
	Say Verb = "say"
	// Relay adds words that someone else passes on, as a third party's claim.
	Relay Verb = "relay"
	// Adopt makes learned preferences part of the side.
	Adopt   Verb = "adopt"
	Drop    Verb = "drop"
	Confirm Verb = "confirm"
	First   Verb = "first"
	// DropUnread gives up the wishes that could not be read.
	DropUnread Verb = "drop unread"
	Clear      Verb = "clear"
)

// Change is one step in a party's changing its mind.
type Change struct {
	Verb          Verb
	Words         string
	Numbers       []int
	PreferenceIDs []string
}

var (
	numbered  = regexp.MustCompile(`^(drop|confirm|first)((?:[ ,]+(?:and )?\d{1,4})+)$`)
	oneNumber = regexp.MustCompile(`\d+`)
)

// ParseChange reads what follows a side's name: "drop 2", "confirm 1 3", "first 2", "drop unread", "clear", or else
// words for the side to say.
func ParseChange(words string) Change {
	plain := strings.Join(strings.Fields(strings.ToLower(words)), " ")
	if verb := Verb(plain); verb == DropUnread || verb == Clear {
		return Change{Verb: verb}
	}
	found := numbered.FindStringSubmatch(plain)
	if found == nil {
		return Change{Verb: Say, Words: words}
	}
	change := Change{Verb: Verb(found[1])}
	for _, digits := range oneNumber.FindAllString(found[2], -1) {
		number, _ := strconv.Atoi(digits) // four digits at most
		change.Numbers = append(change.Numbers, number)
	}
	return change
}

// Apply returns the stance after a change. The table is the one that its echo was numbered against.
func (s Stance) Apply(ctx context.Context, read Reader, table *problem.Table, change Change) (Stance, error) {
	s.Said = slices.Clone(s.Said)
	switch change.Verb {
	case Say:
		return s.Say(ctx, read, spec.Evidence{Kind: problem.PrincipalQuote, Text: change.Words})
	case Relay:
		return s.Say(ctx, read, spec.Evidence{
			Kind: problem.PrincipalQuote, Text: change.Words, SaidBy: decide.Counterparty, Authority: decide.ThirdPartyClaim,
		})
	case Adopt:
		s.Said = slices.DeleteFunc(s.Said, func(said Statement) bool { return slices.Contains(change.PreferenceIDs, said.PreferenceID) })
		for _, id := range change.PreferenceIDs {
			s.Said = append(s.Said, Statement{PreferenceID: id})
		}
	case Clear:
		s.Said = nil
	case DropUnread:
		for _, from := range s.fold(table).unread {
			s.Said[from.statement].Dropped = appended(s.Said[from.statement].Dropped, from.mark)
		}
	case Drop, Confirm, First:
		return s.correct(s.fold(table), change)
	}
	return s, nil
}

func (s Stance) correct(f *folded, change Change) (Stance, error) {
	var standing []int
	for i, rule := range f.party.Rules {
		if rule.Status != problem.Superseded {
			standing = append(standing, i)
		}
	}
	// The last to be put first ends up first, so "first 2 3" goes through them backwards.
	for _, number := range slices.Backward(change.Numbers) {
		if number < 1 || number > len(standing) {
			return s, fault.Invalidf("%s has %s, so there is no rule %d; /side %[1]s shows their numbers",
				s.Name(), phrase.Count(len(standing), "rule"), number)
		}
		rule, from := f.party.Rules[standing[number-1]], f.origins[standing[number-1]]
		said := &s.Said[from.statement]
		switch {
		case change.Verb == Drop:
			said.Dropped = appended(said.Dropped, from.mark)
		case change.Verb == Confirm && rule.Status != problem.Hypothesis:
			return s, fault.Invalidf("rule %d of %s is not in doubt, and counts already", number, s.Name())
		case change.Verb == Confirm:
			said.Confirmed = appended(said.Confirmed, from.mark)
		case rule.Kind == problem.Limit:
			return s, fault.Invalidf("rule %d of %s is a limit, which always holds; only a preference can come first", number, s.Name())
		default:
			s.Said = append(s.Said, Statement{First: from.mark})
		}
	}
	return s, nil
}

// appended never writes to the array of marks, which an earlier copy of the stance shares.
func appended(marks []string, mark string) []string { return append(slices.Clip(marks), mark) }
