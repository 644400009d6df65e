package repl

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"parley/engine/fault"
	"parley/engine/prefs"
	"parley/engine/read/mine"
)

// pageSize is how many rows /preferences lists at a time.
const pageSize = 30

func preferencesCommand() command {
	live, active := completeIDs(prefs.Proposed, prefs.Active), completeIDs(prefs.Active)
	all := completeIDs(prefs.States()...)
	return command{
		name: "preferences", aliases: []string{"prefs"}, summary: "list and curate what has been learned", run: (*REPL).listPreferences,
		subcommands: []command{
			{
				name: "list", args: "[STATE] [KIND] [DIMENSION] [WORDS] [--offset N]", summary: "list or search them",
				example: "/preferences list proposed", run: (*REPL).listPreferences, complete: completeFilter,
			},
			{name: "show", args: "[ID…]", summary: "the quote, the history and the effect", run: (*REPL).showPreferences, complete: all},
			{
				name: "add", args: "[--kind KIND] [--dimension DIMENSION] TEXT", summary: "add one that is active at once",
				example: "/preferences add Never force-push", run: (*REPL).addPreference,
			},
			{name: "edit", args: "[ID] [TEXT]", summary: "reword one", run: (*REPL).editPreference, complete: live},
			{
				name: "approve", args: "[ID…|all]", summary: "make a proposal active; with no id, here and below, the one just mentioned",
				run: (*REPL).approve, complete: completeIDs(prefs.Proposed),
			},
			{name: "reject", args: "[ID…|all]", summary: "turn one down for good", run: (*REPL).reject, complete: live},
			{name: "deprecate", args: "[ID…]", summary: "retire an active one", run: (*REPL).deprecate, complete: active},
			{name: "undo", args: "[ID…]", summary: "take back a constraint that became active by itself", run: (*REPL).undoRows, complete: active},
			{name: "restore", args: "[ID…]", summary: "bring back a deprecated one", run: (*REPL).restore, complete: completeIDs(prefs.Deprecated)},
			{
				name: "pause", args: "[ID…] until DATE", summary: "suspend one for a while",
				example: "/preferences pause 7c1e for 3 days", run: (*REPL).pause, complete: active,
			},
			{name: "resume", args: "[ID…]", summary: "end a pause early", run: (*REPL).endPause, complete: active},
			{name: "forget", args: "[ID…]", summary: "erase one, and its words wherever they are kept", run: (*REPL).forget, complete: all},
			{name: "import", args: "FILE", summary: "add those of an exported JSON file", run: (*REPL).importRows, complete: (*REPL).completePath},
			{
				name: "export", args: "[FILE]", summary: "write them all as JSON, or the active ones as a block in a .md file",
				example: "/preferences export AGENTS.md", run: (*REPL).exportRows, complete: (*REPL).completePath,
			},
		},
	}
}

func (r *REPL) listPreferences(ctx context.Context, args string) error {
	filter, err := parseFilter(args)
	if err != nil {
		return err
	}
	page, err := r.engine.Prefs.List(ctx, r.actor, filter)
	if err == nil {
		r.send(ctx, PreferencesListed{Page: page, Filter: filter, Now: r.engine.Env.Now()})
	}
	return err
}

// parseFilter takes a state, a kind and a dimension as bare words or as the shell's flags; other words are searched for.
func parseFilter(args string) (filter prefs.Filter, err error) {
	filter.Limit = pageSize
	for args != "" {
		var name, value string
		name, value, args = cutOption(args)
		switch word := strings.ToLower(value); {
		case name == "state" || name == "" && slices.Contains(prefs.States(), prefs.State(word)):
			filter.State = prefs.State(word)
		case name == "kind" || name == "" && slices.Contains(mine.Kinds(), mine.Kind(word)):
			filter.Kind = mine.Kind(word)
		case name == "dimension" || name == "" && slices.Contains(mine.Dimensions(), mine.Dimension(word)):
			filter.Dimension = mine.Dimension(word)
		case name == "" && word == "all":
			filter.WithRejected = true
		case name == "" || name == "search":
			filter.Search = strings.TrimSpace(filter.Search + " " + value)
		case name == "limit":
			filter.Limit, err = strconv.Atoi(value)
		case name == "offset":
			filter.Offset, err = strconv.Atoi(value)
		default:
			return filter, fault.Invalidf("list takes --state, --kind, --dimension, --search, --limit and --offset, not --%s", name)
		}
		if err != nil {
			return filter, fault.Invalidf("--%s needs a whole number", name)
		}
	}
	return filter, nil
}

