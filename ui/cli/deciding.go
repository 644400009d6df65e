package cli

import "github.com/spf13/cobra"

func (a *app) decidingCommands() []*cobra.Command {
	return []*cobra.Command{a.decideCommand(), a.compileCommand(), a.solveCommand(), a.reviseCommand(), a.verifyCommand()}
}
