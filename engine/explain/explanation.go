package explain

import (
	"runtime"
	"sync"

	"parley/engine/problem"
	"parley/engine/solve"
)

// Explanation is a whole view in words, as it is sent to programs.
type Explanation struct {
	Summary string      `json:"summary"`
	Options []Explained `json:"options"`
	// Questions holds the text of the first three of QuestionsDetail.
	Questions       []string   `json:"questions"`
	QuestionsDetail []Question `json:"questions_detail"`
	// Selection has a line for each declared step.
	Selection    []string   `json:"selection"`
	NearestDeals []Deal     `json:"nearest_deal,omitempty"`
	Shortlist    *Shortlist `json:"shortlist,omitempty"`
}

// Explained is one option's verdict and the sentence for it.
type Explained struct {
	CandidateID string  `json:"candidate_id"`
	Label       string  `json:"label,omitempty"`
	Verdict     Verdict `json:"verdict"`
	Text        string  `json:"text"`
}

// Explanation words every option, in time linear in their number.
func (v *View) Explanation() Explanation {
	explanation := Explanation{Options: make([]Explained, v.Len()), Questions: []string{}}
	var wording sync.WaitGroup
	for part, parts := 0, runtime.GOMAXPROCS(0); part < parts; part++ {
		wording.Go(func() {
			for option := part * v.Len() / parts; option < (part+1)*v.Len()/parts; option++ {
				o := &v.table.Options[option]
				explanation.Options[option] = Explained{o.ID, o.Label, v.verdicts[option], v.Sentence(option)}
			}
		})
	}
	explanation.Summary, explanation.Selection = v.Summary(), v.Selection()
	explanation.QuestionsDetail, explanation.NearestDeals, explanation.Shortlist = v.Questions(), v.NearestDeals(), v.Shortlist()
	for _, question := range v.Questions()[:min(3, len(v.Questions()))] {
		explanation.Questions = append(explanation.Questions, question.Text)
	}
	wording.Wait()
	return explanation
}

// Outcome is the result as a participant gets it: ids only, and only of options that they may see.
type Outcome struct {
	Status            solve.Status `json:"status"`
	KnownNondominated []string     `json:"known_nondominated"`
	// SelectedCandidateID is nil when nothing is picked, and when the pick is hidden, which PickedAnotherOption then says.
	SelectedCandidateID *string       `json:"selected_candidate_id"`
	PickedAnotherOption bool          `json:"picked_another_option"`
	Tie                 bool          `json:"tie"`
	Remaining           []string      `json:"remaining"`
	Feasibility         Feasibility   `json:"feasibility"`
	CandidateScope      problem.Scope `json:"candidate_scope"`
}

// Feasibility divides the options by whether they meet every limit. A sealed option is unknown.
type Feasibility struct {
	Feasible   []string `json:"feasible"`
	Infeasible []string `json:"infeasible"`
	Unknown    []string `json:"unknown"`
}

// Outcome returns the result's ids, or nil for a viewer who may not see the result.
func (v *View) Outcome() *Outcome {
	if v.withheld {
		return nil
	}
	byTruth := map[problem.Truth][]int{}
	for option, feasible := range v.feasible {
		if v.verdicts[option] != NoDeal {
			byTruth[feasible] = append(byTruth[feasible], option)
		}
	}
	outcome := &Outcome{
		Status: v.status, KnownNondominated: v.ids(v.With(Picked, Kept)), PickedAnotherOption: v.pick == hidden, Tie: v.tie,
		Remaining: v.ids(v.remaining), CandidateScope: v.scope,
		Feasibility: Feasibility{
			Feasible: v.ids(byTruth[problem.True]), Infeasible: v.ids(byTruth[problem.False]), Unknown: v.ids(byTruth[problem.Maybe]),
		},
	}
	if v.pick >= 0 {
		outcome.SelectedCandidateID = new(v.Option(v.pick).ID)
	}
	return outcome
}

func (v *View) ids(options []int) []string {
	ids := make([]string, len(options))
	for i, option := range options {
		ids[i] = v.table.Options[option].ID
	}
	return ids
}
