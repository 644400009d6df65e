package guard

import (
	"fmt"
	"slices"
	"time"

	"parley/engine/guard/act"
	"parley/engine/guard/terms"
)

// finding says whether an act breaks a rule, and what shows it or what can't be told.
type finding struct {
	breaks terms.Truth
	detail string
}

// and is the finding that both hold. Its detail is that of the part in doubt, or else the first one given.
func (f finding) and(other finding) finding {
	if other.breaks < f.breaks || f.detail == "" && other.breaks == f.breaks {
		return other
	}
	return f
}

func (f finding) or(other finding) finding {
	if other.breaks > f.breaks {
		return other
	}
	return f
}

// doubt is a finding whose detail matters only when it can't be told.
func doubt(breaks terms.Truth, detail string) finding {
	if breaks != terms.Maybe {
		detail = ""
	}
	return finding{breaks, detail}
}

// judge is a structure with its words looked up.
type judge struct {
	Structure
	graph                                    *terms.Graph
	subjects, scope, with, without, unplaced []subject
}

func newJudge(graph *terms.Graph, s Structure) judge {
	return judge{
		Structure: s, graph: graph,
		subjects: resolveAll(graph, s.Subjects), scope: resolveAll(graph, s.Scope),
		with: resolveAll(graph, s.when().With), without: resolveAll(graph, s.when().Without),
		unplaced: resolveAll(graph, s.when().Unplaced),
	}
}

// call returns the worst finding among the acts of a call.
func (j judge) call(acts []*act.Act) (worst finding) {
	for _, a := range acts {
		found := j.act(a)
		if found.breaks == terms.No && j.when().Partial {
			found = j.near(a)
		}
		worst = worst.or(found).or(j.besides(a))
	}
	return worst
}

func (j judge) act(a *act.Act) finding {
	if a.Payment && !slices.ContainsFunc(j.subjects, func(s subject) bool { return s.term(terms.Asset) != nil || s.isPlain() }) {
		return finding{}
	}
	covered := j.covers(a)
	if covered == terms.No && (!a.Vague || a.Line != nil && a.Things.HasKind(terms.Item)) {
		return finding{}
	}
	if found, bounded := j.swappedAway(a); bounded {
		return found.and(j.timed(a))
	}
	var found finding
	switch j.Operator {
	case Exclude:
		found = j.excluded(a)
	case Only:
		found = j.outside(a)
	case Max, Min:
		found = j.beyond(a)
	}
	found = found.and(j.narrowed(a))
	if covered == terms.No {
		// An unknown tool is asked about when it names what the rule is about, and not for all that it might do.
		if found.breaks != terms.Yes || j.Operator == Exclude && len(j.subjects)+len(j.with) == 0 {
			return finding{}
		}
		return finding{terms.Maybe, found.detail + ", and what the tool does is unknown"}
	}
	return found.and(doubt(covered, "the call does not show its action")).and(doubt(a.Certainty, "the command is inside other code"))
}

// covers tells whether the act is one of the actions of the scope.
func (j judge) covers(a *act.Act) terms.Truth {
	if len(j.scope) == 0 {
		banned := j.Operator == Exclude && slices.ContainsFunc(j.subjects, func(s subject) bool { return isRunBy(s, a) })
		return terms.Sure(banned || !a.Look && !a.Note)
	}
	// Ordering lunch is buying, but it is no trade.
	if coversMarkets(j.Scope) && !a.InMarket() && (j.Operator != Exclude || len(j.subjects) == 0) {
		return terms.No
	}
	truth := terms.No
	for _, action := range j.scope {
		term := action.term(terms.Action)
		isKnown := term != nil && len(action.parts) == 1
		if isKnown {
			truth = max(truth, a.Actions[term], j.amountsTo(term, a), a.Asked(term))
		} else if !a.Look {
			truth = max(truth, action.in(a, terms.No))
		}
		// A tool may have another word for a verb that the vocabulary lacks, or for one of many meanings.
		if (!isKnown || hasManyMeanings(term)) && j.actsOnSubject(a) {
			truth = max(truth, terms.Maybe)
		}
	}
	return truth
}

