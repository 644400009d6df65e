package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"parley/engine/access"
	"parley/engine/billing"
	"parley/engine/fault"
	"parley/ui/render"
)

func (a *app) keysCommand() *cobra.Command {
	keys := &cobra.Command{
		Use:   "keys",
		Short: "Make API keys, and cap what others spend on your model",
		Long: `Make API keys, and cap what others spend on your model.

A key acts as the --user that it was made for. Caps are dollars in a calendar
month (UTC). A user who connects over SSH is named by their key's
fingerprint, and gets the model only with an allowance or serve --ssh-cap.`,
		Example: `  parley keys create ci-agent --cap 5 --user ana
  parley keys allow SHA256:FINGERPRINT 2`,
		Args: noSuchSubcommand,
		RunE: a.withAccounts(a.listKeys),
	}
	create := &cobra.Command{
		Use: "create NAME", Short: "Make a key, and print it this once", Example: "  parley keys create planner --cap 5", Args: exactArgs(1),
	}
	limit := create.Flags().String("cap", billing.DefaultKeyCap, "the most that it may spend in a month, in `USD`")
	create.RunE = a.withAccounts(func(ctx context.Context, accounts *billing.Accounts, args []string) error {
		return a.createKey(ctx, accounts, args[0], *limit)
	})
	keys.AddCommand(create,
		&cobra.Command{
			Use: "list", Short: "List the keys and allowances, and what each has spent", Example: "  parley keys list --json",
			Args: exactArgs(0), RunE: a.withAccounts(a.listKeys),
		},
		&cobra.Command{
			Use: "cap NAME USD", Short: "Change a key's monthly cap", Example: "  parley keys cap planner 20",
			Args: exactArgs(2), RunE: a.withAccounts(a.capKey),
		},
		&cobra.Command{
			Use: "revoke NAME", Short: "End a key for good", Example: "  parley keys revoke planner",
			Args: exactArgs(1), RunE: a.withAccounts(a.revokeKey),
		},
		&cobra.Command{
			Use: "allow USER USD", Short: "Set what an SSH user may spend in a month",
			Example: `  parley keys allow "$(ssh-keygen -lf ana.pub | cut -d' ' -f2)" 2`,
			Args:    exactArgs(2), RunE: a.withAccounts(a.allowUser),
		},
	)
	return keys
}

func (a *app) withAccounts(run func(context.Context, *billing.Accounts, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		started, err := a.engine(cmd.Context())
		if err != nil {
			return err
		}
		return run(cmd.Context(), started.Accounts, args)
	}
}

func (a *app) createKey(ctx context.Context, accounts *billing.Accounts, name, amount string) error {
	limit, err := billing.ParseDollars(amount)
	if err != nil {
		return err
	}
	account, key, err := accounts.CreateKey(ctx, a.actor(), name, limit)
	if err != nil {
		return err
	}
	if a.flags.json {
		return render.JSON(a.parts.Stdout, struct {
			Key string `json:"key"`
			billing.Account
		}{key, account})
	}
	a.note(fmt.Sprintf("%s acts as %s, and may spend %s a month. Copy it now: it is not kept.", account.Name, account.UserID, limit.Words()))
	_, err = fmt.Fprintln(a.parts.Stdout, key)
	return err
}

func (a *app) listKeys(ctx context.Context, accounts *billing.Accounts, _ []string) error {
	statements, err := accounts.List(ctx, a.actor())
	if err != nil {
		return err
	}
	return a.print(statements, func() render.Doc { return render.Accounts(statements...) })
}

func (a *app) capKey(ctx context.Context, accounts *billing.Accounts, args []string) error {
	limit, err := billing.ParseDollars(args[1])
	if err != nil {
		return err
	}
	return a.printAccount(accounts.SetCap(ctx, a.actor(), args[0], limit))
}

func (a *app) allowUser(ctx context.Context, accounts *billing.Accounts, args []string) error {
	limit, err := billing.ParseDollars(args[1])
	if err != nil {
		return err
	}
	user := access.SSHPrefix + strings.TrimPrefix(args[0], access.SSHPrefix)
	if !strings.HasPrefix(user, access.SSHPrefix+"SHA256:") {
		return fault.Invalidf("an SSH user is named by their key's fingerprint, such as SHA256:…; ssh-keygen -l -f FILE prints it")
	}
	return a.printAccount(accounts.Allow(ctx, a.actor(), user, limit))
}

func (a *app) revokeKey(ctx context.Context, accounts *billing.Accounts, args []string) error {
	return a.printAccount(accounts.Revoke(ctx, a.actor(), args[0]))
}

func (a *app) printAccount(statement billing.Statement, err error) error {
	if err != nil {
		return err
	}
	return a.print(statement, func() render.Doc { return render.Accounts(statement) })
}
