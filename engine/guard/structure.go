// Package guard decides whether a tool call may run under a user's hard constraints: allow, ask or block.
//
// A statement is read once into a Structure. A call is read into acts (package act), in the words of a vocabulary
// (package terms). Each rule is then judged against each act in three values, and what can't be told is asked.
package guard

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"parley/engine/fault"
	"parley/engine/read/text"
)

// Operator says how a structure treats its subjects.
type Operator string

// The operators.
const (
	// Exclude bans each subject, or with none, the actions of the scope.
	Exclude Operator = "exclude"
	// Only bans every other thing of the subjects' kind.
	Only Operator = "only"
	// Max and Min bound what the subject measures. The value itself is allowed.
	Max Operator = "max"
	Min Operator = "min"
)

// Structure is the part of a hard constraint that code can enforce.
type Structure struct {
	Operator Operator `json:"operator"`
	// Subjects are ids from the vocabulary, paths, addresses, commands or phrases. All the words of a phrase must hold.
	Subjects []string `json:"subjects"`
	// Scope lists the actions that the rule covers. Empty, it is every action that changes anything.
	Scope []string    `json:"scope"`
	Value json.Number `json:"value,omitempty"`
	// Unit is a currency, a unit of measure, "%" or "x".
	Unit string `json:"unit,omitempty"`
	When *When  `json:"when,omitempty"`
}

// When narrows a rule to some calls.
type When struct {
	Days []string `json:"days,omitempty"`
	// After and Before are times of day, as HH:MM. With After the later one, they span midnight.
	After  string `json:"after,omitempty"`
	Before string `json:"before,omitempty"`
	// Either says that the days or the hours are enough, where otherwise both must hold.
	Either bool `json:"either,omitempty"`
	// The rule holds for a call that has any subject of With and none of Without.
	With    []string `json:"with,omitempty"`
	Without []string `json:"without,omitempty"`
	// Unlisted says that the rule names a class whose members the vocabulary lacks, such as "gifts". A call in the scope
	// that does not use the word may still be one.
	Unlisted bool `json:"unlisted,omitempty"`
	// Partial says that the reader did not know all the rule's words. A call that shows only a part of it may break it.
	Partial bool `json:"partial,omitempty"`
	// Unplaced are things that the rule names and the reader found no part for. A call that acts on one is asked about.
	Unplaced []string `json:"unplaced,omitempty"`
}

const (
	mostSubjects   = 100
	longestSubject = 200
	clockLayout    = "15:04"
)

var plainNumber = regexp.MustCompile(`^-?\d{1,30}(\.\d{1,30})?$`)

// Validate checks a structure from an import or a model. A fault has the path of the member.
func (s Structure) Validate() error {
	limit := s.Operator == Max || s.Operator == Min
	switch {
	case !limit && s.Operator != Exclude && s.Operator != Only:
		return fault.At(fmt.Errorf("%q is no operator; use exclude, only, max or min", s.Operator), "operator")
	case limit && !plainNumber.MatchString(s.Value.String()):
		return fault.At(fmt.Errorf("%s needs a value in plain digits, such as 500", s.Operator), "value")
	case !limit && (s.Value != "" || s.Unit != ""):
		return fault.At(fmt.Errorf("%s takes no value or unit; use max or min for a limit", s.Operator), "value")
	case len(s.Subjects) == 0 && (s.Operator == Only || limit && s.Unit == "" || !limit && len(s.Scope) == 0 && !s.Timed()):
		return fault.At(fmt.Errorf("name at least one subject"), "subjects")
	}
	when := s.when()
	for _, list := range []struct {
		names []string
		path  fault.Path
	}{
		{s.Subjects, fault.Path{"subjects"}}, {s.Scope, fault.Path{"scope"}},
		{when.With, fault.Path{"when", "with"}}, {when.Without, fault.Path{"when", "without"}},
		{when.Unplaced, fault.Path{"when", "unplaced"}},
	} {
		if err := validateNames(list.names); err != nil {
			return fault.At(err, list.path...)
		}
	}
	return fault.At(when.validate(), "when")
}

func validateNames(names []string) error {
	if len(names) > mostSubjects {
		return fault.Invalidf("a rule can list %d at most; split it", mostSubjects)
	}
	for at, name := range names {
		if strings.TrimSpace(name) == "" || len(name) > longestSubject {
			return fault.At(fault.Invalidf("write from 1 to %d characters", longestSubject), at)
		}
	}
	return nil
}

func (w When) validate() error {
	for at, day := range w.Days {
		if _, ok := text.Weekday(strings.ToLower(day)); !ok {
			return fault.At(fault.Invalidf("%q is no day of the week; write it as in \"sunday\"", day), "days", at)
		}
	}
	for at, clock := range []string{w.After, w.Before} {
		if _, err := time.Parse(clockLayout, clock); err != nil && clock != "" {
			return fault.At(fault.Invalidf("%q is no time of day; write it as in \"18:30\"", clock), []string{"after", "before"}[at])
		}
	}
	return nil
}

// MarshalJSON writes an empty list as [], never as null.
func (s Structure) MarshalJSON() ([]byte, error) {
	type plain Structure
	s.Subjects, s.Scope = append([]string{}, s.Subjects...), append([]string{}, s.Scope...)
	return json.Marshal(plain(s))
}

func (s Structure) when() When {
	if s.When == nil {
		return When{}
	}
	return *s.When
}

// Timed reports whether the rule holds only on some days or at some hours.
func (s Structure) Timed() bool { return s.when().timed() }

func (w When) timed() bool { return len(w.Days) > 0 || w.After != "" || w.Before != "" }

func (w When) onDay(day time.Weekday) bool {
	return slices.ContainsFunc(w.Days, func(name string) bool {
		named, _ := text.Weekday(strings.ToLower(name))
		return named == day
	})
}

// hours returns the span of the day that After and Before mark.
func (w When) hours() (after, before time.Duration) {
	since := func(clock string, otherwise time.Duration) time.Duration {
		at, err := time.Parse(clockLayout, clock)
		if err != nil {
			return otherwise
		}
		return time.Duration(at.Hour())*time.Hour + time.Duration(at.Minute())*time.Minute
	}
	return since(w.After, 0), since(w.Before, 24*time.Hour)
}

func (w When) atHour(clock time.Duration) bool {
	after, before := w.hours()
	if after < before {
		return after <= clock && clock < before
	}
	return clock >= after || clock < before
}
