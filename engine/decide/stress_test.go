package decide_test

import (
	"testing"

	"parley/engine/access"
	"parley/engine/decide"
	"parley/engine/wire"
	"parley/store/storetest"
)

func TestALaterAnswerPutsOneOfTwoEarlierWishesFirst(t *testing.T) {
	var request decide.Request
	err := wire.Unmarshal([]byte(`{"candidates": [
		{"candidate_id": "near", "facts": {"price": "$30", "walk": "5 min"}},
		{"candidate_id": "cheap", "facts": {"price": "$20", "walk": "15 min"}}]}`), &request)
	if err != nil {
		t.Fatal(err)
	}
	request.Say("Ana", "cheaper is better, and closer is better")
	request.Say("Ana", "walk matters most")
	decision, err := storetest.New(t).Decisions.Decide(t.Context(), access.User("ana"), &request, decide.Run{})
	if err != nil {
		t.Fatal(err)
	}
	if kept := decision.Result.Kept; len(kept) != 1 || kept[0] != 0 {
		t.Errorf("kept %v, want only the near one", kept)
	}
}
