package cli

import "github.com/spf13/cobra"

func (a *app) decidingCommands() []*cobra.Command { return nil }
