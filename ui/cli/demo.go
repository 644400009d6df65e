package cli

import (
	"context"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"parley/engine"
	"parley/engine/fault"
	"parley/repl"
	"parley/ui/line"
)

func (a *app) demoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "demo [NAME]",
		Short: "Watch an example, in a database that is thrown away",
		Long: `Open the app on a worked example, with a line ready to send. It runs through the
real engine, in a database that is thrown away. Off a terminal it prints its run.
`,
		Example: "  parley demo\n  parley demo preferences\n  parley demo rent | less",
		Args:    argsBetween(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.runDemo(cmd.Context(), strings.Join(append([]string{"/demo"}, args...), " "))
		},
	}
	for _, demo := range repl.Demos() {
		cmd.Long += "\n  " + demo.Text + strings.Repeat(" ", 13-len(demo.Text)) + demo.Note
		cmd.ValidArgs = append(cmd.ValidArgs, cobra.CompletionWithDesc(demo.Text, demo.Note))
	}
	return cmd
}

func (a *app) runDemo(ctx context.Context, command string) error {
	// A closed pipe would otherwise end the process before the demo's database is removed.
	closed := make(chan os.Signal, 1)
	signal.Notify(closed, syscall.SIGPIPE)
	defer signal.Stop(closed)

	started, discard, err := a.sandbox(ctx)
	if err != nil {
		return err
	}
	defer discard()
	config := a.replConfig(started)
	if a.interactive() {
		return a.runTUI(ctx, config, command)
	}
	return line.Run(ctx, config, a.lineFrontend(), strings.NewReader(command))
}

// sandbox is the repl.Sandbox. Its engine has none of the host's settings, and so no model and no tools.
func (a *app) sandbox(ctx context.Context) (*engine.Engine, func(), error) {
	folder, err := os.MkdirTemp("", "parley-demo-")
	if err != nil {
		return nil, nil, fault.New(fault.Unavailable, "there is nowhere to put the demo's database: %w", err)
	}
	started, database, err := a.parts.Open(ctx, filepath.Join(folder, "demo.db"), engine.Config{})
	discard := func() {
		if database != nil {
			_ = database.Close() // it is about to be deleted
		}
		_ = os.RemoveAll(folder)
	}
	if err != nil {
		discard()
		return nil, nil, err
	}
	return started, discard, nil
}
