package cli

import (
	"github.com/spf13/cobra"

	"parley/engine/decide"
	"parley/engine/wire"
	"parley/ui/render"
)

func (a *app) decidingCommands() []*cobra.Command {
	return []*cobra.Command{{
		Use:  "decide FILE",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			file, err := a.open(args[0])
			if err != nil {
				return err
			}
			defer file.Close()
			var request decide.Request
			if err := wire.Decode(file, &request); err != nil {
				return err
			}
			started, err := a.engine(cmd.Context())
			if err != nil {
				return err
			}
			decision, err := started.Decisions.Decide(cmd.Context(), a.actor(), &request, decide.Run{})
			if err != nil {
				return err
			}
			return render.JSON(a.parts.Stdout, decision.Report())
		},
	}}
}
