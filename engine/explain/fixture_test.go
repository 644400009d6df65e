package explain_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"parley/engine/access"
	"parley/engine/explain"
	"parley/engine/problem"
	"parley/engine/problem/problemtest"
	"parley/engine/solve"
	"parley/engine/spec"
	"parley/engine/wire"
)

func TestMain(m *testing.M) { problemtest.Seed(m) }

// columns are the attributes that a test's table may name.
func columns() []problem.Attribute {
	return []problem.Attribute{
		{ID: "price", Type: problem.TypeMoney},
		{ID: "walk", Type: problem.TypeDuration},
		{ID: "seats", Type: problem.TypeInteger},
		{ID: "weight", Type: problem.TypeDecimal, Unit: "kg"},
		{ID: "cuisine", Type: problem.TypeCategorical},
		{ID: "step_free", Type: problem.TypeBoolean},
		{ID: "extras", Type: problem.TypeSet},
		{ID: "slot", Type: problem.TypeInterval},
		{ID: "opens", Type: problem.TypeTimestamp},
		{ID: "deposit", Type: problem.TypeMoney, Currency: "EUR"},
		{ID: "hours_ana", Type: problem.TypeDuration, Unit: "hours", BelongsTo: "ana", Measure: "hours"},
		{ID: "hours_bo", Type: problem.TypeDuration, Unit: "hours", BelongsTo: "bo", Measure: "hours"},
	}
}

// scene builds a problem from a table typed as text and rules typed as JSON.
type scene struct {
	t testing.TB
	*problem.Problem
}

// newScene reads rows of cells between bars, under a header of column ids. An empty cell is unknown, and "a~b" is conflicted.
func newScene(t testing.TB, header string, rows ...string) scene {
	t.Helper()
	table, known := problem.NewTable(), problem.NewTable(columns()...)
	for _, id := range strings.Fields(header) {
		index, _ := known.Attribute(id)
		table.AddAttribute(known.Attributes[index])
	}
	for _, row := range rows {
		cells := strings.Split(row, "|")
		name := strings.TrimSpace(cells[0])
		option := table.AddOption(problem.Option{ID: problem.Slug(name), Label: name})
		for index, text := range cells[1:] {
			var claims []problem.Claim
			for claim := range strings.FieldsFuncSeq(strings.TrimSpace(text), func(r rune) bool { return r == '~' }) {
				claims = append(claims, problem.Claim{Value: must(table.Attributes[index].Parse(claim))})
			}
			table.Set(option, index, problem.ClaimedCell(claims...))
		}
	}
	return scene{t, &problem.Problem{Table: table}}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (s scene) rule(text string) problem.Rule {
	var given spec.Rule
	if err := wire.Unmarshal([]byte(text), &given); err != nil {
		s.t.Fatalf("%s: %v", text, err)
	}
	return must(spec.SchemaOf(s.Table).Rule(given))
}

// side adds a party, named "Ana" or "Ana@Europe/Berlin".
func (s scene) side(name string, rules ...string) scene {
	name, zone, _ := strings.Cut(name, "@")
	party := problem.Party{ID: problem.Slug(name), Label: name, Timezone: zone}
	for i, text := range rules {
		rule := s.rule(text)
		rule.ID = fmt.Sprint(party.ID, i+1)
		party.Rules = append(party.Rules, rule)
	}
	s.Parties = append(s.Parties, party)
	return s
}

func (s scene) steps(steps ...string) scene {
	for _, text := range steps {
		var given spec.Step
		if err := wire.Unmarshal([]byte(text), &given); err != nil {
			s.t.Fatalf("%s: %v", text, err)
		}
		s.Decision.Steps = append(s.Decision.Steps, must(spec.SchemaOf(s.Table).Step(given)))
	}
	return s
}

func (s scene) seen(sight access.Sight) *explain.View {
	return explain.New(must(solve.Solve(s.t.Context(), s.Problem, solve.Options{})), sight)
}

func (s scene) view() *explain.View { return s.seen(access.Everything()) }

func (s scene) as(partyID string, table access.Visibility) *explain.View {
	return s.seen(table.For(access.Side(partyID), nil))
}

func test(id, op, value string) string {
	return fmt.Sprintf(`{"attribute_id": %q, "op": %q, "value": %s}`, id, op, value)
}

func limitOf(predicate string) string { return `{"kind": "limit", "predicate": ` + predicate + `}` }

func limit(id, op, value string) string { return limitOf(test(id, op, value)) }

func prefer(id, direction string) string {
	return fmt.Sprintf(`{"kind": "preference", "attribute_id": %q, "direction": %q}`, id, direction)
}

// with adds a member to a JSON object.
func with(object, member string) string { return strings.TrimSuffix(object, "}") + ", " + member + "}" }

func sentences(view *explain.View) (all []string) {
	for option := range view.Len() {
		all = append(all, view.Sentence(option))
	}
	return all
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}
