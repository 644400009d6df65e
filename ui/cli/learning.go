package cli

import "github.com/spf13/cobra"

func (a *app) learningCommands() []*cobra.Command {
	return []*cobra.Command{a.preferencesCommand(), a.mineCommand(), a.guardCommand()}
}
