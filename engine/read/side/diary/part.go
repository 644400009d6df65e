package diary

import (
	"slices"

	"parley/engine/read/side/calendar"
)

// part is a run of items with at most one status: an entry of the diary, an element of a list, or a remark on them.
type part struct {
	items items
	// joint is the class of the word before it, "" where it follows with none, and stop at the start of a passage.
	joint class
	// distance says how far the joint sets it apart from the part before.
	distance distance
	question bool

	status status
	// own says that its own words gave it the status, and leader is the part whose list it is in, which may be itself.
	own    bool
	leader *part
	// engaged says that it is busy because something happens then.
	engaged bool
	// soft makes it a preference, firm says that no other time will do, and start that it is about an option's start.
	soft, firm, start bool
	// scoped says that its hours bound its own days, and say nothing of the others.
	scoped bool
	// base is the part that it is an exception to.
	base  *part
	doubt string

	span calendar.Span
	// more are the further spans of a time that runs over days, and maybe is a last day that it may or may not include.
	more, maybe []calendar.Span
	// widened says that its hours are free, and so is the rest of its day.
	widened bool
	// spent says that it has had its effect on another part, and states nothing itself.
	spent bool
}

const stop class = "stop"

type distance uint8

const (
	adjacent distance = iota
	listed            // "and"
	beside            // a comma
	apart             // a comma and an "and"
	turned            // "but", "so", a semicolon
	stopped
)

// longestPart bounds the work on one part, and reach how many parts away one may look for another.
const (
	longestPart = 60
	reach       = 40
)

func (p *part) has(among ...class) bool { return p != nil && p.items.has(among...) }

func (p *part) hasDays() bool { return p != nil && p.items.some((*item).isDay) }

func (p *part) hasHours() bool { return p != nil && p.items.some((*item).isHours) }

func (p *part) timed() bool { return p != nil && p.items.some((*item).isTime) }

func (p *part) relative() bool { return p.has(afterThat, beforeThat) && !p.hasHours() }

func (p *part) firstTime() int { return slices.IndexFunc(p.items, (*item).isTime) }

func (p *part) dayFirst() bool { return p.hasDays() && p.items[p.firstTime()].isDay() }

// bare reports whether the part is only times and small words.
func (p *part) bare() bool {
	return p.timed() && !p.items.some(func(it *item) bool {
		return !it.isTime() && it.length == 0 && !it.is(filler, chat, label, whereabout, allDay, everyDay, same, thatDay, condition, copula)
	})
}

// leads reports whether the part's words come before its times, so that a list may run on from it.
func (p *part) leads() bool {
	last := len(p.items) - 1
	for last >= 0 && !p.items[last].isTime() {
		last--
	}
	return p.items[:last+1].some(gives) || !p.items[last+1:].some(gives) || last < 0
}

// gives reports whether the item can give a part its status.
func gives(it *item) bool {
	return judges(it) || it.is(event, work, leaves, arrives, returns) || it.unknown()
}

func judges(it *item) bool { return it.is(busy, crowded, free, idle, not) }

func (p *part) bytes() (from, to int) {
	last := p.items[len(p.items)-1].tokens
	return p.items[0].tokens[0].Start, last[len(last)-1].End
}

// cut divides a passage into parts.
func cut(its items, question bool) []*part {
	current := &part{joint: stop, distance: stopped, question: question}
	parts := []*part{current}
	begin := func(joint class, d distance) {
		current = &part{joint: joint, distance: d, question: question}
		parts = append(parts, current)
	}
	for i, it := range its {
		joint, d := jointOf(it)
		switch {
		case joint == "" && (len(current.items) >= longestPart || current.endsBefore(it, its[i+1:min(i+longestPart, len(its))])):
			begin("", beside)
		case joint == "":
		case len(current.items) > 0:
			begin(joint, d)
			continue
		default:
			current.rejoin(joint, d)
			continue
		}
		current.items = append(current.items, it)
	}
	return slices.DeleteFunc(parts, func(p *part) bool { return len(p.items) == 0 || p.chats() })
}

// chats finds "good morning" and "see you on Tuesday".
func (p *part) chats() bool { return p.has(chat) && !p.hasHours() && !p.items.some(judges) }

func jointOf(it *item) (class, distance) {
	for _, joint := range []class{and, comma, label, but, so, then, pause, except, provided, afterMy, beforeMy} {
		switch {
		case !it.is(joint):
		case joint == and && len(it.tokens) > 1:
			return joint, apart
		case joint == and:
			return joint, listed
		case joint == comma, joint == label:
			return joint, beside
		default:
			return joint, turned
		}
	}
	return "", adjacent
}

// rejoin takes in a second joint in a row, as in ", and" or ", but".
func (p *part) rejoin(joint class, d distance) {
	switch {
	case joint == and && p.joint == comma:
		p.distance = apart
	case d == turned && joint != pause, p.joint == pause && joint != label && p.distance == turned:
		p.joint, p.distance = joint, max(p.distance, d)
	}
}

