package cli

import (
	"context"
	"io"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"parley/engine/fault"
	"parley/engine/phrase"
	"parley/engine/prefs"
	"parley/engine/read/mine"
	"parley/repl"
)

func (a *app) preferencesCommand() *cobra.Command {
	list := a.listPreferencesCommand()
	command := &cobra.Command{
		Use: "preferences", Aliases: []string{"prefs"}, Short: "List and curate what has been learned",
		Long: `List and curate what has been learned.

An ID is any unique prefix of one, with or without pref_. With no ID, a command
acts on the preference just mentioned. --json prints {"ok": true, "data": …}, or
{"ok": false, "error": {"code", "message"}}.`,
		Example: "  parley preferences list --state proposed\n  parley preferences approve 7c1e",
		Args:    noSuchSubcommand, RunE: list.RunE,
	}
	command.Flags().AddFlagSet(list.Flags())
	command.AddCommand(list, a.importPreferencesCommand(), a.exportPreferencesCommand(), a.pauseCommand(),
		a.wordingCommand("add TEXT", 1, "Add a preference that is active at once", `"Never force-push"`),
		a.wordingCommand("edit ID TEXT", 2, "Replace a preference with a reworded one", `7c1e "Never go above 3x leverage"`),
		a.slashCommand("show [ID…]", "Show the quote, the history and the effect", "7c1e"),
		a.slashCommand("approve [ID…]", "Make proposals active", "7c1e 09ab"),
		a.slashCommand("reject [ID…]", "Turn preferences down for good", "7c1e"),
		a.slashCommand("deprecate [ID…]", "Retire active preferences", "7c1e"),
		a.slashCommand("undo [ID…]", "Take back a constraint that became active by itself", "7c1e"),
		a.slashCommand("restore [ID…]", "Bring back deprecated preferences", "7c1e"),
		a.slashCommand("resume [ID…]", "End a pause early", "7c1e"),
		a.slashCommand("forget [ID…]", "Erase preferences, and their words wherever they are kept", "7c1e --yes"),
	)
	return command
}

// slashCommand returns a subcommand that hands its arguments to the slash command of the same name.
func (a *app) slashCommand(use, short, example string) *cobra.Command {
	name, _, _ := strings.Cut(use, " ")
	return &cobra.Command{
		Use: use, Short: short, Example: "  parley preferences " + name + " " + example,
		RunE: func(cmd *cobra.Command, args []string) error { return a.relay(cmd, args...) },
	}
}

func (a *app) wordingCommand(use string, leastArgs int, short, example string) *cobra.Command {
	command := a.slashCommand(use, short, example)
	kind := command.Flags().String("kind", "", choices(mine.Kinds())+" (default from the text)")
	dimension := command.Flags().String("dimension", "", choices(mine.Dimensions())+" (default from the text)")
	command.Args = argsBetween(leastArgs, math.MaxInt)
	command.RunE = func(cmd *cobra.Command, args []string) error {
		id, text := strings.Join(args[:leastArgs-1], ""), strings.Join(args[leastArgs-1:], " ")
		if id != "" {
			id = "pref_" + strings.TrimPrefix(id, "pref_") // so that it is never taken for the start of the text
		}
		return a.relay(cmd, id, "--kind="+*kind, "--dimension="+*dimension, text)
	}
	return command
}

// choices lists the values of a flag.
func choices[Name ~string](names []Name) string {
	words := make([]string, len(names))
	for i, name := range names {
		words[i] = string(name)
	}
	return phrase.Or(words)
}

func (a *app) pauseCommand() *cobra.Command {
	command := a.slashCommand("pause [ID…] until DATE", "Suspend preferences for a while", "7c1e until 2027-03-09")
	command.Example += "\n  parley preferences pause 7c1e for 3 days"
	until := command.Flags().String("until", "", "when the pause ends, in place of the words")
	command.RunE = func(cmd *cobra.Command, args []string) error {
		if *until != "" {
			args = append(args, "until", *until)
		}
		return a.relay(cmd, args...)
	}
	return command
}

