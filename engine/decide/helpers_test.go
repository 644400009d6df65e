package decide_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"parley/engine/access"
	"parley/engine/decide"
	"parley/engine/problem"
	"parley/engine/wire"
	"parley/store/storetest"
)

var ana = access.User("ana")

func service(t testing.TB) *decide.Service { return storetest.New(t).Decisions }

func sample(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("..", "..", "testdata", "decisions", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func decoded[T any](t testing.TB, text string) *T {
	t.Helper()
	into := new(T)
	if err := wire.Unmarshal([]byte(text), into); err != nil {
		t.Fatal(err)
	}
	return into
}

func encoded(t testing.TB, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func try(t testing.TB, s *decide.Service, request string) (*decide.Decision, error) {
	var given decide.Request
	if err := wire.Unmarshal([]byte(request), &given); err != nil {
		return nil, err
	}
	return s.Decide(t.Context(), ana, &given, decide.Run{})
}

// decided decides a request, and has the independent checker confirm what would be printed.
func decided(t testing.TB, s *decide.Service, request string) decide.Report {
	t.Helper()
	decision, err := try(t, s, request)
	if err != nil {
		t.Fatal(err)
	}
	report := decision.Report()
	if _, err := decoded[decide.Saved](t, encoded(t, report)).Verify(); err != nil {
		t.Fatal(err)
	}
	return report
}

// column writes a request's attribute x and its options a, b, c and so on, each with one fact.
func column(attribute string, facts ...string) string {
	var candidates []string
	for i, fact := range facts {
		candidates = append(candidates, fmt.Sprintf(`{"candidate_id": "%c", "facts": {"x": %s}}`, 'a'+i, fact))
	}
	return fmt.Sprintf(`"attributes": [{"attribute_id": "x", %s}], "candidates": [%s]`, attribute, strings.Join(candidates, ", "))
}

// sides writes parties p1, p2 and so on, each with one item of structured evidence that holds the given rules.
func sides(rules ...string) string {
	var parties []string
	for i, own := range rules {
		parties = append(parties, fmt.Sprintf(`{"party_id": "p%d", "evidence": [{"kind": "structured", "rules": [%s]}]}`, i+1, own))
	}
	return `"parties": [` + strings.Join(parties, ", ") + `]`
}

func limit(attribute, op, value string) string {
	return fmt.Sprintf(`{"kind": "limit", "predicate": {"attribute_id": %q, "op": %q, "value": %s}}`, attribute, op, value)
}

func prefer(attribute, direction string) string {
	return fmt.Sprintf(`{"kind": "preference", "attribute_id": %q, "direction": %q}`, attribute, direction)
}

func object(members ...string) string { return "{" + strings.Join(members, ", ") + "}" }

func same(t testing.TB, what string, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func mentions(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q lacks %q", text, part)
		}
	}
}

// cells lists an attribute's cells as "id=value".
func cells(p *problem.Problem, attributeID string) []string {
	attribute, _ := p.Table.Attribute(attributeID)
	var all []string
	for i, option := range p.Table.Options {
		all = append(all, option.ID+"="+p.Table.Attributes[attribute].FormatCell(p.Table.Cell(i, attribute), ""))
	}
	return all
}

func codes(diagnostics []problem.Diagnostic) []string {
	var all []string
	for _, diagnostic := range diagnostics {
		all = append(all, diagnostic.Code)
	}
	return all
}
