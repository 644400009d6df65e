package explain_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"parley/engine/access"
	"parley/engine/explain"
	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/solve"
)

var defaults access.Visibility

const cheapest = `{"step": "prefer", "attribute_id": "price", "direction": "min"}`

func dinner(t testing.TB, more ...string) scene {
	rows := append([]string{"Lotus | $28 | 12", "Mesa | $35 | 12", "Kura | $55 | 15", "Deli | $19 | 18"}, more...)
	return newScene(t, "price walk", rows...).
		side("Ana", limit("price", "le", "40"), prefer("price", "min")).
		side("Bo", limit("walk", "le", "20"), prefer("walk", "min"))
}

func car(t testing.TB, ceiling string) scene {
	return newScene(t, "price", "Low | $390", "Mid | $410", "High | $430").
		side("Buyer", limit("price", "le", ceiling), prefer("price", "min")).
		side("Seller", limit("price", "ge", "420"), prefer("price", "max"))
}

func TestEachOptionGetsItsSentence(t *testing.T) {
	same(t, sentences(dinner(t, "Forno | $22~$45 | 19", "Taq | $30 | 25").view()), []string{
		"Kept: it meets every limit and nothing beats it.",
		"Beaten by Lotus: cheaper for Ana ($28 against $35), the same for Bo.",
		"Crossed out: price $55 is over Ana's $40 limit.",
		"Kept: it meets every limit and nothing beats it.",
		"Can't tell: sources disagree on its price ($22 or $45), so Ana's limit (price at most $40) can't be checked.",
		"Crossed out: walk 25 min is over Bo's 20 min limit.",
	})
}

func TestAnOptionKeptForWantOfAFactSaysSo(t *testing.T) {
	view := newScene(t, "price walk", "Lotus | $28 | 12", "Forno | $30 |").side("Ana", prefer("price", "min"), prefer("walk", "min")).view()
	same(t, view.Sentence(1), "Kept only because its walk is unknown; Lotus might beat it.")
	same(t, view.Explanation().Questions, []string{"What is the walk of Forno?"})
}

func TestTheSummaryOfEachStatus(t *testing.T) {
	partial, outside, spent := dinner(t), dinner(t), dinner(t)
	partial.Parties[0].Unsupported = []problem.Unsupported{{Text: "somewhere cosy"}}
	outside.Decision.OutsideOptionID = "lotus"
	spent.Decision.Budget.MaxComparisons = new(int64)
	same(t, outside.view().Sentence(3), "Crossed out: Bo would rather have no deal.")
	same(t, spent.view().Status(), solve.BudgetExhausted)

	const choice = "Choose Lotus or Deli: both meet every limit, and nothing beats them"
	contradiction := newScene(t, "price", "Lotus | $28").side("Ana", limit("price", "le", "30"), limit("price", "ge", "50"))
	for _, c := range []struct {
		scene scene
		want  string
	}{
		{dinner(t), choice + "."},
		{dinner(t, "Forno | | 5"), choice + ", though missing facts about Forno could change that."},
		{partial, "This is a partial answer: some of what Ana said could not be counted (“somewhere cosy”). " + choice + "."},
		{car(t, "450"), "High is the best choice: it is the only option that meets every limit."},
		{
			dinner(t).steps(cheapest),
			"Go with Deli: of the 2 best options that meet every limit, it has the lowest price ($19, against $28 for Lotus).",
		},
		{
			dinner(t, "Twin | $19 | 18").steps(cheapest),
			"It is a tie (going by the lowest price): choose Deli or Twin, or add a step that breaks it.",
		},
		{car(t, "400"), "No option meets every limit, but $30 more would open High (Buyer's price limit, from $400 to $430)."},
		{
			newScene(t, "price", "Forno |").side("Ana", limit("price", "le", "9")),
			"No option is known to meet every limit yet: fill in the missing facts about Forno.",
		},
		{newScene(t, "price").side("Ana"), "There are no options to choose from yet; add some."},
		{contradiction, "Nothing can meet all of Ana's limits (price at most $30; price at least $50): change or drop one of them."},
	} {
		same(t, c.scene.view().Summary(), c.want)
	}
}

