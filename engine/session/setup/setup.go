// Package setup reads a new session from plain words, such as "Friday dinner with Ana and Bo; by thursday 5pm".
package setup

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"parley/engine/access"
	"parley/engine/draft"
	"parley/engine/fault"
	"parley/engine/phrase"
	"parley/engine/problem"
	"parley/engine/session"
	"parley/engine/stance"
)

// Start is what a session starts from.
type Start struct {
	// Draft gives the options, the house rules, the steps and the user's own side.
	Draft draft.Draft
	// Name is what the user is called. Of one such as mia@laptop, the others see the first part.
	Name string
	Now  time.Time
}

// plan is a request in the making.
type plan struct {
	session.Request
	now time.Time
	// sided says whether the user has a side, and sealed whether the session is, once the words have said.
	sided, sealed *bool
	// later holds what can be done only when everyone has been named.
	later []func() error
}

// Read returns the request that the words describe, and a note of each thing that it assumed.
func Read(words string, start Start) (request *session.Request, notes []string, err error) {
	d := start.Draft
	p := &plan{now: start.Now, Request: session.Request{Table: d.Table, OutcomeRules: d.Rules, Decision: d.Decision}}
	p.Initiator.Label = session.Unnamed
	if name, _, _ := strings.Cut(start.Name, "@"); name != access.DefaultUser && problem.Slug(name) != "" {
		p.Initiator.Label = phrase.Capital(name)
	}
	own, hasOwn := d.Side(draft.Me)
	if hasOwn && d.Sides[own].ID != draft.Me {
		p.Initiator.Label = d.Sides[own].Name()
	}
	opening, settings := clauses(words)
	topic, names := cutNames(opening)
	p.Context = cmp.Or(topic, d.Context)
	if err := p.invite(names, true); err != nil {
		return nil, nil, err
	}
	for _, clause := range settings {
		if err := p.set(clause); err != nil {
			return nil, nil, err
		}
	}
	notes = p.fromDraft(d, names == "")
	p.Initiator.ID = stance.IDOf(p.Initiator.Label)
	if p.party(p.Initiator.ID) != nil {
		// The user was among those named, before "as NAME" said which of them they are.
		p.Parties = slices.DeleteFunc(p.Parties, func(party session.Invitee) bool { return party.PartyID == p.Initiator.ID })
		p.sided = cmp.Or(p.sided, new(true))
	}
	if p.takesPart(hasOwn) {
		p.Initiator.PartyID = p.Initiator.ID
		if hasOwn {
			p.Own = d.Sides[own]
		}
	}
	for _, finish := range p.later {
		if err := finish(); err != nil {
			return nil, nil, err
		}
	}
	return &p.Request, append(notes, p.seal()...), nil
}

// takesPart reports whether the user has a side. Unless the words say, they do if the draft has theirs or they face one other.
func (p *plan) takesPart(hasOwn bool) bool {
	if p.sided != nil {
		return *p.sided
	}
	return !p.Relay && (hasOwn || len(p.Parties) == 1)
}

// fromDraft invites the draft's other sides if nobody was named. What the user typed for them stays behind.
func (p *plan) fromDraft(d draft.Draft, invite bool) (notes []string) {
	var spoken []string
	for _, side := range d.Sides {
		if side.ID == d.Own || side.ID == stance.IDOf(p.Initiator.Label) {
			continue
		}
		if invite && p.party(side.ID) == nil {
			p.Parties = append(p.Parties, session.Invitee{PartyID: side.ID, Label: side.Label})
		}
		if len(side.Said) > 0 {
			spoken = append(spoken, side.Name())
		}
	}
	if len(spoken) > 0 {
		notes = append(notes, "what your draft says for "+phrase.And(spoken)+" stays in the draft; in a session each side is sent anew")
	}
	return notes
}

var dealWord = regexp.MustCompile(`(?i)\bdeal\b`)

// seal seals a deal unless told not to.
func (p *plan) seal() (notes []string) {
	if p.Kind == "" && dealWord.MatchString(p.Context) {
		p.Kind = "deal"
	}
	p.Visibility.Sealed = p.Kind == "deal"
	if p.sealed != nil {
		p.Visibility.Sealed = *p.sealed
	}
	if !p.Visibility.Sealed {
		return nil
	}
	if len(p.Decision.SelectionPolicy.Steps) == 0 {
		notes = append(notes, "the most balanced option will be picked; /pick changes that until the first side is in")
	}
	p.Decision.SelectionPolicy = session.Decisive(p.Decision.SelectionPolicy)
	return notes
}

var (
	withNames = regexp.MustCompile(`(?is)^(?:(.*)\s)?(?:with|between|among)\s+(.+)$`)
	// trailing finds a deadline that follows the names with no mark before it.
	trailing   = regexp.MustCompile(`(?i)^((?:.*\s)?(?:with|between|among)\s[^;]*?[^;,\s])\s+((?:by|due|until|deadline)\s)`)
	separators = regexp.MustCompile(`(?i)\s*,\s*(?:and\s+)?|\s+(?:and|&)\s+`)
)