// endsBefore finds an entry that begins with no joint: "mon 9-11 tue 2-4", "busy till 11 free after 2", "Mon no Tue yes".
func (p *part) endsBefore(it *item, following items) bool {
	if end := slices.IndexFunc(following, func(it *item) bool { joint, _ := jointOf(it); return joint != "" }); end >= 0 {
		following = following[:end]
	}
	switch first := at(p.items, p.firstTime()); {
	case first == nil:
		return it.is(rest) && p.items.some(judges) && following.some(judges)
	case it.isTime():
		again := it.isDay() == first.isDay()
		return again && (p.hasDays() && p.hasHours() || !p.leads() && (following.some(judges) || it.isDay()))
	case p.joint == except:
		return it.is(person) && !it.says("my", "me") || it.is(rest, anytime)
	}
	opens := judges(it) || it.is(rest) || it.says("i")
	said := (p.items.some(judges) || p.has(event)) && p.leads() && (p.hasHours() || !p.dayFirst() || p.firstTime() > 0)
	return opens && said && (following.some((*item).isTime) && (p.hasHours() || following.some((*item).isDay)) ||
		following.has(afterThat, beforeThat, rest) || it.is(rest) && following.some(judges))
}

// frontEvents turns "free after my 2pm call" into "my 2pm call, free after that".
func frontEvents(parts []*part) []*part {
	for i, p := range parts {
		previous := at(parts, i-1)
		if p.joint != afterMy && p.joint != beforeMy || !p.hasHours() {
			continue
		}
		relation := classed(p.items[0].tokens[:1], afterThat)
		if p.joint == beforeMy {
			relation = classed(p.items[0].tokens[:1], beforeThat)
		}
		p.items = append(items{classed(p.items[0].tokens[:1], event)}, p.items...)
		if previous == nil || p.distance == stopped || previous.hasHours() {
			if next := at(parts, i+1); next != nil && next.distance < stopped && !next.hasHours() {
				next.items, next.joint = append(items{classed(next.items[0].tokens[:1], class(relation.classes[0]))}, next.items...), so
			}
			continue
		}
		p.span = previous.ownSpan()
		previous.items = append(previous.items, relation)
		p.joint, p.distance, previous.joint, previous.distance = previous.joint, previous.distance, so, turned
		parts[i-1], parts[i] = p, previous
	}
	return parts
}

// attachLabels makes one part of a day or a time and what is said of it: "Monday: busy 9-12", "2-3 (dentist)", "Friday? No."
func attachLabels(parts []*part) []*part {
	var joined []*part
	for _, p := range parts {
		if last := at(joined, len(joined)-1); last != nil && last.labels(p, joined[max(0, len(joined)-reach):len(joined)-1]) {
			last.items = slices.Concat(last.items, items{classed(p.items[0].tokens[:1], label)}, p.items)
			last.question = p.question
			continue
		}
		joined = append(joined, p)
	}
	return joined
}

func (p *part) labels(next *part, earlier []*part) bool {
	asked := p.question && next.joint == stop
	switch {
	case len(p.items) >= longestPart || p.has(label) && p.timed():
		return false
	case !p.timed():
		// "Dentist: 2-3"
		return (next.joint == label || next.joint == comma && (p.has(having) || p.joint == except)) && next.bare() && p.has(event) &&
			!p.items.some(judges)
	case !p.bare():
		// "Busy on Monday: 9-10" and "my meetings on Monday are, 9-10" go on to their hours.
		runsOn := next.joint == comma && next.items[0].says("which", "that") && next.hasHours() && !next.hasDays() && !next.items.some(gives)
		return runsOn && p.hasHours() || !p.hasHours() && next.bare() && !next.hasDays() && !p.has(allDay) &&
			(next.joint == label || next.joint == comma && (p.leads() || p.has(having)) && !p.has(not))
	case next.hasDays() || next.has(everyDay, rest):
		return false
	case p.hasHours():
		return !next.timed() && (next.joint == label || asked) && next.items.some(gives) && !next.relative()
	case next.joint == label || asked:
		return true
	}
	return (next.joint == comma && next.distance == beside && (!next.has(soft) || next.items[0].is(person)) ||
		next.joint == stop && p.joint == stop && next.hasHours()) &&
		(next.bare() || !p.continues(earlier))
}

// continues reports whether a bare day is the last of a list that began with a status: "out on Monday and Tuesday".
func (p *part) continues(earlier []*part) bool {
	for _, before := range slices.Backward(earlier) {
		if p.distance > beside || before.hasHours() {
			return false
		}
		if !before.bare() {
			return before.leads() && before.timed() && p.joint == and
		}
		if before.distance > beside {
			return false
		}
	}
	return false
}

// ownSpan returns the days and hours that the part itself names. Hours in one breath narrow each other: "afternoons after 3".
func (p *part) ownSpan() calendar.Span {
	var pieces []calendar.Piece
	for _, wantDays := range []bool{true, false} {
		for _, it := range p.items {
			if it.piece != nil && it.isDay() == wantDays {
				pieces = append(pieces, *it.piece)
			}
		}
	}
	if len(pieces) == 0 {
		return calendar.Span{}
	}
	return calendar.Group(pieces, make([]bool, len(pieces)))[0]
}
