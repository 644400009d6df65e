package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"parley/engine/fault"
	"parley/engine/guard"
	"parley/ui/render"
)

// guardStops is the exit code that makes an agent's hook stop a call. Any other failure would let it through.
const guardStops exitError = 2

func (a *app) guardCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "guard",
		Short: "Check a tool call on stdin against your hard constraints",
		Long: `Reads {"tool_name", "tool_input"} on stdin and prints {"decision", "reason"}.

The decision is allow, ask or block. The exit code is 0 for allow and 2 for
anything else, the guard's own errors included, with the reason on stderr.`,
		Example: `  echo '{"tool_name": "Bash", "tool_input": {"command": "git push -f"}}' | parley guard`,
		Args:    cobra.ArbitraryArgs,
		RunE:    func(cmd *cobra.Command, args []string) error { return a.answer(a.checkCall(cmd.Context(), args)) },
	}
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		return a.answer(guard.Failed(fmt.Errorf("%w; see parley guard --help", err)))
	})
	return cmd
}

func (a *app) checkCall(ctx context.Context, args []string) (verdict guard.Verdict) {
	defer func() {
		if cause := recover(); cause != nil {
			verdict = guard.Failed(fmt.Errorf("internal error: %v", cause))
		}
	}()
	if len(args) > 0 {
		return guard.Failed(fault.Invalidf("parley guard takes no arguments; send the call on stdin"))
	}
	call, err := guard.ReadCall(a.parts.Stdin)
	if err != nil {
		return guard.Failed(err)
	}
	started, err := a.engine(ctx)
	if err != nil {
		return guard.Failed(err)
	}
	return started.Guard.Check(ctx, a.actor(), call)
}

func (a *app) answer(verdict guard.Verdict) error {
	if err := render.JSON(a.parts.Stdout, verdict); err == nil && verdict.Decision == guard.Allow {
		return nil
	}
	fmt.Fprintln(a.parts.Stderr, render.Clean(verdict.Reason))
	return guardStops
}
