// Package act reads a tool call as the things that it would do. It knows no rule: it says what the call shows, and
// marks as Maybe what the call leaves open.
package act

import (
	"slices"
	"strings"
	"time"

	"parley/engine/fault"
	"parley/engine/guard/shell"
	"parley/engine/guard/terms"
)

// The kinds of name that the vocabulary has no section for.
const (
	Address terms.Kind = "address"
	Vendor  terms.Kind = "vendor"
)

// mostReadings bounds the work on a batch, each of whose items is read with the arguments that they share.
const mostReadings = 50_000

const shortestTrace = 4

// Act is one thing that a call does: an order of a batch, one side of a swap, a command of a script.
type Act struct {
	Actions, Things terms.Set
	// Names are the assets, chains, files, people and so on that it names, each apart from the others.
	Names []Name
	// Words are the stems of the tool's name and of the values, Prose those of its free text, and Options those of the
	// names of the arguments that are set.
	Words, Prose, Options map[string]bool
	// Denied are the stems of what it says that it is not: a switch that is off, "non-smoking".
	Denied map[string]bool
	// Mentions are the handles in its free text, such as @channel.
	Mentions map[string]bool
	// Traces are the beginnings of the words in its addresses, where a name runs into others: acme in acmecorp.com.
	Traces map[string]bool
	// Line is set for a shell command.
	Line *shell.Line

	// Look says that it changes nothing, and Exit that it sells, cancels or removes what it names.
	Look, Exit bool
	// Note says that it only writes something down, as a watchlist or a reminder does.
	Note bool
	// Vague says that the tool's action is unknown, and Opaque that a command or one of its files is.
	Vague, Opaque bool
	// Payment says that it is the other side of an order or a swap, whose amounts belong to the first.
	Payment bool
	// Certainty is Maybe for an act that may not happen at all.
	Certainty terms.Truth
	Time      Time

	graph *terms.Graph
	// paidIn holds the assets that a trade is priced in.
	paidIn []string
	// sided says that an argument gives a side, and closes that it is the end of a position.
	sided, closes bool
	fields        []field
}

// Name is one thing that an act names, with the classes that it is in or may be in.
type Name struct {
	Kind   terms.Kind
	Text   string
	Things terms.Set
}

// Read returns the acts of a call to tool with the JSON input, made at now.
func Read(graph *terms.Graph, tool string, input []byte, now time.Time) ([]*Act, error) {
	flat, err := flatten(input)
	if err != nil {
		return nil, err
	}
	r := reader{graph: graph, tool: tool, now: now}
	groups := flat.groups(func(f field) bool {
		return f.is("command", "sql", "verb") || f.is("asset") && !f.is("currency") || f.is("start") && !f.under("legs")
	})
	if len(groups)*len(groups[len(groups)-1]) > mostReadings {
		return nil, fault.Invalidf("the call has too many items to check; split it")
	}
	var acts []*Act
	for _, fields := range groups {
		acts = append(acts, r.group(fields)...)
	}
	return acts, nil
}

type reader struct {
	graph *terms.Graph
	tool  string
	now   time.Time
}

func (r reader) blank() *Act {
	return &Act{
		Actions: terms.Set{}, Things: terms.Set{}, Words: map[string]bool{}, Prose: map[string]bool{}, Options: map[string]bool{},
		Denied: map[string]bool{}, Mentions: map[string]bool{}, Traces: map[string]bool{},
		Certainty: terms.Yes, Time: timeOf(r.now), graph: r.graph,
	}
}

func (r reader) group(fields []field) []*Act {
	if acts, isShell := r.shell(fields); isShell {
		return acts
	}
	a := r.blank()
	a.fields = fields
	a.readName(r.tool)
	a.readInstruction()
	if acts := r.sqlFields(a); acts != nil {
		return acts
	}
	a.readValues()
	a.readTime(r.now)
	a.readTravel()
	a.readFood(r.tool)
	a.leaveOpen()
	return append(a.readTrade(r.tool), r.code(fields)...)
}

// Does reports whether the act surely is one of the actions.
func (a *Act) Does(ids ...string) bool { return a.holds(a.Actions, terms.Action, ids) }

// Has reports whether the act surely involves one of the things.
func (a *Act) Has(kind terms.Kind, ids ...string) bool { return a.holds(a.Things, kind, ids) }

func (a *Act) holds(set terms.Set, kind terms.Kind, ids []string) bool {
	return slices.ContainsFunc(ids, func(id string) bool { return set[a.graph.Get(kind, id)] == terms.Yes })
}

// InMarket reports whether the act may deal in assets. An order that names nothing else may.
func (a *Act) InMarket() bool {
	return len(a.Named(terms.Asset)) > 0 || a.sided || a.Does("swap", "short") || !a.shops()
}

