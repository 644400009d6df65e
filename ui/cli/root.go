// Package cli is the command line. It translates flags and files into calls on the engine, and holds no rule of the
// product. Data goes to stdout and everything else to stderr.
package cli

import (
	"context"
	"errors"
	"fmt"
	"syscall"

	"github.com/spf13/cobra"

	"parley/engine/access"
	"parley/engine/llm"
	"parley/ui/line"
	"parley/ui/render"
)

// exitError is a failure whose reason has been printed, with the exit code that it calls for.
type exitError int

func (e exitError) Error() string { return fmt.Sprintf("exit status %d", int(e)) }

// Run runs the command line and returns its exit code.
func Run(ctx context.Context, args []string, parts Parts) int {
	a := &app{parts: parts}
	defer a.close()
	root := a.rootCommand()
	root.SetArgs(args)

	err := root.ExecuteContext(ctx)
	if code, ok := errors.AsType[exitError](err); ok {
		return int(code)
	}
	switch {
	case err == nil, errors.Is(err, syscall.EPIPE):
		return 0
	case !errors.Is(err, line.ErrReported):
		fmt.Fprintln(parts.Stderr, "parley:", render.Clean(err.Error()))
	}
	return 1
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "parley",
		Short: "Learns what you want, and finds what a group can agree on",
		Long: `Parley learns what you want, and finds what a group can agree on.

With no command it opens the app. With stdin not a terminal it runs the same
commands a line at a time, and prints plain text.`,
		Example: `  parley
  parley demo
  echo "I never trade meme coins" | parley`,
		Version:       a.parts.Version,
		SilenceUsage:  true,
		SilenceErrors: true,
		RunE:          func(cmd *cobra.Command, _ []string) error { return a.runApp(cmd.Context()) },
	}
	root.SetIn(a.parts.Stdin)
	root.SetOut(a.parts.Stdout)
	root.SetErr(a.parts.Stderr)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	flags := root.PersistentFlags()
	flags.StringVar(&a.flags.db, "db", "", "the database `PATH` (default $PARLEY_DB, or else in the XDG data folder)")
	flags.StringVar(&a.flags.user, "user", access.DefaultUser, "the `NAME` of the user to act as")
	flags.BoolVar(&a.flags.json, "json", false, "print data as JSON")
	flags.BoolVarP(&a.flags.yes, "yes", "y", false, "answer yes to every confirmation")
	flags.StringVar(&a.flags.model.Reader, "reader", "", "`WHO` reads words: builtin or model (default: the model, if there is one)")
	flags.StringVar(&a.flags.model.Model, "model", "", "the model's `NAME` (default $PARLEY_MODEL, or else "+llm.DefaultModel+")")
	flags.StringVar(&a.flags.model.BaseURL, "base-url", "", "the `URL` of an OpenAI-compatible server (default $OPENAI_BASE_URL)")
	flags.StringVar(&a.flags.model.APIKey, "api-key", "", "that server's `KEY` (default $OPENAI_API_KEY, which other programs can't see)")
	addGroup(root, "Preferences:", a.preferencesCommand(), a.mineCommand(), a.guardCommand())
	addGroup(root, "Deciding:",
		a.decideCommand(), a.compileCommand(), a.solveCommand(), a.reviseCommand(), a.verifyCommand(), a.sessionCommand())
	addGroup(root, "Hosting:", a.serveCommand(), a.keysCommand(), a.backupCommand())
	root.AddCommand(a.demoCommand())
	addBuiltins(root)
	return root
}

// addBuiltins adds Cobra's own commands, which come with no examples. Completion keeps the output that root has now.
func addBuiltins(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, command := range root.Commands() {
		switch command.Name() {
		case "help":
			command.Example = "  parley help decide"
		case "completion":
			command.Example = "  source <(parley completion bash)"
			for _, shell := range command.Commands() {
				shell.Example = "  " + shell.CommandPath()
			}
		}
	}
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
}
