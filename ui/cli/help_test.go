package cli

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestEveryCommandHasASummaryAndAnExample(t *testing.T) {
	var check func(*cobra.Command)
	check = func(cmd *cobra.Command) {
		if cmd.Short == "" || cmd.Example == "" {
			t.Errorf("%s lacks a summary or an example", cmd.CommandPath())
		}
		for _, sub := range cmd.Commands() {
			check(sub)
		}
	}
	check((&app{}).rootCommand())
}

func TestNoCommandAnswersWrongArgumentsWithACount(t *testing.T) {
	var check func(*cobra.Command)
	check = func(cmd *cobra.Command) {
		for _, args := range [][]string{nil, {"a", "b", "c"}} {
			if err := cmd.ValidateArgs(args); err != nil && !strings.Contains(err.Error(), cmd.CommandPath()) {
				t.Errorf("%s %v: %v", cmd.CommandPath(), args, err)
			}
		}
		for _, sub := range cmd.Commands() {
			check(sub)
		}
	}
	check((&app{}).rootCommand())
}
