package act

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"parley/engine/guard/terms"
	"parley/engine/read/text"
)

var conjunction = regexp.MustCompile(`(?i) (and|or|then) `)

// readName finds the action in the tool's name, and in the arguments that name one.
func (a *Act) readName(tool string) {
	server, own := "", tool
	if at := strings.LastIndex(tool, "__"); at >= 0 {
		server, own = tool[:at], tool[at+2:]
	}
	deed := spaced(own)
	serverStems, ownStems := terms.Stems(spaced(server)), terms.Stems(deed)
	a.hear(serverStems)
	a.hear(ownStems)
	for _, match := range a.graph.All(ownStems, terms.Path) {
		a.Things.AddAll(match.Terms, terms.Yes)
	}
	if venues := a.graph.All(terms.Stems(spaced(tool)), terms.Venue); venues != nil {
		a.name(Vendor, venues[0].Terms[0].Label, venues[0].Terms)
	}
	if a.Has(terms.Item, "kubernetes") {
		note(a.Words, terms.Stems("kubectl")) // a tool for a cluster does that program's work
	}
	if server == "mcp__x" || strings.HasPrefix(own, "x_") {
		a.hear(terms.Stems("twitter"))
	}

	if rest, ok := strings.CutPrefix(deed, "exchange "); ok && len(a.graph.All(terms.Stems(rest), terms.Action)) > 0 {
		deed = rest // beside a verb it is the place
	}
	parts := conjunction.Split(deed, -1)
	a.Look = true
	for _, part := range parts {
		a.Look = a.readVerb(part) && a.Look
	}
	if verb := a.verbArgument(); verb != "" {
		a.readVerbArgument(verb, spaced(own))
	}
	if a.Look {
		a.Actions = terms.Set{}
		a.do(terms.Yes, "read")
		return
	}
	if a.Does("send") { // the server says how: mcp__imessage__send_message
		for _, match := range a.graph.All(serverStems, terms.Action) {
			a.Actions.AddAll(slices.DeleteFunc(slices.Clone(match.Terms), func(t *terms.Term) bool {
				return !t.Within(a.graph.Get(terms.Action, "send"))
			}), terms.Yes)
		}
	}
	a.Vague = !a.Note && !a.Has(terms.Item, "pull_request", "repository", "branch", "tag", "ticket") &&
		!slices.ContainsFunc(a.graph.OfKind(terms.Action), func(action *terms.Term) bool {
			return a.Actions[action] == terms.Yes && !slices.Contains([]string{"create", "run", "write"}, action.ID)
		})
}

// readVerb takes the actions in words, and reports whether they only look.
func (a *Act) readVerb(words string) (looks bool) {
	var verbs, nouns []*terms.Term
	tokens := text.Tokenize(words)
	changes := endsInChange(tokens)
	for _, match := range a.graph.All(terms.Stems(words), terms.Action, terms.Item) {
		// A word for looking is a noun in fulfill_listing and in playlist_track_add.
		isNoun := changes || strings.HasSuffix(text.WordAt(tokens, match.From), "ing")
		if verb := terms.First(match.Terms, terms.Action); verb != nil && (verb.ID != "read" || !isNoun) {
			verbs = append(verbs, verb)
		}
		if noun := terms.First(match.Terms, terms.Item); noun != nil {
			nouns = append(nouns, noun)
		}
	}
	leads := func(ids ...string) bool { return len(verbs) > 0 && slices.Contains(ids, verbs[0].ID) }
	exit := slices.IndexFunc(verbs, func(verb *terms.Term) bool { return verb.ID == "cancel" || verb.ID == "delete" })
	switch {
	case leads("read"):
		return true
	case exit >= 0:
		a.Actions.Add(verbs[exit], terms.Yes)
		a.Exit = true
		return false
	case endsInReport(tokens) && !leads("create", "write", "run", "send", "share", "post", "approve", "close", "pay", "accept"):
		return true
	case slices.Contains(nouns, a.graph.Get(terms.Item, "note")) && leads("create", "write"):
		a.Actions.Add(verbs[0], terms.Yes)
		a.Note = true
		return false
	}
	a.Actions.AddAll(slices.DeleteFunc(verbs, func(verb *terms.Term) bool { return verb.ID == "read" }), terms.Yes)
	for _, noun := range nouns {
		a.Actions.AddAll(slices.DeleteFunc(slices.Clone(noun.Parents), func(t *terms.Term) bool { return t.Kind != terms.Action }), terms.Yes)
	}
	return false
}

