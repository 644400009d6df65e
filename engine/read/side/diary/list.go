package diary

import "slices"

// shareStatus gives each timed part that has no status the one of its list, its heading or what it is an exception to.
func shareStatus(parts []*part) {
	// last is the nearest part before that has a status, and heading the nearest that has one and no time.
	var last, heading *part
	for i, p := range parts {
		following := parts[i+1 : min(i+reach, len(parts))]
		if p.excepts(last) {
			if p.base = last; p.distance == stopped || last == nil {
				p.base = firstJudged(following)
			} else if p.own && !p.leads() && !last.items.some(judges) && p.items.some(judges) {
				// The last word of "anything but Tuesday works" is about the anything.
				last.status, p.own = p.status, false
			}
		}
		p.own = p.own && !p.echoes(last)
		// The "none" of "two calls on Monday, none on Tuesday" is no engagement.
		p.spent = p.spent || last != nil && last.engaged && p.items.some(func(it *item) bool { return it.says("none") })
		switch {
		case p.spent:
			continue
		case p.own:
		case p.timed() || p.relative():
			p.inherit(last, heading, following)
		default:
			p.remark(at(parts, i-1))
			continue
		}
		if !p.timed() && !p.relative() {
			p.remark(at(parts, i-1))
		}
		next := at(parts, i+1)
		switch {
		case p.spent:
		case !p.timed() && next != nil && (next.joint == label || next.joint == stop && p.joint == stop) && !p.has(rest) && p.heads():
			heading, last = p, p
		case p.own && p.timed() && !p.engaged && !p.has(label):
			heading, last = nil, p
		case p.timed() || p.relative() || !p.engaged && (p.items.some(judges) || p.has(anytime)) || last == nil || p.distance == stopped:
			last = p
		}
	}
}

// echoes finds the "anything" that offers nothing: "I can't do Monday or anything after 3", "so is anything before 10".
func (p *part) echoes(last *part) bool {
	if p.timed() && last != nil && p.items[len(p.items)-1].is(same) && p.items[len(p.items)-1].says("is", "are") && !p.items.some(judges) {
		// "On Wednesday only 12-1 is" leaves out the word before it.
		return true
	}
	return p.has(anytime) && !p.items.some(judges) && p.timed() && last != nil && last.status == taken &&
		(p.has(same) || p.distance == listed && last.leader.leads() && last.leader.has(not, busy))
}

// heads reports whether a part with no time can be a heading: "Busy", "My free slots", "Times I can't do".
func (p *part) heads() bool { return !p.has(allDay, everyDay, anytime) }

// excepts finds "except 2-3", and the bare time in "any day but Friday".
func (p *part) excepts(last *part) bool {
	if p.joint != but || last == nil || p.has(same) || !p.timed() {
		return p.joint == except
	}
	sweeping := last.has(anytime, allDay, everyDay, rest) || !last.timed() || last.items[0].says("any", "every")
	return sweeping && (p.bare() || p.status == offered && !p.soft && !p.items[:p.firstTime()].some(gives) && !last.items.some(judges))
}

// firstJudged returns the first of the parts, within the sentence, that says busy or free in so many words.
func firstJudged(parts []*part) *part {
	for _, p := range parts {
		if p.distance == stopped {
			break
		}
		if p.own && !p.engaged {
			return p
		}
	}
	return nil
}

// remark lets a part with no time qualify the entry before it: "..., if possible", "..., but that may change".
func (p *part) remark(previous *part) {
	if previous == nil || !previous.timed() || p.distance == stopped && !p.has(reluctant) || p.has(rest) {
		return
	}
	entry := previous.leader
	switch {
	case p.has(reluctant) && entry.status == offered:
		entry.status, entry.soft, p.spent = taken, true, true
	case p.soft && !p.question && !p.has(crowded) && !p.items.some((*item).unknown) && !entry.engaged:
		entry.soft, p.spent = true, true
	case p.undercuts(entry):
		entry.distrust("the words after it may take it back")
	case p.joint == so && p.status == taken && (entry.doubt == unplaced || !entry.own && entry.doubt == ""):
		entry.status, entry.doubt = taken, ""
	case p.has(only) && !p.engaged && entry.status == offered:
		entry.firm = true
	}
}

