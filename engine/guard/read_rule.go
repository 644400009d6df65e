package guard

import (
	"slices"
	"strings"

	"parley/engine/guard/shell"
	"parley/engine/guard/terms"
)

// exclusion makes a ban of a predicate.
func (r *reader) exclusion(p predicate) Structure {
	groups := r.groups(p)
	s := Structure{Operator: Exclude, Scope: p.scope}
	if len(groups) > 0 {
		s.Subjects, r.when.With = groups[0], joinGroups(groups[1:])
	}
	for i, subject := range s.Subjects {
		if name, booking := r.cutBooking(subject); booking != "" && isProperName(name) {
			s.Subjects[i] = name
		}
	}
	// With a verb of its own among the objects, each takes its verb into its phrase: "sell BTC or buy DOGE".
	if len(p.scope) == 1 && len(s.Subjects) > 1 && r.startsWithAction(s.Subjects[len(s.Subjects)-1]) {
		for i, subject := range s.Subjects {
			if !r.startsWithAction(subject) && shapeOf(subject) == phraseShape {
				s.Subjects[i] = p.scope[0] + " " + subject
			}
		}
		s.Scope = nil
	}
	if len(s.Subjects) == 0 && len(p.verb) > 0 && p.verb[0].Stem == "drink" {
		s.Subjects = []string{"alcohol"}
	}
	if len(s.Subjects)+len(s.Scope) == 0 && (slices.Contains(stemsOf(r.all), "position") || r.mentions(r.all, "stop_loss")) {
		s.Scope = []string{"buy", "swap"}
	}
	s = r.settleScope(r.dropRestatement(s), p)
	if len(s.Subjects) == 0 && !r.when.timed() && !coversMarkets(s.Scope) && !slices.ContainsFunc(s.Scope, r.isUnknownAction) {
		s.Subjects, s.Scope = s.Scope, nil
	}
	return s
}

// dropRestatement removes the words that only describe a specific action which the rule also names: the hooks in
// "skip the hooks with --no-verify". What it is done to, such as a branch, stays.
func (r *reader) dropRestatement(s Structure) Structure {
	specific := func(id string) bool {
		return !r.isUnknownAction(id) && strings.Contains(id, "_")
	}
	named := slices.Concat(s.Scope, s.Subjects, r.when.With)
	actions := slices.DeleteFunc(strings.Fields(strings.Join(named, " ")), func(id string) bool { return !specific(id) })
	if len(actions) == 0 || len(s.Scope)+len(r.when.With) == 0 || slices.Contains(actions, "alter_table") {
		return s
	}
	targets := slices.DeleteFunc(named, func(subject string) bool {
		one := []string{subject}
		return shapeOf(subject) == phraseShape && !r.hasKind(one, terms.Branch) && !r.hasKind(one, terms.Environment)
	})
	if !slices.ContainsFunc(s.Scope, specific) {
		s.Scope = actions
	}
	s.Subjects, r.when.With = targets, nil
	return s
}

func (r *reader) isUnknownAction(id string) bool { return r.graph.Get(terms.Action, id) == nil }

func (r *reader) startsWithAction(subject string) bool {
	first, _, _ := strings.Cut(subject, " ")
	return !r.isUnknownAction(first)
}

// groups returns the subjects of each group of objects, without a group that the others make plain: the files in
// "files under /etc".
func (r *reader) groups(p predicate) (groups [][]string) {
	for from := 0; from < len(p.objects); {
		to := from + 1
		for to < len(p.objects) && p.objects[to].group == p.objects[from].group {
			to++
		}
		if subjects := r.subjectsOf(p.objects[from:to]); len(subjects) > 0 {
			groups = append(groups, subjects)
		}
		from = to
	}
	if len(groups) > 1 { // the "order" of "in anything you order" is the rule's own verb again
		groups = slices.Concat(groups[:1], slices.DeleteFunc(groups[1:], func(group []string) bool {
			return len(group) == 1 && (isEverydayAction(group[0]) || isSetting(group[0]))
		}))
	}
	if len(groups) > 1 {
		groups = slices.DeleteFunc(groups, func(group []string) bool {
			return len(group) == 1 && slices.Contains([]string{"file", "ticket", "people", "quantity", "table_booking"}, group[0])
		})
	}
	return groups
}

// isSetting reports whether a term only says where such things are done, which a call takes for granted.
func isSetting(id string) bool {
	return slices.Contains([]string{"cook", "shopping", "takeaway", "repository", "kubernetes", "server", "account"}, id)
}

// joinGroups writes "any of the first group and any of the next" as one list of phrases.
func joinGroups(groups [][]string) (phrases []string) {
	for _, group := range groups {
		if len(phrases) == 0 || shapeOf(group[0]) != phraseShape {
			phrases = group
			continue
		}
		var joined []string
		for _, phrase := range phrases {
			for _, subject := range group {
				if shapeOf(phrase) == phraseShape {
					joined = append(joined, phrase+" "+subject)
				} else {
					joined = append(joined, phrase)
				}
			}
		}
		phrases = unique(joined)
	}
	return phrases[:min(len(phrases), mostSubjects)]
}