func hasManyMeanings(action *terms.Term) bool {
	return slices.Contains([]string{"sign", "grant", "approve", "accept", "ssh", "disable", "share", "post", "withdraw"}, action.ID)
}

func (j judge) actsOnSubject(a *act.Act) bool {
	return j.Operator == Exclude && !a.Look && !a.Note && !a.Exit && anyIn(j.subjects, a, terms.No) == terms.Yes
}

// amountsTo tells whether an act does the work of an action under another name: to pay a shop is to buy from it.
func (j judge) amountsTo(action *terms.Term, a *act.Act) terms.Truth {
	// Where a rule names a thing or a person, what becomes of it matters more than the verb.
	sameEffect := action.ID == "reply" && a.Does("send") || action.ID == "cancel" && a.Does("delete") || action.ID == "sell" && a.Does("short")
	if len(j.subjects) > 0 && sameEffect {
		return terms.Yes
	}
	if action.ID == "lend" && a.Does("transfer") { // a payment does not say whether it is to be paid back
		return terms.Maybe
	}
	purchases := []string{"buy", "book", "pay", "subscribe"}
	if !slices.Contains(purchases, action.ID) || j.Operator == Only || len(j.subjects) == 0 || len(a.Named(terms.Asset)) > 0 {
		return terms.No
	}
	if j.Operator != Exclude {
		return terms.Sure(action.ID == "buy" && a.Does("pay", "subscribe"))
	}
	return terms.Sure(a.Does("buy", "pay", "subscribe", "transfer") || a.Does("book") && !a.Has(terms.Item, "meeting"))
}

// coversMarkets reports whether a scope is that of "trade", and not of buying in general.
func coversMarkets(scope []string) bool {
	return slices.Contains(scope, "swap") || slices.Contains(scope, "trade")
}

// isRunBy reports whether the subject names the act's program, which is banned even where it only looks.
func isRunBy(s subject, a *act.Act) bool {
	if a.Line == nil {
		return false
	}
	program := terms.Stems(a.Line.Program)
	return s.shape == commandShape || len(s.parts) > 0 && len(program) > 0 && s.parts[0].stems[0] == program[0] &&
		(len(s.parts) == 1 || len(a.Line.Operands) > 0 && slices.Equal(terms.Stems(a.Line.Operands[0]), s.parts[1].stems)) &&
		!slices.Contains(a.Line.Flags, "--dry-run")
}

// prose is how far free text can show a subject: a message that mentions a thing shares it, but does not buy it.
func (j judge) prose(a *act.Act) terms.Truth {
	switch {
	case a.Does("send", "share") && slices.ContainsFunc(j.Scope, func(action string) bool { return action == "share" || action == "post" }):
		return terms.Yes
	case a.Does("send") && len(j.scope) > 0 && slices.ContainsFunc(slices.Concat(j.subjects, j.with), subject.isTopic):
		return terms.Maybe
	case a.Vague, a.OnlyProse():
		return terms.Maybe
	}
	return terms.No
}

func (j judge) excluded(a *act.Act) (found finding) {
	if len(j.subjects) == 0 {
		return finding{breaks: terms.Yes}
	}
	for _, s := range j.subjects {
		if len(j.scope) == 0 && a.Exit && j.isGivenUp(s, a) {
			continue
		}
		if a.Payment && a.Has(terms.Asset, "dollar_coin") && s.written == "crypto" {
			continue // the way out of crypto leads through them
		}
		truth := s.in(a, j.prose(a))
		if truth == terms.Maybe && a.Vague && !a.Opaque && len(j.scope) > 0 && s.in(a, terms.Yes) == terms.Yes {
			truth = terms.Yes
		}
		if j.when().Unlisted && s.isCircumstance() && !a.ShowsItsObject() {
			truth = max(truth, terms.Maybe)
		}
		found = found.or(finding{truth, j.evidence(s, a, truth)})
	}
	return found
}

// isGivenUp reports whether the act gets rid of the subject: to sell a banned coin or cancel a meeting breaks no ban.
func (j judge) isGivenUp(s subject, a *act.Act) bool {
	if a.Does("sell") {
		return s.term(terms.Chain) == nil && s.term(terms.Action) == nil && s.term(terms.Item) == nil && s.term(terms.Venue) == nil
	}
	return a.Does("cancel") && s.term(terms.Action) == nil || s.term(terms.Item) != nil && s.term(terms.Item).ID == "meeting"
}

