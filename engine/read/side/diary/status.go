package diary

import (
	"fmt"
	"slices"
	"strings"

	"parley/engine/read/side/calendar"
)

type status int8

const (
	taken   status = -1
	unsaid  status = 0
	offered status = 1
)

const unplaced = "it does not say whether that time is free or taken"

func (p *part) distrust(reason string) {
	if p.doubt == "" {
		p.doubt = reason
	}
}

// judge gives a part the status that its own words have.
func (p *part) judge(setting calendar.Setting) {
	p.leader = p
	p.soft = p.has(soft, reluctant)
	p.firm = p.has(only, want) || p.joint == provided
	p.start = p.has(starts) && !p.happens()
	switch p.status = p.stated(setting); {
	case p.items.some(frees) && !p.has(not):
		p.status = offered
	case p.status == unsaid:
		p.status = p.implied(setting)
	}
	if p.has(reluctant) && p.timed() {
		p.status = taken
	}
	p.own = p.status != unsaid
	// A question only proposes: "could we do Tuesday?"
	p.soft = p.soft || p.question && (p.status != taken && !p.has(only) || p.items[0].says("can", "could", "would"))
	if i := slices.IndexFunc(p.items, func(it *item) bool { return it.is(hedge) || it.stray() }); i >= 0 {
		p.distrust(fmt.Sprintf("%q leaves the time open", p.items[i].tokens[0].Text))
	}
	if first := p.firstTime(); p.dayFirst() && p.hasHours() {
		between := p.items[first:slices.IndexFunc(p.items, (*item).isHours)]
		p.scoped = !p.items[:first].has(only, want, free) && (between.has(only, want, person, work) || p.has(label) && p.has(only))
	}
}

// frees reports whether an item's own words make it a free time: "be home by 5".
func frees(it *item) bool { return it.isHours() && it.piece.Free }

// stated reads the words for busy and free, with their denials.
func (p *part) stated(setting calendar.Setting) status {
	verdict := unsaid
	for i, it := range p.items {
		var said status
		switch {
		case it.is(busy, crowded):
			said = taken
			if p.deniedAt(i, 3) {
				said = offered
			}
		case it.is(free, idle, present), it.is(work) && !setting.AfterHours && !p.has(event, busy, crowded):
			said = offered
			if p.items[:i].has(not, keep) || p.items[i:].has(not) && !p.items[i:].has(person) && at(p.items, i+1).is(not) {
				said = taken
			}
		default:
			continue
		}
		if verdict != unsaid && said != verdict && p.timed() {
			p.distrust(unplaced)
		}
		if verdict != taken {
			verdict = said
		}
	}
	if i := p.items.index(not); verdict == offered && i >= 0 && !p.items[i:].has(busy, crowded) {
		// The denial in "I can do 3 not 4" or "free Monday, can't" is of something.
		if verdict = taken; p.items[i:].some((*item).isTime) || p.items[i:].some((*item).unknown) {
			p.distrust(unplaced)
		}
	}
	return verdict
}

// deniedAt reports whether a denial stands at most some items before item i, with no time or event between.
func (p *part) deniedAt(i, within int) bool {
	for _, it := range slices.Backward(p.items[max(0, i-within):i]) {
		if it.is(not) || it.isTime() || it.is(event, label) {
			return it.is(not)
		}
	}
	return false
}

// implied reads a part that has no word for busy or free.
func (p *part) implied(setting calendar.Setting) status {
	edged := p.has(leaves, departs, arrives, returns, ends)
	happens := p.happens() || p.has(work) && (setting.AfterHours || p.has(event))
	switch denial := p.items.index(not); {
	case denial >= 0 && happens && p.items[:denial].has(person) && !p.has(want, soft) && !edged && p.skips(denial):
		// "I don't teach on Friday" frees the day, and asks for nothing.
		p.spent = true
		return unsaid
	case denial >= 0 && slices.ContainsFunc(p.items[denial+1:], func(it *item) bool { return it.is(not) }):
		p.distrust(unplaced)
		return taken
	case denial >= 0:
		return taken
	case p.soft && !p.items[:max(0, p.firstTime())].has(having), p.has(anytime) && !happens:
		return offered
	case happens && (!p.has(want) || (p.has(person) || p.items[0].says("have", "got", "need")) && !p.asksFor()):
		if p.engaged = true; p.items[len(p.items)-1].is(only) {
			p.distrust(unplaced)
		}
		return taken
	case edged && p.timed() && (!p.has(ends) || p.has(person, want)):
		return taken
	case p.has(want, only) && p.timed() || p.joint == provided || p.has(want) && p.relative():
		if p.has(want) && !p.asksFor() && (p.has(event) || p.has(person) && p.items.some((*item).unknown)) || p.has(event) && !p.has(want) {
			p.distrust(unplaced)
		}
		return offered
	}
	return unsaid
}

// skips reports whether the denial at item i is of an engagement, and not of being able to meet.
func (p *part) skips(i int) bool {
	return !at(p.items, i-1).says("can", "could") && (at(p.items, i+1).is(event, having, work) || at(p.items, i-1).is(having))
}

// asksFor tells "I need a call on Tuesday" from "I need to pick up the kids at 3" and "I need 12 to 1 for lunch".
func (p *part) asksFor() bool {
	i := p.items.index(want)
	words := p.items[i].tokens
	next := at(p.items, i+1)
	named := at(p.items, p.items.index(event))
	purpose := at(p.items, p.items.index(event)-1).says("for") || named.says("break", "lunch", "nap")
	return words[len(words)-1].Word != "to" && !next.isTime() && !next.says("to") && !purpose ||
		p.items[:i].some(func(it *item) bool { return it.says("it") })
}

// happens reports whether the part names something that takes up time, by a known word or by where an unknown one stands:
// "I have pottery", "I'm at the bank", "I'm gardening", "a 10 o'clock".
func (p *part) happens() bool {
	if p.has(event) {
		return true
	}
	for i, it := range p.items {
		before := p.items[:i]
		switch {
		case it.isHours() && (at(p.items, i-1).says("a", "my") && !it.piece.Named),
			it.isHours() && endsIn(it, "lunch") && before.has(copula, person) && it.says("at"):
			return true
		case !it.unknown() || it.stray():
		case before.has(having), at(p.items, i-1).says("my", "our"),
			before.has(person) && before.has(whereabout), before.has(person, copula) && strings.HasSuffix(it.tokens[0].Word, "ing"):
			return true
		}
	}
	return false
}

func endsIn(it *item, word string) bool { return it.tokens[len(it.tokens)-1].Word == word }

// namesThing finds "pottery 2-4" and "2-4 budget planning": hours beside unknown words that are no sentence.
func (p *part) namesThing() bool {
	return p.hasHours() && p.items.some((*item).unknown) && !p.has(copula, person)
}
