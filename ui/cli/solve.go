package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"parley/engine/decide"
	"parley/engine/fault"
	"parley/engine/spec"
	"parley/ui/hostfiles"
	"parley/ui/render"
)

// problemFile is a reference to a problem, or anything with one in it that these commands print.
type problemFile struct {
	decide.Revised
	Compile     *decide.Compiled `json:"compile"`
	Result      spec.Literal     `json:"result"`
	Explanation spec.Literal     `json:"explanation"`
}

// AdviseOn knows a request, and a problem that has been taken out of its wrapper.
func (problemFile) AdviseOn(member string) string {
	if slices.Contains([]string{"context", "kind", "attributes", "candidates", "parties"}, member) {
		return `expected {"problem": …} or {"content_hash": …}, as parley compile --json prints; a request goes to parley decide`
	}
	return ""
}

func (f *problemFile) reference() decide.Reference {
	compiled := cmp.Or(f.Compile, &f.Compiled)
	return decide.Reference{ContentHash: compiled.ContentHash, Problem: compiled.Problem}
}

// isHash tells a content hash from the name of a file.
func isHash(arg string) bool {
	return len(arg) >= decide.ShortHash && strings.Trim(arg, "0123456789abcdef") == "" && !hostfiles.Files{}.Exists(arg)
}

func (a *app) solveCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "solve FILE|HASH",
		Short: "Solve a compiled problem",
		Long: `Solve a compiled problem. FILE holds {"problem": …} or {"content_hash": …},
or what compile or revise printed with --json.`,
		Example: `  parley solve 3fa2c1d9e0b1
  parley compile dinner.json --json | parley solve - --json`,
		Args: oneFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			progress := a.startProgress(args)
			defer progress.stop()
			var file problemFile
			if isHash(args[0]) {
				file.ContentHash = args[0]
			} else if err := a.decode(args[0], &file); err != nil {
				return err
			}
			started, err := a.engine(cmd.Context())
			if err != nil {
				return err
			}
			p, err := started.Decisions.Problem(cmd.Context(), a.actor(), file.reference())
			if err != nil {
				return err
			}
			decision, err := started.Decisions.Solve(cmd.Context(), a.actor(), p, decide.Run{Progress: progress.solving})
			progress.stop()
			if err != nil {
				return err
			}
			if a.flags.json {
				return render.JSON(a.parts.Stdout, decision.ResultReport())
			}
			return a.print(nil, func() render.Doc { return render.Result(decision.View(), render.Layout{}) })
		},
	}
}

func (a *app) reviseCommand() *cobra.Command {
	var whatIf bool
	cmd := &cobra.Command{
		Use:   "revise FILE",
		Short: "Change a compiled problem, or try a change",
		Long: `Make and store the next version of a problem. FILE holds its "content_hash" or
the "problem" itself, and a "revision": {"base_version", "ops"}. The ops are
upsert_rule, supersede_rule, set_rule_status, set_fact, add_candidate,
remove_candidate, add_evidence and set_decision.`,
		Example: `  parley revise change.json --json | parley solve -
  echo '{"content_hash": "3fa2c1d9e0b1", "revision": {"base_version": 1, "ops": [
    {"op": "set_fact", "candidate_id": "forno", "attribute_id": "walk", "value": 9}
  ]}}' | parley revise - --what-if`,
		Args: oneFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			progress := a.startProgress(args)
			defer progress.stop()
			var file struct {
				problemFile
				Revision decide.Revision `json:"revision"`
			}
			if err := a.decode(args[0], &file); err != nil {
				return err
			}
			started, err := a.engine(cmd.Context())
			if err != nil {
				return err
			}
			progress.say("revising")
			request := decide.ReviseRequest{Reference: file.reference(), Revision: file.Revision}
			if whatIf {
				tried, err := started.Decisions.WhatIf(cmd.Context(), a.actor(), request)
				progress.stop()
				if err != nil {
					return err
				}
				return a.print(tried, func() render.Doc { return render.WhatIf(tried) })
			}
			revised, err := started.Decisions.Revise(cmd.Context(), a.actor(), request)
			progress.stop()
			if err != nil {
				return err
			}
			return a.print(revised, func() render.Doc { return render.Compiled(&revised.Compiled) })
		},
	}
	cmd.Flags().BoolVar(&whatIf, "what-if", false, "list the verdicts that would change, and store nothing")
	return cmd
}

func (a *app) verifyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "verify FILE",
		Short: "Check the proofs of a saved decision",
		Long: `Check what decide --json printed, with a checker that shares none of the solver's
algorithms: the content hash, each verdict and its witness, that nothing beats a
kept option, and each selection step. The explanation's wording is not checked.
Exit 1 names the first claim that is false.`,
		Example: `  parley decide dinner.json --json > decision.json
  parley verify decision.json`,
		Args: oneFile,
		RunE: func(_ *cobra.Command, args []string) error {
			progress := a.startProgress(args)
			defer progress.stop()
			var saved decide.Saved
			if err := a.decode(args[0], &saved); err != nil {
				return err
			}
			progress.say("checking")
			verified, err := saved.Verify()
			progress.stop()
			if err != nil {
				return fault.Invalidf("this decision does not hold: %w", err)
			}
			return a.print(verified, func() render.Doc { return render.Verified(verified) })
		},
	}
}
