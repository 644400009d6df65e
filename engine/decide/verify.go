package decide

import (
	"slices"

	"parley/engine/fault"
	"parley/engine/solve"
	"parley/engine/spec"
	"parley/engine/verify"
)

// Saved is a Report as it is read back. Its words prove nothing, so they stay raw.
type Saved struct {
	Compile     Compiled      `json:"compile"`
	Result      *solve.Report `json:"result"`
	Explanation spec.Literal  `json:"explanation"`
	Approval    spec.Literal  `json:"approval"`
}

// AdviseOn knows the output of another command.
func (Saved) AdviseOn(member string) string {
	if slices.Contains([]string{"content_hash", "status", "context", "attributes", "candidates"}, member) {
		return "this is not a saved decision; give all that parley decide --json printed"
	}
	return ""
}

// Verified counts the claims of a saved decision, all of which were found true.
type Verified struct {
	OK          bool   `json:"ok"`
	ContentHash string `json:"content_hash"`
	Options     int    `json:"options"`
	Kept        int    `json:"kept"`
	Beaten      int    `json:"beaten"`
	CrossedOut  int    `json:"crossed_out"`
	Steps       int    `json:"selection_steps"`
}

// Verify checks that the problem is the one that was hashed, and that the result is true of it.
func (s *Saved) Verify() (Verified, error) {
	p, result := s.Compile.Problem.Problem, s.Result
	if p == nil || result == nil {
		return Verified{}, fault.Invalidf("it lacks compile.problem or result; give all that parley decide --json printed")
	}
	hash := p.Hashes().Content
	changed := fault.Invalidf("the problem has been changed since it was decided; its hash is now %s", hash)
	switch {
	case s.Compile.ContentHash != hash:
		return Verified{}, fault.At(changed, "compile", "content_hash")
	case result.ContentHash != hash:
		return Verified{}, fault.At(fault.Invalidf("the result is of another problem than %s", hash), "result", "content_hash")
	}
	if err := verify.Check(p, result); err != nil {
		return Verified{}, fault.At(err, "result")
	}
	return Verified{
		OK: true, ContentHash: hash, Options: len(p.Table.Options), Kept: len(result.KnownNondominated), Beaten: len(result.Dominated),
		CrossedOut: len(result.Feasibility.Infeasible), Steps: len(result.Selection.Steps),
	}, nil
}
