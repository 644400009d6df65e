package explain_test

import (
	"testing"

	"parley/engine/access"
	"parley/engine/explain"
	"parley/engine/problem"
	"parley/engine/solve"
)

func TestAReasonSaysAsMuchOfAnotherSidesLimitAsTheTableAllows(t *testing.T) {
	const named = "price $390 is under Seller's $420 minimum"
	for _, c := range []struct {
		table access.Visibility
		want  string
	}{
		{defaults, "it doesn't fit the dealer"},
		{access.Visibility{Redaction: access.Anonymous}, "price $390 is under someone's minimum"},
		{access.Visibility{Reasons: access.FullReasons}, named},
		{access.Visibility{Limits: access.All}, named},
		{access.Visibility{Grants: []access.Grant{{To: "buyer", See: []access.Subject{access.SeeReasons}}}}, named},
	} {
		view := car(t, "400").seen(c.table.For(access.Side("buyer"), map[string]string{"seller": "the dealer"}))
		same(t, view.Reason(0), c.want)
		same(t, len(view.Seen().Parties[1].Rules) > 0, c.table.Limits == access.All)
	}
}

func TestPrivateEvidenceWinsOverAnOpenTable(t *testing.T) {
	s := car(t, "400")
	s.Evidence = []problem.Evidence{{ID: "e1", PartyID: "seller", Visibility: problem.VisiblePrivate}, {ID: "e2", PartyID: "seller"}}
	s.Parties[1].Rules[0].EvidenceIDs, s.Parties[1].Rules[1].EvidenceIDs = []string{"e1"}, []string{"e2"}
	s.Parties[1].Rules[1].Quote = "as much as I can get"
	view := s.as("buyer", access.Visibility{Limits: access.All, Reasons: access.FullReasons})
	same(t, view.Reason(0), "it doesn't fit Seller")
	same(t, view.Echoes()[1].Rules, []explain.Worded{{RuleID: "seller2", Kind: problem.Preference, Words: "higher is better (price)"}})
}

func TestBeingBeatenNamesAHiddenSideButNotWhy(t *testing.T) {
	same(t, dinner(t).as("bo", defaults).Sentence(1), "Beaten by Lotus: better for Ana, the same for you.")
	same(t, dinner(t).as("ana", defaults).Sentence(1), "Beaten by Lotus: cheaper for you ($28 against $35), no worse for Bo.")
}

func TestAHiddenOptionIsNeverNamed(t *testing.T) {
	s := dinner(t).steps(cheapest)
	s.Table.Options[1].AddedBy = "bo"
	view := s.as("bo", access.Visibility{Options: access.Own})
	same(t, sentences(view), []string{"Beaten by another option."})
	same(t, view.Summary(), "Another option was picked, one that is not shown to you.")
	same(t, view.Outcome(), &explain.Outcome{
		Status: solve.ProposalSelected, PickedAnotherOption: true, KnownNondominated: []string{}, Remaining: []string{},
		Feasibility: explain.Feasibility{Feasible: []string{"mesa"}, Infeasible: []string{}, Unknown: []string{}},
	})
}

func TestOnlyItsOwnerIsToldOfAnInconsistentModel(t *testing.T) {
	s := newScene(t, "price", "Lotus | $28").side("Ana", limit("price", "le", "30"), limit("price", "ge", "50")).side("Bo")
	same(t, s.as("ana", defaults).Status(), solve.InconsistentModel)
	same(t, s.as("bo", access.Visibility{Limits: access.All}).Status(), solve.NoKnownFeasible)
}

func TestASealedSideSeesOnlyItsOwnReasonsAndTheOutcome(t *testing.T) {
	sealed := access.Visibility{Sealed: true, Limits: access.All}
	const unsaid = "Sealed: it breaks no limit that you can see, and the rest is not shown to you."
	view := car(t, "400").as("buyer", sealed)
	same(t, view.Summary(), "No deal: no option is known to fit every side.")
	same(t, sentences(view)[:2], []string{unsaid, "Crossed out: price $410 is over your $400 limit."})
	same(t, view.NearestDeals(), nil)

	same(t, sentences(car(t, "450").steps(cheapest).as("buyer", sealed)),
		[]string{unsaid, unsaid, "Picked: it meets every limit, and the agreed steps chose it (the lowest price)."})
}

func TestAViewerOutsideTheResultsAudienceGetsNoVerdict(t *testing.T) {
	view := car(t, "450").steps(cheapest).as("buyer", access.Visibility{Result: access.Audience{access.HostGroup}})
	same(t, view.Summary(), "The result is not shown to you.")
	same(t, view.Count(explain.Sealed), 3)
	same(t, view.Outcome(), nil)
}

func TestARuleThatNamesAnOptionUsesItsLabelAndNeverAHiddenOne(t *testing.T) {
	s := newScene(t, "price", "Lotus | $28", "The Cellar | $30")
	column := s.Table.AddAttribute(problem.Attribute{ID: problem.OptionAttribute, Type: problem.TypeCategorical})
	for i, option := range s.Table.Options {
		s.Table.Set(i, column, problem.KnownCell(problem.Text(option.ID)))
	}
	s.Table.Options[0].AddedBy = "bo"
	s.side("Ana", with(limit(problem.OptionAttribute, "ne", `"the_cellar"`), `"quote": "not The Cellar"`)).side("Bo")

	view := s.view()
	same(t, view.Echoes()[0].Rules[0].Words, "not The Cellar")
	same(t, view.Sentence(1), "Crossed out: Ana rules it out.")
	same(t, len(view.AllColumns()), 1)
	same(t, s.as("bo", access.Visibility{Redaction: access.Anonymous}).Reason(1), "it doesn't fit someone")

	open := access.Visibility{Options: access.Own, Limits: access.All, RawInputs: access.Audience{access.EveryoneGroup}}
	same(t, s.as("bo", open).Echoes()[0].Rules, []explain.Worded{{RuleID: "ana1", Kind: problem.Limit, Words: "not another option"}})
}
