package cli

import (
	"github.com/spf13/cobra"

	"parley/engine/decide"
	"parley/ui/render"
)

func (a *app) decideCommand() *cobra.Command {
	var flags requestFlags
	var viewer, why string
	var store bool
	cmd := &cobra.Command{
		Use:   "decide [FILE]",
		Short: "Find what several sides can agree on",
		Long: `Decide among some options for several sides, from a JSON request, from flags, or both.

An option is crossed out if it breaks a side's limit, beaten if another is at
least as good for everyone and better for someone, and otherwise kept. Nothing
is picked unless --pick or the request says how. Any outcome is a success.`,
		Example: `  parley decide --options cars.csv \
    --side 'Ana: at most $30,000, cheaper is better' \
    --side 'Bo: must be an SUV, the more horsepower the better'
  parley decide dinner.json --pick cheapest --viewer ana
  parley decide dinner.json --why lotus
  parley decide - --json < dinner.json | parley verify -`,
		Args: argsBetween(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			progress := a.startProgress(args)
			defer progress.stop()
			request, err := a.request(cmd, args, flags)
			if err != nil {
				return err
			}
			if viewer != "" {
				request.Viewer = viewerNamed(request, viewer)
			}
			started, err := a.engine(cmd.Context())
			if err != nil {
				return err
			}
			progress.say("compiling")
			decision, err := started.Decisions.Decide(cmd.Context(), a.actor(), request, decide.Run{Store: store, Progress: progress.solving})
			if err != nil {
				return err
			}
			progress.say("explaining")
			if why != "" {
				return a.printProof(decision, why, progress)
			}
			if a.flags.json {
				report := decision.Report()
				progress.stop()
				return render.JSON(a.parts.Stdout, report)
			}
			doc := render.Decision(decision, flags.options != "")
			progress.stop()
			return a.print(nil, func() render.Doc { return doc })
		},
	}
	flags.register(cmd)
	cmd.Flags().StringVar(&viewer, "viewer", "", "explain only what the side with this `NAME` may see")
	cmd.Flags().StringVar(&why, "why", "", "show the proof for one `OPTION`, by its name or id")
	cmd.Flags().BoolVar(&store, "store", false, "store the problem for revise even if it is large")
	return cmd
}

func (a *app) printProof(decision *decide.Decision, name string, progress *progressLine) error {
	view := decision.View()
	option, err := view.Find(name)
	if err != nil {
		return err
	}
	progress.stop()
	return a.print(view.Proof(option), func() render.Doc { return render.Proof(view, option) })
}

func (a *app) compileCommand() *cobra.Command {
	var flags requestFlags
	cmd := &cobra.Command{
		Use:   "compile [FILE]",
		Short: "Read a request into rules, and store the problem",
		Long: `Read each side into rules and check the options, without deciding anything.
The problem is stored under its content hash, for solve and revise.`,
		Example: `  parley compile dinner.json
  parley compile --options flats.xlsx --side 'Kai: under $1,800, with parking'
  parley compile dinner.json --json | parley solve -`,
		Args: argsBetween(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			progress := a.startProgress(args)
			defer progress.stop()
			request, err := a.request(cmd, args, flags)
			if err != nil {
				return err
			}
			started, err := a.engine(cmd.Context())
			if err != nil {
				return err
			}
			progress.say("compiling")
			compiled, err := started.Decisions.Compile(cmd.Context(), a.actor(), request)
			progress.stop()
			if err != nil {
				return err
			}
			return a.print(compiled, func() render.Doc { return render.Compiled(compiled) })
		},
	}
	flags.register(cmd)
	return cmd
}