// cutOption splits off "--name value" or "--name=value", or else one word, whose name is "".
func cutOption(args string) (name, value, rest string) {
	word, rest := cutWord(args)
	option, isOption := strings.CutPrefix(word, "--")
	if !isOption {
		return "", word, rest
	}
	name, value, joined := strings.Cut(option, "=")
	if !joined {
		value, rest = cutWord(rest)
	}
	return name, value, rest
}

func parseWording(args string) prefs.Wording {
	var wording prefs.Wording
	for {
		switch name, value, rest := cutOption(args); name {
		case "kind":
			wording.Kind, args = mine.Kind(value), rest
		case "dimension":
			wording.Dimension, args = mine.Dimension(value), rest
		default:
			wording.Text = args
			if inner := strings.Trim(args, `"`); args == `"`+inner+`"` && !strings.Contains(inner, `"`) {
				wording.Text = inner
			}
			return wording
		}
	}
}

func (r *REPL) showPreferences(ctx context.Context, args string) error {
	ids, err := r.namedRows(ctx, args, "")
	if err != nil {
		return err
	}
	details := make([]prefs.Detail, len(ids))
	for i, id := range ids {
		if details[i], err = r.engine.Prefs.Detail(ctx, r.actor, id); err != nil {
			return err
		}
	}
	r.send(ctx, PreferencesShown{Details: details})
	_ = r.engine.Prefs.Mention(ctx, r.actor, ids...) // looking must work where nothing can be saved
	return nil
}

func (r *REPL) addPreference(ctx context.Context, args string) error {
	outcome, err := r.engine.Prefs.Add(ctx, r.actor, parseWording(args))
	if err != nil {
		return err
	}
	return r.tellOutcomes(ctx, outcome)
}

func (r *REPL) editPreference(ctx context.Context, args string) error {
	id, text := cutWord(args)
	// "Be" and "add" are hex too, but a word with no digit that names no row is where the new text starts.
	_, err := r.engine.Prefs.Get(ctx, r.actor, id)
	if !strings.ContainsAny(id, "_0123456789") && (len(id) < 4 || err != nil) {
		id, text = "", args
	}
	ids, err := r.namedRows(ctx, id, prefs.WasEdited)
	if err != nil {
		return err
	}
	if text == "" {
		row, err := r.engine.Prefs.Get(ctx, r.actor, ids[0])
		if err == nil {
			r.send(ctx, Suggestion{Line: "/preferences edit " + prefs.ShortID(row.ID) + " " + row.Statement})
		}
		return err
	}
	outcome, err := r.engine.Prefs.Edit(ctx, r.actor, ids[0], parseWording(text))
	if err != nil {
		return err
	}
	return r.tellOutcomes(ctx, outcome)
}

func completeFilter(*REPL, context.Context, string) []Completion {
	var offers []Completion
	for _, state := range prefs.States() {
		offers = append(offers, Completion{Text: string(state)})
	}
	for _, kind := range mine.Kinds() {
		offers = append(offers, Completion{Text: string(kind)})
	}
	for _, dimension := range mine.Dimensions() {
		offers = append(offers, Completion{Text: string(dimension)})
	}
	return offers
}

// completeIDs offers, for the last word of the arguments, the rows in some states that no earlier word names.
func completeIDs(states ...prefs.State) func(*REPL, context.Context, string) []Completion {
	return func(r *REPL, ctx context.Context, args string) []Completion {
		split := strings.LastIndex(args, " ") + 1
		earlier, typed := args[:split], args[split:]
		filter := prefs.Filter{Limit: mostCompletions}
		if typed != "" {
			filter.Search = "pref_" + strings.TrimPrefix(typed, "pref_")
		}
		var offers []Completion
		for _, filter.State = range states {
			page, _ := r.engine.Prefs.List(ctx, r.actor, filter) // with nothing to offer, the command itself reports the fault
			for _, row := range page.Items {
				id := prefs.ShortID(row.ID)
				if strings.Contains(earlier, id) {
					continue
				}
				if !strings.HasPrefix(id, typed) {
					id = row.ID
				}
				offers = append(offers, Completion{Text: earlier + id, Note: row.Statement})
			}
		}
		return offers
	}
}
