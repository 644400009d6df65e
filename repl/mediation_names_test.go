package repl_test

import (
	"testing"

	"parley/engine/access"
	"parley/engine/billing"
	"parley/repl"
	"parley/repl/repltest"
	"parley/store/storetest"
)

func TestTheOwnSideAnswersToTheNameThatIsShown(t *testing.T) {
	_, user := atDinner(t)
	user.Type("/side me at most $30, cheaper is better", "You\n")
	user.Type("/side You drop 1", "no longer: price at most $30")
	absent(t, user.Type("/questions You", "To put to You"), "Added the side")
	user.Type("/questions Dee", "Added the side Dee", "To put to Dee")
}

func TestANameMayHaveSeveralWordsOrCapitals(t *testing.T) {
	_, user := atDinner(t)
	user.Type("/side Team A: at most $30", "Team A\n")
	user.Type("/side Team Atlas: closer is better", "Team Atlas\n")
	user.Type("/side team atlas at most $40", "Team Atlas\n", "(new)")
	user.Type("/questions Team Atlas", "To put to Team Atlas")
	user.Type("/side Team Atlas cheaper is better")
	user.Type("/questions", "/side Team Atlas walk matters most")

	user.Type("/draft new")
	user.Type("/options split $100 among Mary Ann, McKay by $50")
	user.Type("/side", "Mary Ann: no limit", "McKay: no limit")
	user.Type("/side mckay my share at most $50", "McKay's share at most $50")
}

func TestARemoteUserIsNotCalledByTheirKey(t *testing.T) {
	f := storetest.New(t)
	mia := repltest.With(t, repl.Config{Engine: f.Engine, Actor: billing.RemoteUser(access.SSHPrefix + "SHA256:abc"), Name: "mia@laptop"})
	mia.Type("/options add Ramen: $18; Tacos: $11")
	absent(t, mia.Type("/side me at most $15")+mia.Type("/session new with Bo", "Mia invites you"), "SHA256")
}

func TestADraftIsFoundByItsWholeNameFirst(t *testing.T) {
	_, user := atDinner(t)
	user.Type("/draft name Dinner")
	user.Type("/draft new Dinner again")
	user.Type("/draft open dinner", "Opened Dinner.")
	user.Fail("/draft open dinn", "2 drafts fit")
}

func TestAnOptionHasToBeNamed(t *testing.T) {
	_, user := atDinner(t)
	user.Type("/options remove Lotus, Forno")
	user.Fail("/options remove", "Name an option")
	user.Type(`/options paste name,price
"1 Elm St, York",$5
"9 Elm St, Hull",$6`)
	user.Fail("/why Elm", "“1 Elm St, York” and “9 Elm St, Hull”")
}