func (a *Act) shops() bool {
	_, goods := a.first(func(f field) bool { return f.under("food", "place", "goods") })
	return goods || a.Does("book") || a.Things.HasKind(terms.Food) || a.Has(terms.Item, "shopping")
}

// OnlyProse reports whether all that the call says is free text, which may then name what it acts on.
func (a *Act) OnlyProse() bool {
	_, says := a.first(func(f field) bool { return !f.is("prose") })
	return !says && a.Does("spend")
}

// IsTitled reports whether the act is on a meeting whose title says what it is.
func (a *Act) IsTitled() bool {
	_, titled := a.first(func(f field) bool { return f.is("description") })
	return titled && a.Exit && a.Has(terms.Item, "meeting")
}

// ShowsItsObject reports whether the vocabulary knows what the act is done to.
func (a *Act) ShowsItsObject() bool {
	return a.Things.HasKind(terms.Food) || a.Things.HasKind(terms.Asset) || a.Has(terms.Item, "goods", "file", "meeting")
}

// Named returns the names of a kind.
func (a *Act) Named(kind terms.Kind) []Name {
	return slices.DeleteFunc(slices.Clone(a.Names), func(name Name) bool { return name.Kind != kind })
}

func (a *Act) do(truth terms.Truth, ids ...string) {
	for _, id := range ids {
		a.Actions.Add(a.graph.Get(terms.Action, id), truth)
	}
}

func (a *Act) involve(truth terms.Truth, kind terms.Kind, id string) {
	a.Things.Add(a.graph.Get(kind, id), truth)
}

// name records something that the act names, which is the given terms.
func (a *Act) name(kind terms.Kind, written string, is []*terms.Term) {
	a.add(nameOf(kind, written, is))
}

func nameOf(kind terms.Kind, written string, is []*terms.Term) Name {
	things := terms.Set{}
	things.AddAll(is, terms.Yes)
	return Name{Kind: kind, Text: written, Things: things}
}

func (a *Act) add(name Name) {
	a.Names = append(a.Names, name)
	if (name.Kind == Address || name.Kind == Vendor) && len(name.Text) <= longestName {
		for _, stem := range terms.Stems(name.Text) {
			for end := shortestTrace; end < len(stem); end++ {
				a.Traces[stem[:end]] = true
			}
		}
	}
	a.Things.Merge(name.Things, terms.Yes)
}

// hear takes in the words of a name or a value.
func (a *Act) hear(stems []string) {
	note(a.Words, stems)
	for _, match := range a.graph.All(stems, terms.Item, terms.Venue, terms.Role, terms.Environment) {
		for _, term := range match.Terms {
			if term.Kind == terms.Environment {
				a.name(term.Kind, term.ID, []*terms.Term{term})
			} else {
				a.Things.Add(term, terms.Yes)
			}
		}
	}
}

func note(set map[string]bool, stems []string) {
	for _, stem := range stems {
		set[stem] = true
	}
}

// leaveOpen marks as Maybe what an act of its sort must have and this one does not name.
func (a *Act) leaveOpen() {
	unknownCommand := a.Opaque && a.Vague && a.Line != nil
	open := func(kind terms.Kind, when bool) {
		if when && len(a.Named(kind)) == 0 {
			a.Things.AddAll(a.graph.OfKind(kind), terms.Maybe)
		}
	}
	open(terms.Environment, unknownCommand || a.Does("deploy", "migrate") || a.Has(terms.Item, "database", "infrastructure"))
	open(terms.Cabin, a.Has(terms.Item, "flight"))
	open(terms.Role, a.Does("send", "share", "transfer") && !a.Things.HasKind(terms.Role))
	open(terms.Branch, unknownCommand || a.Does("push", "commit", "merge", "rebase", "hard_reset") &&
		(a.Line == nil || !slices.Contains(a.Line.Operands, "add")))
	if a.Does("bet") {
		a.involve(terms.Yes, terms.Item, "gambling")
	}
	if a.Does("push") {
		a.involve(terms.Yes, terms.Item, "branch")
	}
}

// first returns the first field that fits.
func (a *Act) first(fits func(field) bool) (field, bool) {
	if at := slices.IndexFunc(a.fields, fits); at >= 0 {
		return a.fields[at], true
	}
	return field{}, false
}

// option reports whether an argument with these words in its name is set.
func (a *Act) option(words string) bool {
	return !slices.ContainsFunc(terms.Stems(words), func(stem string) bool { return !a.Options[stem] })
}

func isBoolean(value string) bool {
	return strings.EqualFold(value, "true") || strings.EqualFold(value, "false")
}
