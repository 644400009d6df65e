package prefs

import (
	"context"
	"slices"
	"strings"

	"parley/engine/access"
	"parley/engine/playbook"
	"parley/engine/profile"
	"parley/engine/read/mine"
)

// Bounds on what one message makes the service read.
const (
	mostSubjects  = 64
	mostRelevant  = 40
	mostMemories  = 50
	mostTagValue  = 200
	weightsOnEach = 3
)

// subjectsOf returns what a text is about, as index terms: its topics, its meaning, by which "short" finds "concise",
// and the stems of its content words. Of a long text it reads the opening.
func subjectsOf(source string) []string {
	source = source[:min(len(source), MaxEvidence)]
	var subjects []string
	for _, topic := range mine.Topics(source) {
		subjects = append(subjects, string(topic))
	}
	gist := mine.GistOf(source)
	for _, term := range slices.Concat([]string{gist.Field}, gist.Terms, mine.Terms(source)) {
		if term != "" && len(subjects) < mostSubjects && !slices.Contains(subjects, term) {
			subjects = append(subjects, term)
		}
	}
	return subjects
}

// About returns the rows in effect that share words or a topic with a text, the closest first.
func (s *Service) About(ctx context.Context, actor access.Actor, source string) ([]Row, error) {
	return view(ctx, s, actor, func(r Reader) ([]Row, error) { return s.about(r, subjectsOf(source)) })
}

func (s *Service) about(r Reader, subjects []string) ([]Row, error) {
	rows, err := r.WithKeys(TermKey, subjects, mostRelevant)
	now := s.now().Time
	return slices.DeleteFunc(rows, func(row Row) bool { return row.Paused(now) }), err
}

// InEffect returns the active rows that are not paused, up to a number of each kind: hard constraints, then behaviour,
// then style, and within each the last to become active first.
func (s *Service) InEffect(ctx context.Context, actor access.Actor, each int) ([]Row, error) {
	return view(ctx, s, actor, func(r Reader) ([]Row, error) { return s.inEffect(r, each) })
}

func (s *Service) inEffect(r Reader, each int) ([]Row, error) {
	var all []Row
	for _, kind := range []mine.Kind{mine.HardConstraint, mine.Behavioral, mine.PersonalStyle} {
		rows, err := r.InEffect(kind, s.now().Time, each)
		if err != nil {
			return nil, err
		}
		all = append(all, rows...)
	}
	return all, nil
}

// Profile returns every tag. One that nothing has set has the Value "".
func (s *Service) Profile(ctx context.Context, actor access.Actor) ([]TagValue, error) {
	return view(ctx, s, actor, s.profile)
}

func (s *Service) profile(r Reader) (values []TagValue, err error) {
	values = make([]TagValue, len(profile.Tags()))
	for i, tag := range profile.Tags() {
		if values[i], err = r.Tag(tag.ID, s.now().Time); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// SetTag sets a tag by hand, after which no row changes it. The value "" hands it back to the rows.
func (s *Service) SetTag(ctx context.Context, actor access.Actor, tag profile.Tag, value string) error {
	if value = strings.TrimSpace(value); value != "" {
		if err := checkWords(value, mostTagValue); err != nil {
			return err
		}
	}
	return s.store.Write(ctx, actor.UserID, func(w Writer) error { return w.SetTag(tag.ID, value) })
}

// Memories searches the personal styles in effect, the closest first. An empty query lists the latest.
func (s *Service) Memories(ctx context.Context, actor access.Actor, query string) ([]Memory, error) {
	return view(ctx, s, actor, func(r Reader) ([]Memory, error) {
		if strings.TrimSpace(query) == "" {
			return r.Recall(nil, s.now().Time, mostMemories)
		}
		return s.recall(r, subjectsOf(query))
	})
}

// recall ranks in Go, since FTS4 has no ranking of its own.
func (s *Service) recall(r Reader, subjects []string) ([]Memory, error) {
	if len(subjects) == 0 {
		return nil, nil
	}
	memories, err := r.Recall(subjects, s.now().Time, mostMemories)
	shared := func(memory Memory) (count int) {
		for _, term := range memory.Terms {
			if slices.Contains(subjects, term) {
				count++
			}
		}
		return count
	}
	slices.SortStableFunc(memories, func(a, b Memory) int { return shared(b) - shared(a) })
	return memories, err
}

// Bearing is everything of a user's that bears on one message, read from one snapshot.
type Bearing struct {
	// Relevant is as About gives it, and Latest as InEffect does. A row can be in both.
	Relevant, Latest []Row
	// Paused holds the first few paused rows.
	Paused []Row
	// Active counts the active rows, paused or not.
	Active        int
	Tags          []TagValue
	Memories      []Memory
	Scenario      *playbook.Choice
	Methodologies []playbook.Ranked
}

// Bearing reads the rows, up to a number of each kind, and all four stores of the bridge.
func (s *Service) Bearing(ctx context.Context, actor access.Actor, message string, each int) (Bearing, error) {
	subjects := subjectsOf(message)
	return view(ctx, s, actor, func(r Reader) (b Bearing, err error) {
		if b.Relevant, err = s.about(r, subjects); err != nil {
			return b, err
		}
		if b.Latest, err = s.inEffect(r, each); err != nil {
			return b, err
		}
		if b.Paused, err = r.Paused(s.now().Time, mostRelevant); err != nil {
			return b, err
		}
		if b.Active, err = r.Count(Filter{State: Active}); err != nil {
			return b, err
		}
		if b.Tags, err = s.profile(r); err != nil {
			return b, err
		}
		if b.Memories, err = s.recall(r, subjects); err != nil {
			return b, err
		}
		b.Scenario, b.Methodologies, err = s.choose(r, message)
		return b, err
	})
}

func (s *Service) choose(r Reader, message string) (*playbook.Choice, []playbook.Ranked, error) {
	catalog, err := s.playbooks.Catalog()
	if err != nil {
		return nil, nil, err
	}
	boosts, err := r.Boosts(playbook.IDs(catalog.Scenarios), s.now().Time, weightsOnEach)
	if err != nil {
		return nil, nil, err
	}
	multipliers, err := r.Multipliers(playbook.IDs(catalog.Methodologies), s.now().Time, weightsOnEach)
	scenario := catalog.Classify(message, boosts)
	return scenario, catalog.Rank(message, scenario, multipliers), err
}