// undercuts reports whether a remark may take an entry back: "..., but that may move", "..., if the builder is done".
func (p *part) undercuts(entry *part) bool {
	unknown := p.items.some((*item).unknown)
	switch {
	case p.has(hedge), p.has(void) && entry.status == taken && !p.has(person):
		return true
	case p.joint == but:
		contrary := entry.status != unsaid && p.status == -entry.status && !p.engaged && !p.has(allDay, everyDay)
		return contrary && (!entry.soft || p.has(person)) || !entry.soft && unknown && !p.own && p.has(person)
	}
	return p.has(condition) && unknown && entry.status == offered && !entry.soft && !p.has(free, soft)
}

// runsOnFrom reports whether the part stands near enough to an earlier one to be in its list.
func (p *part) runsOnFrom(last *part) bool {
	switch {
	case last == nil:
		return false
	case p.distance >= turned:
		return p.joint == then && last.timed() && last.status == taken
	}
	// A mere "yes" or "no" leads no list, where "I can't" does.
	isSentence := last.own && (len(last.items) > 3 || last.has(not) && last.has(person))
	return last.timed() || p.joint == label || p.joint == "" || isSentence
}

// inherit gives a status to times that have none of their own.
func (p *part) inherit(last, heading *part, following []*part) {
	ahead, gap := p.listHead(following)
	behind := p.runsOnFrom(last)
	joined := p.joint == and || p.joint == then || p.distance == apart
	switch {
	case p.base != nil:
		p.status, p.soft = -p.base.status, p.base.soft && p.base.status == offered
	case behind && last.base != nil && last.base.timed() && p.distance == apart && p.hasDays() && !last.hasDays():
		// The Tuesday of "free Monday except 1-3, and all of Tuesday" is no second exception.
		p.follow(last.base)
	case behind && last.leader.leads() && p.items[0].isTime() && p.items.some(func(it *item) bool { return it.says("for") }):
		// What follows the last time of a list is the purpose of them all.
		p.follow(last)
	case p.namesThing() && (heading == nil || heading.status == taken):
		p.status, p.engaged = taken, true
		if first := p.items[0]; first.isTime() && heading == nil && (last == nil || !last.leader.engaged) && !p.has(label) {
			p.distrust(unplaced)
		}
	case p.items.some((*item).unknown) || p.has(having) && !p.has(same) && !behind && heading == nil && ahead == nil:
		p.status = taken
		p.distrust(unplaced)
	case p.has(correction) && last != nil:
		p.status, p.soft, p.engaged = last.status, last.soft, last.engaged
	case ahead != nil && (!behind || gap < p.distance || gap == p.distance && !last.leader.leads()):
		p.follow(ahead)
	case last != nil && p.has(same), behind && (joined || last.leader.leads() || last.status == offered):
		p.follow(last)
	case heading != nil:
		p.follow(heading)
	default:
		p.standAlone(last)
	}
}

// listHead returns the later part whose words are also about this one, as in "Monday and Tuesday are out", and the
// widest joint on the way to it.
func (p *part) listHead(following []*part) (*part, distance) {
	for i, next := range following {
		if next.distance > apart || next.joint == label || !next.timed() {
			break
		}
		if next.bare() {
			continue
		}
		opensWithTime := !next.items[:next.firstTime()].some(func(it *item) bool { return gives(it) || it.is(person, only, want, soft) })
		closed := next.joint == and || next.distance == apart || !next.has(label) && !p.hasHours() || !next.leads() && !next.has(label)
		if !next.own || !opensWithTime || !closed || p.hasHours() && next.leads() && !next.has(anytime) {
			break
		}
		if i > 0 {
			return next, min(following[0].distance, next.distance)
		}
		return next, next.distance
	}
	return nil, stopped
}

func (p *part) follow(other *part) {
	if p.status, p.leader = other.status, other.leader; other.base != nil && p.distance < turned {
		p.base = other.base
	}
	p.soft, p.firm, p.start, p.engaged = p.soft || other.soft, other.firm, p.start || other.start, other.engaged
}

// standAlone reads times that are in no list. They are an offer, unless they go on from a refusal.
func (p *part) standAlone(last *part) {
	switch p.status = offered; {
	case last == nil, p.joint == so:
		p.firm = p.joint == so
	case p.joint == but && last.status == offered && !last.soft:
		p.status = taken
		if !p.relative() {
			p.distrust(unplaced)
		}
	case p.joint == but, !last.timed() && !last.engaged && last.status == offered:
	case last.status == offered:
		p.soft, p.scoped = p.soft || last.soft, last.scoped
	case last.timed() && last.leader.leads():
		p.follow(last)
	case slices.ContainsFunc(p.items, (*item).isHours) && p.distance < stopped, !p.hasDays() && last.timed():
		p.distrust(unplaced)
	}
}