// clauses cuts the words at each semicolon, and at each comma that a setting follows.
func clauses(words string) (opening string, settings []string) {
	var all []string
	for part := range strings.SplitSeq(trailing.ReplaceAllString(strings.Join(strings.Fields(words), " "), "$1; $2"), ";") {
		for i, piece := range strings.Split(strings.TrimRight(part, ". "), ",") {
			if _, _, isSetting := settingOf(strings.TrimSpace(piece)); i == 0 || isSetting {
				all = append(all, strings.TrimSpace(piece))
			} else {
				all[len(all)-1] += "," + piece
			}
		}
	}
	if s, _, isSetting := settingOf(all[0]); isSetting && s.mayOpen {
		all = slices.Insert(all, 0, "")
	}
	return all[0], slices.DeleteFunc(all[1:], func(clause string) bool { return clause == "" })
}

func cutNames(opening string) (topic, names string) {
	if found := withNames.FindStringSubmatch(opening); found != nil {
		return strings.TrimRight(found[1], " ,"), found[2]
	}
	return opening, ""
}

// longestName is the most words of a name; more is a sentence that was meant as something else.
const longestName = 3

// People reads a list of names, such as "Ana, Bo and Cy".
func People(names string) ([]session.Person, error) {
	var people []session.Person
	for _, name := range separators.Split(names, -1) {
		name = strings.Trim(name, `"' `)
		slip, near := fault.Nearest(name, []string{"sealed", "unsealed", "anonymous", "observer", "deadline"})
		switch {
		case name == "":
			continue
		case near && name == strings.ToLower(name) && len(name) > 4:
			return nil, fault.Invalidf("%q does not look like a name; did you mean %q?", name, slip)
		case problem.Slug(name) == "" || len(strings.Fields(name)) > longestName:
			return nil, fault.Invalidf("%q is neither a name nor a setting; /help session lists the settings", problem.Excerpt(name))
		}
		people = append(people, session.Person{ID: stance.IDOf(name), Label: name})
	}
	return people, nil
}

func isMe(name string) bool {
	return slices.Contains([]string{"me", "i", "myself"}, strings.ToLower(name))
}

func (p *plan) party(id string) *session.Invitee {
	if at := slices.IndexFunc(p.Parties, func(party session.Invitee) bool { return party.PartyID == id }); at >= 0 {
		return &p.Parties[at]
	}
	return nil
}

var optionalMark = regexp.MustCompile(`(?i)\s*\(optional\)$`)

func (p *plan) invite(names string, required bool) error {
	people, err := People(names)
	for _, person := range people {
		label := optionalMark.ReplaceAllString(person.Label, "")
		if isMe(label) || stance.IDOf(label) == stance.IDOf(p.Initiator.Label) {
			p.sided = new(true)
			continue
		}
		if p.party(stance.IDOf(label)) == nil {
			p.Parties = append(p.Parties, session.Invitee{PartyID: stance.IDOf(label), Label: label})
		}
		p.party(stance.IDOf(label)).Required = new(required && label == person.Label)
	}
	return err
}

// participant returns the id of someone who has been named already.
func (p *plan) participant(name string) (string, bool) {
	id := stance.IDOf(name)
	if isMe(name) || id == p.Initiator.ID {
		return p.Initiator.ID, true
	}
	if (id == "host" || id == "the_host") && p.Host != nil && p.party(id) == nil {
		return p.Host.ID, true
	}
	named := func(person session.Person) bool { return person.ID == id }
	return id, p.party(id) != nil || p.Host != nil && named(*p.Host) || slices.ContainsFunc(slices.Concat(p.Observers, p.Approvers), named)
}

// side returns the party id of a named side.
func (p *plan) side(name string) (string, error) {
	id, _ := p.participant(name)
	if p.party(id) == nil && id != p.Initiator.PartyID {
		return "", fault.Invalidf("%q has no side in this session; name the sides after \"with\"", problem.Excerpt(name))
	}
	return id, nil
}

// Round reads what differs in the next round: what it is called, and its deadline.
func Round(words string, now time.Time) (round session.Round, err error) {
	opening, settings := clauses(words)
	if s, _, ok := settingOf(opening); ok && s.isDeadline {
		opening, settings = "", append(settings, opening)
	}
	p := &plan{now: now}
	for _, clause := range settings {
		if s, _, _ := settingOf(clause); !s.isDeadline {
			return round, fault.Invalidf("the next round keeps this one's settings; it takes only a name and a deadline, as in Week 2; by friday")
		}
		err = cmp.Or(err, p.set(clause))
	}
	return session.Round{Context: opening, Deadline: p.Deadline}, err
}