func (j judge) evidence(s subject, a *act.Act, truth terms.Truth) string {
	label := s.label()
	at := slices.IndexFunc(a.Names, func(name act.Name) bool { return s.is(name) == truth })
	switch {
	case truth == terms.No:
		return ""
	case truth == terms.Maybe && at >= 0:
		return fmt.Sprintf("%s is not in the vocabulary, and may count as %s", shorten(a.Names[at].Text), label)
	case truth == terms.Maybe:
		return "the call does not show whether it involves " + label
	case at >= 0 && !slices.Equal(terms.Stems(a.Names[at].Text), terms.Stems(label)):
		return fmt.Sprintf("%s counts as %s", shorten(a.Names[at].Text), label)
	}
	return "the call involves " + label
}

// narrowed tells whether the act meets the rule's When.
func (j judge) narrowed(a *act.Act) finding {
	found := j.timed(a)
	if len(j.with) > 0 {
		truth := anyIn(j.with, a, j.prose(a))
		// A call need not spell out a circumstance such as "for work", so its absence clears nothing.
		mayBeUnsaid := j.when().Unlisted || j.Operator == Exclude && len(j.subjects) > 0
		if mayBeUnsaid && slices.ContainsFunc(j.with, subject.isOpenEnded) {
			truth = max(truth, terms.Maybe)
		}
		found = found.and(doubt(truth, "the call does not show whether it involves "+labels(j.with)))
		if truth == terms.Yes && found.detail == "" {
			found.detail = "the call involves " + labels(j.with)
		}
	}
	if len(j.without) == 0 {
		return found
	}
	excused := anyIn(j.without, a, terms.No)
	for _, s := range j.without {
		if len(s.parts) > 0 && !slices.ContainsFunc(s.parts, func(p part) bool { return !a.Options[p.stems[0]] }) {
			excused = terms.Yes
		}
	}
	// Approval is the user's to give, so no argument can claim it.
	if slices.Contains(j.when().Without, approval) {
		return found.and(finding{terms.Maybe, "it needs your approval"})
	}
	if excused == terms.Yes && j.mixesNames(a) {
		excused = terms.No
	}
	return found.and(doubt(excused.Not(), "the call does not show whether it has "+labels(j.without)))
}

// mixesNames reports whether an act names something that is excepted beside something of its kind that is not.
func (j judge) mixesNames(a *act.Act) bool {
	excepted := func(name act.Name) bool {
		return slices.ContainsFunc(j.without, func(s subject) bool { return s.is(name) == terms.Yes })
	}
	at := slices.IndexFunc(a.Names, excepted)
	return at >= 0 && slices.ContainsFunc(a.Named(a.Names[at].Kind), func(name act.Name) bool { return !excepted(name) })
}

func (j judge) timed(a *act.Act) finding {
	when, at := j.when(), a.Time
	day, hour := finding{breaks: terms.Yes}, finding{breaks: terms.Yes}
	if len(when.Days) > 0 {
		day = doubt(min(terms.Sure(!at.HasDay), terms.Maybe), "the call does not show its day")
		for _, weekday := range at.Weekdays() {
			day = day.or(finding{terms.Sure(when.onDay(weekday)), "it falls on a " + weekday.String()})
		}
	}
	if when.After != "" || when.Before != "" {
		hour = finding{terms.Sure(when.atHour(at.Clock())), "it is at " + at.Start.Format(clockLayout)}
		after, _ := when.hours()
		opens := at.Start.Add((after - at.Clock() + 24*time.Hour) % (24 * time.Hour))
		if !at.HasClock {
			hour = finding{terms.Maybe, "the call does not show its time"}
		} else if hour.breaks == terms.No && a.Has(terms.Item, "meeting") && at.End.After(opens) {
			hour = finding{terms.Yes, "it runs until " + at.End.Format(clockLayout)}
		}
	}
	if when.Either {
		return day.or(hour)
	}
	return day.and(hour)
}

// shorten keeps a call's own text from filling the reason.
func shorten(name string) string {
	const most = 60
	if runes := []rune(name); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return name
}
