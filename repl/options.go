package repl

import (
	"context"
	"slices"
	"strings"

	"parley/engine/draft"
	"parley/engine/explain"
	"parley/engine/fault"
	"parley/engine/options"
	"parley/engine/phrase"
	"parley/engine/problem"
)

func optionsCommand() command {
	return command{
		name: "options", summary: "put options on the table: load, add, paste, grid, assign, split, …", run: (*REPL).listOptions,
		subcommands: []command{
			{
				name: "load", args: "FILE", summary: "replace the options with a CSV, TSV, XLSX or Markdown table",
				run: (*REPL).loadOptions, complete: (*REPL).completePath,
			},
			{
				name: "read-as", args: "HINTS", summary: "read the last table again, correcting a type or a date order",
				example: "/options read-as zip as text, day-first", run: (*REPL).rereadOptions,
			},
			{
				name: "add", args: "NAME: FACTS", summary: "add an option, and any columns that it needs",
				example: "/options add Lotus: thai, $28, 12 min walk",
				run: making(func(r *REPL, current *problem.Table, words string) (options.Result, error) {
					return options.Add(current, words, r.zone())
				}),
			},
			{name: "paste", args: "[TEXT]", summary: "add options from a pasted table, list or menu", run: (*REPL).pasteOptions},
			{
				name: "grid", args: "TERMS", summary: "make time slots, or every combination of a deal's terms",
				example: "/options grid mon-fri 9-17 every 30m for 1h",
				run: making(func(r *REPL, current *problem.Table, words string) (options.Result, error) {
					return options.Grid(current, words, r.engine.Env.Now(), r.zone())
				}),
			},
			{
				name: "assign", args: "THINGS to NAMES", summary: "make every way to share things out",
				example: "/options assign dishes 3h, bins 1h to Kai, Rosa",
				run: making(func(_ *REPL, current *problem.Table, words string) (options.Result, error) {
					return options.Assign(current, words)
				}),
			},
			{
				name: "split", args: "TOTAL among NAMES by STEP", summary: "make every division of a total",
				example: "/options split $2400 among Kai, Rosa, Tom by $50",
				run: making(func(_ *REPL, current *problem.Table, words string) (options.Result, error) {
					return options.Split(current, words)
				}),
			},
			{name: "search", args: "QUERY", summary: "find options on the web, with a model that can search", run: (*REPL).searchOptions},
			{
				name: "list", args: "[WORDS]", summary: "list the options, or those with a verdict or name",
				example: "/options list kept", run: (*REPL).listOptions,
			},
			{name: "columns", summary: "show each column with its type", run: (*REPL).listColumns},
			{
				name: "remove", args: "OPTION, … | all", summary: "take options off the table",
				run: (*REPL).removeOptions, complete: (*REPL).completeOption,
			},
			{
				name: "outside", args: "OPTION | none", summary: "name the option that stands for no deal; nobody accepts worse",
				run: (*REPL).setOutside, complete: (*REPL).completeOption,
			},
		},
	}
}

// zone is where times that name no zone are placed: the machine's own, by name if it has one.
func (r *REPL) zone() string {
	now := r.engine.Env.Now()
	if _, err := problem.LoadZone(now.Location().String()); err == nil {
		return now.Location().String()
	}
	if _, offset := now.Zone(); offset == 0 {
		return "UTC"
	}
	return now.Format("-07:00")
}

// making returns a command that makes options from words.
func making(maker func(r *REPL, current *problem.Table, words string) (options.Result, error)) func(*REPL, context.Context, string) error {
	return func(r *REPL, ctx context.Context, words string) error {
		return r.changeOptions(ctx, false, func(current *problem.Table) (OptionsChanged, error) {
			made, err := maker(r, current, words)
			return OptionsChanged{Table: made.Table, Touched: slices.Concat(made.Added, made.Updated), Columns: made.Columns, Notes: made.Notes}, err
		})
	}
}

func (r *REPL) changeOptions(ctx context.Context, afresh bool, change func(*problem.Table) (OptionsChanged, error)) error {
	var changed OptionsChanged
	board, err := r.changing(ctx, func() error {
		err := r.desk().changeOptions(ctx, afresh, func(current *problem.Table) (_ *problem.Table, err error) {
			changed, err = change(current)
			if afresh && len(current.Options) > 0 {
				note := "These replace the " + phrase.Count(len(current.Options), "option") + " from before"
				if r.Seat().Session == "" {
					note += "; /undo brings those back"
				}
				changed.Notes = append(changed.Notes, note)
			}
			return changed.Table, err
		})
		if err == nil {
			r.send(ctx, changed)
		}
		return err
	})
	if err != nil {
		return err
	}
	r.stand(ctx, board)
	if afresh || len(changed.Columns) > 0 {
		return r.suggestOwnSide(ctx)
	}
	return nil
}

