package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"parley/engine/fault"
)

// argsBetween is cobra.RangeArgs with a message that shows what the arguments are, where cobra would only count.
func argsBetween(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fault.Invalidf("write it as %s %s; see %s --help", cmd.Parent().CommandPath(), cmd.Use, cmd.CommandPath())
		}
		return nil
	}
}

func exactArgs(count int) cobra.PositionalArgs { return argsBetween(count, count) }

func oneFile(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return fault.Invalidf("%s takes one FILE, or - for stdin; see %s --help", cmd.Name(), cmd.CommandPath())
	}
	return nil
}

func noSuchSubcommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var names []string
	for _, sub := range cmd.Commands() {
		names = append(names, sub.Name())
	}
	return fault.Invalidf("%s has no subcommand %q%s", cmd.CommandPath(), args[0],
		cmp.Or(fault.DidYouMean(args[0], names), "; --help lists them"))
}