func (a *app) listPreferencesCommand() *cobra.Command {
	var filter prefs.Filter
	command := &cobra.Command{
		Use: "list", Short: "List preferences, the latest first", Args: exactArgs(0),
		Example: "  parley preferences list --state active --kind hard_constraint --json\n  parley preferences list --search leverage",
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.enveloped(a.listPreferences(cmd.Context(), filter))
		},
	}
	flags := command.Flags()
	flags.StringVar((*string)(&filter.State), "state", "", choices(prefs.States())+" (default all but rejected)")
	flags.StringVar((*string)(&filter.Kind), "kind", "", choices(mine.Kinds()))
	flags.StringVar((*string)(&filter.Dimension), "dimension", "", choices(mine.Dimensions()))
	flags.StringVar(&filter.Search, "search", "", "keep those that have all of these `WORDS`")
	flags.IntVar(&filter.Limit, "limit", prefs.DefaultLimit, "the most to list")
	flags.IntVar(&filter.Offset, "offset", 0, "how many to skip")
	return command
}

func (a *app) listPreferences(ctx context.Context, filter prefs.Filter) error {
	if filter.Limit == 0 {
		filter.Limit = -1 // to the engine 0 is the default, which here has been filled in already
	}
	started, err := a.engine(ctx)
	if err != nil {
		return err
	}
	page, err := started.Prefs.List(ctx, a.actor(), filter)
	if err != nil {
		return err
	}
	return a.printEvents(page, repl.PreferencesListed{Page: page, Filter: filter, Now: started.Env.Now()})
}

func (a *app) importPreferencesCommand() *cobra.Command {
	return &cobra.Command{
		Use: "import FILE", Short: "Add the preferences of an exported JSON file, all of them or none", Args: exactArgs(1),
		Example: "  parley preferences import preferences.json\n  parley preferences export | parley --user ana preferences import -",
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.enveloped(a.importPreferences(cmd.Context(), args[0]))
		},
	}
}

func (a *app) importPreferences(ctx context.Context, name string) error {
	file, err := a.open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	started, err := a.engine(ctx)
	if err != nil {
		return err
	}
	imported, err := started.Prefs.Import(ctx, a.actor(), file)
	if err != nil {
		return err
	}
	return a.printEvents(imported, repl.PreferencesImported{Imported: imported})
}

func (a *app) exportPreferencesCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "export [FILE]", Short: "Write every preference as JSON, or the active ones as Markdown", Args: argsBetween(0, 1),
		Example: "  parley preferences export > preferences.json\n  parley preferences export AGENTS.md",
	}
	format := command.Flags().String("format", "", "json or markdown (default by the file's ending, or else json)")
	command.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case *format != "" && *format != "json" && *format != "markdown" && *format != "md":
			return a.enveloped(fault.Invalidf("--format must be json or markdown, not %q", *format))
		case len(args) == 0 || args[0] == "-":
			return a.enveloped(a.printExport(cmd.Context(), *format))
		case *format != "":
			return a.relay(cmd, "--format", *format, args[0])
		}
		return a.relay(cmd, args[0])
	}
	return command
}

func (a *app) printExport(ctx context.Context, format string) error {
	started, err := a.engine(ctx)
	if err != nil {
		return err
	}
	if format == "" || format == "json" {
		archive, err := started.Prefs.Export(ctx, a.actor())
		switch {
		case err != nil:
			return err
		case a.flags.json:
			return a.printEvents(archive)
		}
		return archive.Encode(a.parts.Stdout)
	}
	block, err := started.Prefs.Markdown(ctx, a.actor(), "")
	switch {
	case err != nil:
		return err
	case a.flags.json:
		return a.printEvents(block)
	}
	_, err = io.WriteString(a.parts.Stdout, block)
	return err
}