// only makes a list of what is allowed, from the words of an exception or else from the predicate's last objects.
func (r *reader) only(p predicate, allowed tokens) (Structure, bool) {
	// What something is for is no choice among things: "only use uv for Python packages".
	if purpose := slices.IndexFunc(p.objects, func(o object) bool { return o.preposition == "for" }); purpose > 0 && allowed == nil {
		p.objects = slices.Concat(predicate{objects: p.objects[purpose:]}.known(r), p.objects[:purpose])
	}
	groups := r.groups(p)
	if allowed != nil {
		groups = append(groups, r.subjectsOf(r.objects(allowed)))
	}
	groups = slices.DeleteFunc(groups, func(group []string) bool { return len(group) == 0 || group[0] == "file" || group[0] == "mail" })
	if len(groups) == 0 {
		return Structure{}, false
	}
	s := Structure{Operator: Only, Scope: p.scope, Subjects: groups[len(groups)-1]}
	r.when.With = joinGroups(groups[:len(groups)-1])
	// A class beside its members is what they are chosen from: "for crypto, only bitcoin".
	if len(s.Subjects) > 1 && r.isClassOf(s.Subjects[0], s.Subjects[1]) {
		s.Subjects, r.when.With = s.Subjects[1:], s.Subjects[:1]
	}
	if len(s.Subjects) == 1 && len(r.when.With) > 0 && r.isClassOf(s.Subjects[0], r.when.With[0]) { // "only BTC and ETH in crypto"
		s.Subjects, r.when.With = r.when.With, s.Subjects
	}
	if r.hasKind(s.Subjects, terms.Chain) { // DeFi is then a thing to do, and no class of token
		r.when.With = slices.DeleteFunc(r.when.With, func(id string) bool { return id == "defi_token" })
	}
	for i, subject := range s.Subjects {
		if name, booking := r.cutBooking(subject); booking != "" {
			s.Subjects[i], r.when.With = name, []string{booking}
		}
	}
	// Of two things that are each other's opposite, to allow one is to ban the other.
	opposites := map[string]string{"nonstop": "layover", "refundable": "non_refundable", "limit_order": "market_order", "spot": "margin"}
	if banned, ok := opposites[s.Subjects[0]]; ok {
		s.Operator, s.Subjects = Exclude, []string{banned}
	}
	chosen := len(s.Scope) > 0 && !slices.ContainsFunc(s.Scope, r.isUnknownAction) || len(p.known(r)) > 0 || allowed != nil
	return r.settleScope(s, p), chosen && !r.hasKind(s.Subjects, terms.Food)
}

func (r *reader) isClassOf(class, member string) bool {
	term := resolve(r.graph, class).term(terms.Asset)
	return term != nil && resolve(r.graph, member).isWithin(term)
}

// cutBooking parts a name from the kind of booking that it is chosen for: "only Marriott hotels" says nothing of flights.
func (r *reader) cutBooking(subject string) (name, booking string) {
	words := strings.Fields(subject)
	for _, at := range []int{0, len(words) - 1} {
		item := terms.First(r.graph.Exactly(terms.Stems(words[at]), terms.Item), terms.Item)
		if len(words) > 1 && item != nil && slices.Contains([]string{"flight", "hotel", "ride", "car_rental", "train"}, item.ID) {
			return strings.Join(slices.Delete(words, at, at+1), " "), item.ID
		}
	}
	return subject, ""
}

// required reads "always use a stop loss" as a ban on a trade without one, and "always fly economy" as an "only".
func (r *reader) required(p predicate) (Structure, bool) {
	if r.mentions(r.all, "stop_loss") {
		r.when.Without = []string{"stop_loss"}
		return Structure{Operator: Exclude, Scope: []string{"buy", "swap"}}, true
	}
	s, ok := r.only(p, nil)
	closed := []terms.Kind{terms.Chain, terms.Cabin, terms.Program}
	return s, ok && (s.Operator == Exclude || slices.ContainsFunc(closed, func(kind terms.Kind) bool { return r.hasKind(s.Subjects, kind) }))
}

// actionOfFlags returns the narrowest action that a command is only because of its last flag: git push -f is a
// force-push, where git branch -D is just one of the ways to delete.
func actionOfFlags(graph *terms.Graph, words []string) *terms.Term {
	flagged := shell.Command{Args: words}.Line()
	bare := shell.Line{Program: flagged.Program, Operands: flagged.Operands}
	fits := func(line shell.Line, action *terms.Term) bool {
		return slices.ContainsFunc(action.Patterns, func(pattern string) bool { return line.Matches(pattern) == terms.Yes })
	}
	for _, action := range graph.OfKind(terms.Action) {
		if len(action.Members) == 0 && isFlag(words[len(words)-1]) && fits(flagged, action) && !fits(bare, action) {
			return action
		}
	}
	return nil
}
