package session

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"parley/engine/access"
	"parley/engine/explain"
	"parley/engine/phrase"
	"parley/engine/signoff"
)

// Docs tells a participant how this session works. It is plain text throughout, for a renderer to lay out and escape.
type Docs struct {
	Title    string    `json:"title"`
	Sections []Section `json:"sections"`
	// Calls is what the reader can do over HTTP.
	Calls []Call `json:"calls"`
}

// Section is some sentences under a heading.
type Section struct {
	Heading string   `json:"heading"`
	Points  []string `json:"points"`
}

// Docs returns the participant docs. A pass with only a session id gets those for nobody in particular.
func (s *Service) Docs(ctx context.Context, pass Pass) (Docs, error) {
	at, err := s.visit(ctx, pass)
	if err != nil {
		return Docs{}, err
	}
	result, err := s.solved(ctx, at.snapshot, "")
	if err != nil {
		return Docs{}, err
	}
	view := explain.New(result, at.sight(at.me.viewer()).Until(at.standing()))
	docs := Docs{Title: cmp.Or(oneLine(at.Context), "A decision"), Calls: at.calls(at.me), Sections: []Section{
		{"This session", at.about()}, {"Who sees what", at.permissions()}, {"How it is decided", at.procedure(view)},
		{"Sign-off", at.signOff()}, {"Who pays", at.payment()},
	}}
	docs.Sections = slices.DeleteFunc(docs.Sections, func(section Section) bool { return len(section.Points) == 0 })
	return docs, nil
}

// visit is sit that also lets in someone with no code and no user, as nobody in particular.
func (s *Service) visit(ctx context.Context, pass Pass) (seat, error) {
	if pass.Code != "" || pass.Actor.UserID != "" {
		return s.sit(ctx, pass)
	}
	loaded, err := s.load(ctx, pass.SessionID)
	return seat{snapshot: loaded, me: &member{}}, err
}

func (s seat) about() []string {
	points := []string{s.initiator().Name() + " started it. " + s.standing()}
	if s.me.ID != "" {
		points = append(points, "You are "+s.me.Name()+", "+s.me.part()+".")
	}
	points = append(points, "Taking part: "+phrase.And(listed(&s.state, func(m member) (string, bool) {
		return m.Name() + " (" + m.part() + ")", true
	}))+".")
	if s.Kind != "unknown" {
		points = append(points, "It is declared to be a "+s.Kind+".")
	}
	if s.Relationship != "" {
		points = append(points, "The relationship: "+oneLine(s.Relationship))
	}
	if !s.Deadline.IsZero() {
		points = append(points, "After "+Moment(s.Deadline)+", "+s.initiator().Name()+" may decide without the sides that are missing.")
	}
	return append(points, "Declining is final. If a required side declines, the session ends.")
}

func (p Participant) part() string {
	switch {
	case p.Role == access.Initiator && p.PartyID != "":
		return "the initiator, with a side"
	case p.Role == access.Initiator, p.Role == access.Host:
		return "the " + string(p.Role)
	case p.Role != access.Party:
		return "an " + string(p.Role)
	case p.Required:
		return "a required side"
	}
	return "an optional side"
}

// audience names the participants in an audience.
func (s *state) audience(audience access.Audience) string {
	return s.those(func(m member) bool { return audience.Includes(m.viewer()) }, "nobody")
}

func (s *state) those(allowed func(member) bool, otherwise string) string {
	return cmp.Or(phrase.And(listed(s, func(m member) (string, bool) { return m.Name(), allowed(m) })), otherwise)
}

// readersOf names whoever else may be told a side's limits, in a list or in a reason.
func (s *state) readersOf(side *member) string {
	return s.those(func(m member) bool { return m.ID != side.ID && s.sight(m.viewer()).Reasons(side.PartyID) }, "nobody else")
}

func (s seat) permissions() (points []string) {
	table := s.Visibility.WithDefaults()
	for i := range s.Members {
		if side := &s.Members[i]; side.PartyID != "" {
			words := s.those(func(m member) bool { return m.ID != side.ID && s.sight(m.viewer()).RawInputs(side.PartyID) }, "nobody else")
			points = append(points, side.Name()+"'s limits are shown to "+s.readersOf(side)+", and the words sent to "+words+".")
		}
	}
	points = append(points, "An item of evidence that is marked private is shown to nobody else, whatever is said above.")
	switch {
	case table.Sealed:
		points = append(points, "The session is sealed. A side submits once, and sees only its own reasons and the pick or “no deal”. "+
			"A pick shows that every side accepts it, and under a step such as “cheapest” it can be one side's very limit.")
	case table.Redaction == access.Anonymous:
		points = append(points, "A reason that rests on a hidden limit names the fact, but not the side or the limit.")
	default:
		points = append(points, "A reason that rests on a hidden limit names the side, but not the limit.")
	}
	if !table.Sealed {
		points = append(points, "Verdicts still narrow a limit down: it lies between an option that fits and one that doesn't.")
	}
	if table.Options == access.Own {
		points = append(points, "A side sees only the options that it added.")
	}
	if s.Relay {
		points = append(points, s.those(member.neutral, "Nobody")+" may send a side on its behalf, and knows whatever they send.")
	}
	return append(points,
		"The result goes to "+s.those(func(m member) bool { return s.sight(m.viewer()).Result() }, "nobody")+".",
		"The record is open to "+s.those(func(m member) bool { return s.sight(m.viewer()).Record() }, "nobody")+", and opens no limit.",
		s.initiator().Name()+" handed out the codes, and whoever holds a code sees what its owner does. "+
			"In the app, /session invite me replaces yours.",
	)
}

func (s seat) procedure(view *explain.View) []string {
	points := []string{
		"An option is crossed out if it breaks a limit, beaten if another is at least as good for every side and better for one, " +
			"and otherwise kept.",
		"Options may be added by " + s.audience(s.Options.WhoCanAdd) + ".",
	}
	if s.Visibility.Sealed {
		points = append(points, "The options and the rules are frozen once the first side is in.")
	} else {
		points = append(points, "It is decided once every required side is in, and again after each change.")
	}
	for _, rule := range view.HouseRules() {
		points = append(points, "Every option must meet: "+rule+".")
	}
	if steps := view.Steps(); len(steps) > 0 {
		return append(points, "The pick among the kept options goes by "+strings.Join(steps, ", then ")+".")
	}
	return append(points, "No step is declared, so the result is the kept options and nothing is picked.")
}

// signOff tells only the side, its approver and the initiator who watches whom; a hold would otherwise bound a limit.
func (s seat) signOff() (points []string) {
	if len(s.Approvals) > 0 {
		points = append(points, "A result may be held for sign-off. Those whom it does not concern are told that it is held, and never why.")
	}
	for _, rule := range s.Approvals {
		if (signoff.Request{Approver: rule.Approver, PartyID: rule.PartyID}).Concerns(s.me.viewer()) || s.me.Role == access.Initiator {
			side := s.find(func(m member) bool { return m.PartyID == rule.PartyID })
			points = append(points, s.member(rule.Approver).Name()+" signs off "+rule.Words()+" for "+side.Name()+
				", and is told any limit that it is near. A rejected option is taken out, and the session decided again.")
		}
	}
	return points
}

func (s seat) payment() []string {
	points := []string{s.member(s.Payer).Name() + " pays for reading by a model, and for a search at the start. " +
		"A later search or what-if is paid for by whoever asks for it. The rest is free."}
	if own := s.those(func(m member) bool { return m.PaysOwnReading }, ""); own != "" {
		points = append(points, "Paying for their own reading: "+own+".")
	}
	return points
}