func TestAFairPickShowsRunningTotals(t *testing.T) {
	s := newScene(t, "hours_ana hours_bo", "Even | 2 | 2", "Bo does more | 1 | 3").side("Ana").side("Bo")
	lastWeek := map[string]problem.Value{"hours_ana": problem.Int(3 * 3600), "hours_bo": problem.Int(3600)}
	s.Decision.History = []problem.Outcome{{SelectedFacts: lastWeek}}
	view := s.steps(`{"step": "equalize", "measure": "hours", "cumulative": true}`, `{"step": "stable_id"}`).view()
	same(t, view.Selection(), []string{
		"The most even hours, counting earlier rounds: Bo does more (running totals: Ana 4 h and Bo 4 h), ahead of Even (2 h apart).",
		"A tie-break by id: not needed, as only Bo does more was left.",
	})
}

func TestTheNearestDealShowsEachSideItsMove(t *testing.T) {
	same(t, car(t, "400").view().NearestDeals(), []explain.Deal{
		{
			CandidateID: "high", Text: "$30 more would open High (Buyer's price limit, from $400 to $430)",
			Moves: []explain.Move{{PartyID: "buyer", RuleID: "buyer1", AttributeID: "price", From: "$400", To: "$430", By: "$30"}},
		},
		{
			CandidateID: "low", Text: "$30 less would open Low (Seller's price minimum, from $420 to $390)",
			Moves: []explain.Move{{PartyID: "seller", RuleID: "seller1", AttributeID: "price", From: "$420", To: "$390", By: "$30"}},
		},
	})
	own := car(t, "400").as("seller", defaults).NearestDeals()
	same(t, len(own), 1)
	same(t, own[0].Text, "$30 less would open Low (your price minimum, from $420 to $390)")
}

func TestTheNearestDealMovesOnlyAmounts(t *testing.T) {
	venues := func(rows ...string) scene {
		return newScene(t, "seats step_free walk", rows...).
			side("Ana", limit("step_free", "eq", "true")).side("Bo", limit("seats", "ge", "10"))
	}
	view := venues("Loft | 12 | no | 5", "Hall | 6 | yes | 5", "Den | unlimited | no | 5").view()
	same(t, len(view.NearestDeals()), 1)
	same(t, view.NearestDeals()[0].Text, "lowering a minimum by 4 would open Hall (Bo's seats minimum, from 10 to 6)")
	same(t, venues("Loft | 12 | no | 5").view().NearestDeals(), nil)
	same(t, newScene(t, "seats", "Arena | unlimited").side("Bo", limit("seats", "le", "10")).view().NearestDeals(), nil)

	// Bo can't know that no hidden limit depends on the missing walk.
	same(t, venues("Hall | 6 | yes |").as("bo", defaults).NearestDeals()[0].Text,
		"lowering a minimum by 4 might open Hall (your seats minimum, from 10 to 6)")
}

func TestAnUnlimitedValueLeavesRoomInThePlot(t *testing.T) {
	plot, _ := newScene(t, "seats price", "Den | 10 | $1", "Hall | 50 | $2", "Field | unlimited | $3").
		side("Ana", prefer("seats", "max")).side("Bo", prefer("price", "min")).view().Plot()
	same(t, []float64{plot.Points[0].X, plot.Points[1].X, plot.Points[2].X}, []float64{0, 0.8, 1})
}

func TestQuestionsOfEachKindComeMostDecisiveFirst(t *testing.T) {
	var rows []string
	for i := range 8 {
		rows = append(rows, fmt.Sprintf("Place %d | %d | %d | 4", i, 20+i, 30-i))
	}
	s := newScene(t, "price walk seats", append(rows, "Forno | 40 | 5 |")...).
		side("Ana", prefer("price", "min"), prefer("walk", "min"), limit("seats", "ge", "2")).
		side("Bo", with(limit("price", "le", "24"), `"status": "hypothesis"`)).
		side("Cy")
	s.Table.Options[8].AddedBy = "ana"
	questions := s.view().Questions()

	var texts []string
	for _, question := range questions {
		texts = append(texts, fmt.Sprint(question.Kind, " ", *question.Ask, ": ", question.Text))
	}
	same(t, texts, []string{
		"limits cy: What are Cy's limits and preferences? Nothing has been said yet.",
		"preference ana: Which comes first for Ana, price or walk? That would remove 7 options.",
		"limits bo: Is “price at most $24” a firm limit for Bo? It would cross out 4 of the 9 left.",
		"fact ana: How many seats does Forno have?",
	})
	same(t, questions[0].AnswerWith.Authority, "third_party_claim")
	same(t, questions[1].RuleIDs, []string{"ana1", "ana2"})
	same(t, questions[3].AnswerWith.Facts, []explain.Blank{{CandidateID: "forno", AttributeID: "seats", Value: "<integer>"}})

	for _, question := range s.as("ana", defaults).Questions() {
		same(t, question.ForYou, *question.Ask == "ana")
	}

	// The count is a promise: with price first, that many options go.
	s.Parties[0].Rules[1].Priority = 2
	same(t, s.view().Count(explain.Kept), 8-questions[1].Weight)
}

