package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"parley/ui/render"
)

func (a *app) backupCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "backup FILE",
		Short: "Write a consistent copy of the database",
		Long: `Write a consistent copy of the database to a new file, even while the app or a
server is using it. The copy is a whole database: open it with --db.`,
		Example: `  parley backup parley-2027-03.db
  parley --db parley-2027-03.db preferences list`,
		Args: exactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if _, err := a.engine(cmd.Context()); err != nil {
				return err
			}
			if err := a.opened[0].Backup(cmd.Context(), args[0]); err != nil {
				return err
			}
			fmt.Fprintln(a.parts.Stderr, "Wrote", render.CleanLine(args[0]))
			return nil
		},
	}
}