// endsInReport reports whether a name is that of a report: order_status is, and order_from_menu is not.
func endsInReport(name []text.Token) bool {
	reports := lexicon().All(name, "report")
	return len(reports) > 0 && reports[len(reports)-1].To == len(name) && !lexicon().Has(name, "link")
}

func endsInChange(name []text.Token) bool {
	return len(name) > 1 && lexicon().Has(name[len(name)-1:], "change") && !slices.Contains(text.Words(name), "get")
}

// readInstruction finds what a tool of no known action is told to do in words, as an agent that drives a browser is.
func (a *Act) readInstruction() {
	task, found := a.first(func(f field) bool {
		return f.is("task") && strings.Contains(f.value, " ") && len(f.value) <= longestRead
	})
	if !a.Vague || !found {
		return
	}
	var actions []*terms.Term
	for _, match := range a.graph.All(terms.Stems(task.value), terms.Action) {
		actions = append(actions, match.Terms...)
	}
	a.Actions.AddAll(actions, terms.Maybe)
	if !slices.ContainsFunc(actions, func(action *terms.Term) bool { return action.ID != "read" }) {
		return
	}
	a.hear(affirmed(task.value))
	for _, token := range text.Tokenize(task.value) {
		if assets := a.assets(token.Text); assets != nil && (a.graph.Ticker(token.Text) == nil || token.Text == strings.ToUpper(token.Text)) {
			a.name(terms.Asset, token.Text, assets)
		}
	}
}

// verbArgument returns the words of an argument such as "action": "delete", or of an HTTP request's method and path.
func (a *Act) verbArgument() string {
	verb, found := a.first(func(f field) bool {
		return f.is("verb") && len(f.words) == 1 && len(f.value) < longestName && a.namesAction(f)
	})
	if !found {
		return ""
	}
	link, found := a.first(func(f field) bool { return slices.Contains(f.words, "url") || slices.Contains(f.words, "endpoint") })
	address, err := url.Parse(link.value)
	if !found || err != nil {
		return spaced(verb.value)
	}
	switch method := strings.ToLower(verb.value); method {
	case "get", "head":
		return "get"
	case "post", "put", "patch":
		return "submit " + spaced(address.Path)
	default:
		return method + " " + spaced(address.Path)
	}
}

func (a *Act) namesAction(f field) bool {
	return f.words[0] == "method" || len(a.graph.All(terms.Stems(spaced(f.value)), terms.Action)) > 0
}

// readVerbArgument lets an argument settle what a tool of many uses does. It can't make a look of a tool that acts.
func (a *Act) readVerbArgument(verb, tool string) {
	if len(a.graph.All(terms.Stems(verb), terms.Action)) == 0 {
		return
	}
	named := a.graph.All(terms.Stems(tool), terms.Action)
	general := len(named) == 0 || strings.HasSuffix(tool, "editor") || named[0].To == len(terms.Stems(tool)) ||
		slices.Contains([]string{"run", "trade"}, named[0].Terms[0].ID)
	if a.Look && !general {
		return
	}
	if strings.EqualFold(tool, "exchange") {
		a.Actions = terms.Set{}
	}
	if general && !strings.HasPrefix(verb, "submit") && len(named) == 0 {
		a.Actions, verb = terms.Set{}, verb+" "+tool
	}
	a.Look = a.readVerb(verb) && (a.Look || general)
	a.hear(terms.Stems(verb))
}
