package repl_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"parley/engine"
	"parley/engine/access"
	"parley/repl"
	"parley/repl/repltest"
	"parley/store/storetest"
)

func visitor(t *testing.T) *repltest.User {
	t.Helper()
	return repltest.With(t, repl.Config{
		Engine: storetest.New(t).Engine, Actor: access.User("ana"),
		Sandbox: func(context.Context) (*engine.Engine, func(), error) { return storetest.New(t).Engine, func() {}, nil },
	})
}

// TestDemos checks each demo's story, and what the line that it leaves in the input then does.
func TestDemos(t *testing.T) {
	stories := map[string]struct{ shows, then []string }{
		"dinner": {
			[]string{"Go with Casa Verde", "Lotus · crossed out: it has “peanuts”, which you rule out", "Saffron · can't tell"},
			[]string{"Go with Forno"},
		},
		"preferences": {[]string{"Active now: Never trade meme coins", "Active now: Reply concisely", "✓ allow", "⊘ block"}, []string{"⊘ block"}},
		"rent": {
			[]string{"Go with Kai: big room, Rosa: middle room, Tom: small room · Kai $1,000, Rosa $800, Tom $600", "most balanced"},
			[]string{"Tom $550", "Nothing was saved"},
		},
		"rota": {
			[]string{"Kai 8 h, Rosa 8 h and Tom 8 h"},
			[]string{"Round 4. Running totals: Kai's hours 8 h · Rosa's hours 8 h · Tom's hours 8 h"},
		},
		"car": {
			[]string{"No option meets every limit", "$500 more would open $30,500, warranty 3 years", "Go with $30,750, warranty 3 years"},
			[]string{"Go with $31,000, warranty 3 years"},
		},
		// New York is five hours behind Berlin that week, and not the usual six.
		"meeting": {[]string{"Go with Wed 17 Mar 13:00–14:00", "08:00–09:00", "17:30–18:30"}, []string{"Go with Thu 18 Mar 13:00–14:00"}},
	}
	for _, demo := range repl.Demos() {
		t.Run(demo.Text, func(t *testing.T) {
			t.Parallel()
			user, story := visitor(t), stories[demo.Text]
			if run := user.Type("/demo "+demo.Text, story.shows...); len(story.shows) == 0 || strings.Contains(run, "Not counted") {
				t.Errorf("the demo has no story here, or not all of it was read:\n%s", run)
			}
			user.Type(user.Events[len(user.Events)-1].(repl.Suggestion).Line, story.then...)
		})
	}
}

func TestTheRotaIsAsEvenAsTheChoresAllowAfterEachWeek(t *testing.T) {
	user := visitor(t)
	user.Type("/demo rota")
	var weeks []string
	for _, event := range user.Events {
		if round, ok := event.(repl.RoundStarted); ok {
			var hours []string
			for _, total := range round.Totals {
				hours = append(hours, total.Amount)
			}
			slices.Sort(hours)
			weeks = append(weeks, strings.Join(hours, ", "))
		}
	}
	if got, want := strings.Join(weeks, " | "), "2 h, 3 h, 3 h | 5 h, 5 h, 6 h"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestADemoLeavesTheUsersOwnDataAlone(t *testing.T) {
	user := visitor(t)
	user.Type("/options add Mine: $5")
	user.Type("/demo")
	user.Type("/preferences list", "peanuts")
	user.Type("/demo end")
	user.Type("/options list", "Mine")
	if listed := user.Type("/preferences list"); strings.Contains(listed, "peanuts") {
		t.Errorf("the demo's preference was kept:\n%s", listed)
	}
	user.Fail("/demo picnic", "the demos are dinner")
}