func TestAShortlistNamesEachSidesBestAndTheMostBalanced(t *testing.T) {
	var rows []string
	for i := range 7 {
		rows = append(rows, fmt.Sprintf("P%d | %d | %d", i, 20+i, 30-i))
	}
	s := newScene(t, "price walk", rows...).side("Ana", prefer("price", "min")).side("Bo", prefer("walk", "min"))
	same(t, s.view().Shortlist(), &explain.Shortlist{
		Groups: []explain.Group{},
		Entries: []explain.Entry{
			{Option: 3, CandidateID: "p3", Labels: []string{"most balanced"}},
			{Option: 0, CandidateID: "p0", Labels: []string{"best for Ana"}},
			{Option: 6, CandidateID: "p6", Labels: []string{"best for Bo"}},
		},
		Narrow: &explain.Narrowing{Words: "most balanced", Leaves: 1},
	})
	same(t, s.as("bo", defaults).Shortlist().Entries, []explain.Entry{{Option: 6, CandidateID: "p6", Labels: []string{"best for you"}}})

	plot, _ := s.view().Plot()
	same(t, plot.X, explain.Axis{Title: "price (Ana)", Worst: "$26", Best: "$20"})
	same(t, plot.Points[3], explain.Point{Option: 3, X: 0.5, Y: 0.5, Verdict: explain.Kept})
	_, ok := s.as("bo", defaults).Plot()
	same(t, ok, false)
}

func TestSlotsAreGroupedAndShownByEachSidesClock(t *testing.T) {
	var rows []string
	for _, halfHours := range []int{0, 1, 2, 3, 4, 48} {
		start := time.Date(2027, time.March, 9, 13, 30*halfHours, 0, 0, time.UTC)
		rows = append(rows, fmt.Sprintf("S%d | %s/%s", halfHours, start.Format(time.RFC3339), start.Add(time.Hour).Format(time.RFC3339)))
	}
	s := newScene(t, "slot", rows...).side("Ana@Europe/Berlin").side("Bo@Asia/Kolkata")
	view := s.as("ana", access.Visibility{Limits: access.All})
	same(t, view.Shortlist().Groups[0].Text, "Tuesday 14:00 to 17:00 and Wednesday 14:00 to 15:00, Berlin time")

	var cells []string
	for _, column := range view.Columns() {
		cells = append(cells, column.Title+": "+view.Cell(0, column))
	}
	same(t, cells, []string{"you (Berlin): Tue 9 Mar 14:00–15:00", "Bo (Kolkata): Tue 9 Mar 18:30–19:30"})
}

func TestSortingByAColumnPutsUnknownLastEitherWay(t *testing.T) {
	view := dinner(t, "Forno | | 5").view()
	for descending, want := range map[bool][]int{false: {3, 0, 1, 2, 4}, true: {2, 1, 0, 3, 4}} {
		same(t, slices.SortedFunc(slices.Values(view.Ranked()), view.Order(view.Columns()[0], descending)), want)
	}
}

func TestFindingAnOptionByName(t *testing.T) {
	view := dinner(t, "Deli Two | $19 | 19").view()
	same(t, must(view.Find("DELI")), 3)
	same(t, must(view.Find("two")), 4)
	for text, want := range map[string]string{
		"del":   `"del" fits Deli and Deli Two; give more of the name`,
		"lotos": `there is no option "lotos"; did you mean "Lotus"?`,
	} {
		_, err := view.Find(text)
		same(t, fmt.Sprint(err), want)
	}
}

func TestWhatIfListsChangedVerdictsOnlyForWhoSeesEveryLimit(t *testing.T) {
	whatIf := must(explain.Compare(car(t, "400").view(), car(t, "450").view()))
	same(t, whatIf.Changes, []explain.Change{{
		CandidateID: "high", Name: "High", Before: new(explain.CrossedOut), After: new(explain.Kept),
		Reason: "it meets every limit and nothing beats it",
	}})
	_, err := explain.Compare(car(t, "400").as("buyer", defaults), car(t, "450").as("buyer", defaults))
	same(t, fault.KindOf(err), fault.Forbidden)
}