// withOptions returns the board, or says how to get options onto it.
func (r *REPL) withOptions(ctx context.Context) (Board, error) {
	board, err := r.board(ctx)
	if err == nil && board.View.Len() == 0 {
		err = fault.New(fault.Conflict, "there are no options yet; add one with /options add Lotus: thai, $28, or /options load FILE")
	}
	return board, err
}

func (r *REPL) listOptions(ctx context.Context, words string) error {
	board, err := r.withOptions(ctx)
	if err == nil {
		r.send(ctx, OptionsListed{View: board.View, Options: Matching(board.View, board.View.Ranked(), words)})
	}
	return err
}

// Matching returns the options that have each of the words in their name or verdict. The pick is a kept option too.
func Matching(view *explain.View, options []int, words string) []int {
	wanted := strings.Fields(strings.ToLower(words))
	return slices.DeleteFunc(slices.Clone(options), func(option int) bool {
		verdict := view.Verdict(option).Word()
		if view.Verdict(option) == explain.Picked {
			verdict += " " + explain.Kept.Word()
		}
		return slices.ContainsFunc(wanted, func(word string) bool {
			return !strings.Contains(verdict, word) && !strings.Contains(strings.ToLower(view.Name(option)), word)
		})
	})
}

func (r *REPL) listColumns(ctx context.Context, _ string) error {
	board, err := r.withOptions(ctx)
	if err == nil {
		r.send(ctx, OptionsChanged{Table: board.Table, Loaded: true})
	}
	return err
}

func (r *REPL) removeOptions(ctx context.Context, names string) error {
	board, err := r.withOptions(ctx)
	if err != nil {
		return err
	}
	if strings.EqualFold(names, "all") {
		return r.changeOptions(ctx, false, func(current *problem.Table) (OptionsChanged, error) {
			return OptionsChanged{Table: problem.NewTable(), Removed: len(current.Options)}, nil
		})
	}
	gone, err := namedOptions(board.View, names)
	if err != nil {
		return err
	}
	return r.changeOptions(ctx, false, func(current *problem.Table) (OptionsChanged, error) {
		left := current.Filter(func(option int) bool { return !gone[current.Options[option].ID] })
		return OptionsChanged{Table: left, Removed: len(current.Options) - len(left.Options)}, nil
	})
}

// namedOptions returns the ids of the options in a list. Commas part it only if the whole is not one option's name.
func namedOptions(view *explain.View, names string) (map[string]bool, error) {
	if option, err := view.Find(names); err == nil {
		return map[string]bool{view.Option(option).ID: true}, nil
	}
	ids := map[string]bool{}
	for name := range strings.SplitSeq(names, ",") {
		option, err := view.Find(strings.TrimSpace(name))
		if err != nil {
			return nil, err
		}
		ids[view.Option(option).ID] = true
	}
	return ids, nil
}

func (r *REPL) setOutside(ctx context.Context, name string) error {
	board, err := r.withOptions(ctx)
	if err != nil {
		return err
	}
	id := ""
	if !strings.EqualFold(name, "none") {
		option, err := board.View.Find(name)
		if err != nil {
			return err
		}
		id = board.View.Option(option).ID
	}
	board, err = r.declare(ctx, func(e *draft.Editor) error {
		e.Decision.OutsideOptionID = id
		return nil
	})
	if err == nil {
		r.send(ctx, Standing{Board: board})
	}
	return err
}

func (r *REPL) completeOption(ctx context.Context, typed string) []Completion {
	board, err := r.Seat().Board(ctx)
	if err != nil {
		return nil
	}
	var offers []Completion
	for _, option := range board.View.Ranked() {
		if name := board.View.Name(option); len(name) >= len(typed) && strings.EqualFold(name[:len(typed)], typed) {
			offers = append(offers, Completion{Text: name, Note: board.View.Verdict(option).String()})
		}
		if len(offers) == mostCompletions {
			break
		}
	}
	return offers
}
