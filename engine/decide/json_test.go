package decide_test

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"parley/engine/decide"
	"parley/engine/spec"
)

func TestTheSameProblemGivesTheSameBytes(t *testing.T) {
	request := sample(t, "everything.json")
	first := decided(t, service(t), request)
	want := encoded(t, first)
	same(t, "a second run", encoded(t, decided(t, service(t), request)), want)
	same(t, "a request that was stored", encoded(t, decided(t, service(t), encoded(t, decoded[decide.Request](t, request)))), want)

	problem := encoded(t, first.Compile.Problem)
	same(t, "a problem read back", encoded(t, decoded[spec.Problem](t, problem)), problem)
	mentions(t, problem, `"fee":{"status":"known","value":4500}`, `"deposit":{"status":"known","value":1250}`,
		`"op":"lt","value":2500`, `"weight":0.001`, `"value":9007199254740993`)
}

func TestTheHashFollowsContentAndNotSpelling(t *testing.T) {
	s := service(t)
	request := sample(t, "everything.json")
	hash := decided(t, s, request).Compile.ContentHash
	for old, c := range map[string]struct {
		changed string
		differs bool
	}{
		`"rating": 4.25`:              {`"rating": "4.2500"`, false},
		`"drive": 0.5`:                {`"drive": "30 min"`, false},
		`"path_semantics": "direct"`:  {`"inference_policy": "confirmed_only"`, false},
		`"target": "50 min"`:          {`"target": "3000 s", "priority": 1`, false},
		`"seats": 20`:                 {`"seats": 21`, true},
		`"style": null`:               {`"style": {"status": "not_applicable"}`, true},
		`"cook": 0.3`:                 {`"cook": 0.4`, true},
		`"06:30"`:                     {`"06:31"`, true},
		`"priority": 2`:               {`"priority": 3`, true},
		`"visible_to": ["rosa"]`:      {`"visible_to": []`, true},
		`"cumulative": true`:          {`"cumulative": false`, true},
		`"prep_kai": 120`:             {`"prep_kai": 121`, true},
		`"max_comparisons": 100000`:   {`"max_comparisons": 100001`, true},
		`"status": "hypothesis"`:      {`"status": "superseded"`, true},
		`"op": "ge", "value": 9.5}}]`: {`"op": "gt", "value": 9.5}}]`, true},
	} {
		mentions(t, request, old)
		if got := decided(t, s, strings.Replace(request, old, c.changed, 1)).Compile.ContentHash; (got != hash) != c.differs {
			t.Errorf("with %s, the hash differs: %t", c.changed, got != hash)
		}
	}
}

func TestStoredPiecesAssembleIntoTheSameProblem(t *testing.T) {
	s := service(t)
	request := decoded[decide.Request](t, sample(t, "everything.json"))
	pool, err := decide.CompileTable(request.Attributes, request.Candidates, decide.ByIdentity)
	if err != nil {
		t.Fatal(err)
	}
	candidates := decoded[spec.Candidates](t, encoded(t, spec.FromTable(pool.Table)))
	if pool, err = decide.CompileTable(pool.Table.Attributes, *candidates, decide.ByIdentity); err != nil {
		t.Fatal(err)
	}
	parts := decide.Parts{
		Context: request.Context, Kind: request.Kind, Pool: pool,
		OutcomeRules: request.OutcomeRules, Decision: request.Decision, Coverage: request.Coverage,
	}
	for _, party := range request.Parties {
		side, err := s.CompileSide(t.Context(), ana, decide.SideRequest{Pool: pool, Party: party})
		if err != nil {
			t.Fatal(err)
		}
		parts.Sides = append(parts.Sides, *decoded[decide.Side](t, encoded(t, side)))
	}
	p, err := decide.Assemble(parts)
	if err != nil {
		t.Fatal(err)
	}
	same(t, "hash", p.Hashes().Content, decided(t, s, sample(t, "everything.json")).Compile.ContentHash)
}

func TestANumberIsTheSameBareOrQuoted(t *testing.T) {
	s := service(t)
	rapid.Check(t, func(r *rapid.T) {
		attribute := rapid.SampledFrom([]string{
			`"type": "integer"`, `"type": "decimal"`, `"type": "money"`, `"currency": "JPY"`, `"type": "duration"`,
			`"type": "duration", "unit": "years"`, `"type": "duration", "unit": "ms"`,
		}).Draw(r, "attribute")
		bare := rapid.SliceOfN(rapid.StringMatching(`-?(0|[1-9][0-9]{0,21})(\.0|\.[0-9]{1,19})?`), 1, 4).Draw(r, "numbers")
		var quoted []string
		for _, number := range bare {
			quoted = append(quoted, `"`+number+`"`)
		}
		slow, err := try(t, s, object(column(attribute, quoted...)))
		if err != nil {
			if _, bareErr := try(t, s, object(column(attribute, bare...))); bareErr == nil {
				r.Fatalf("only quoted numbers gave %v", err)
			}
			return
		}
		if fast := decided(t, s, object(column(attribute, bare...))); fast.Compile.ContentHash != slow.Compiled.ContentHash {
			r.Fatalf("%s is not %s", encoded(t, fast.Compile.Problem), encoded(t, slow.Compiled.Problem))
		}
	})
}

func TestVerifyRefusesAChangedProblemOrResult(t *testing.T) {
	saved := encoded(t, decided(t, service(t), sample(t, "dinner.json")))
	for old, changed := range map[string]string{
		`"op":"le","value":4000`:                 `"op":"le","value":4100`,
		`"known_nondominated":["lotus","forno"]`: `"known_nondominated":["lotus"]`,
		`"by":"lotus"`:                           `"by":"forno"`,
	} {
		mentions(t, saved, old)
		if _, err := decoded[decide.Saved](t, strings.Replace(saved, old, changed, 1)).Verify(); err == nil {
			t.Errorf("%s passed", changed)
		}
	}
}

// BenchmarkDecide goes from the bytes of a request to the bytes of its report, with three parties.
func BenchmarkDecide(b *testing.B) {
	for _, size := range []int{10_000, 100_000} {
		random := rand.New(rand.NewPCG(1, 2))
		candidates := make([]string, size)
		for i := range candidates {
			candidates[i] = fmt.Sprintf(`{"candidate_id": "o%d", "label": "Place %[1]d", "facts": {"price": "$%d.%02d", "walk": %d, "seats": %d}}`,
				i, random.IntN(9000), random.IntN(100), random.IntN(900), random.IntN(1<<30))
		}
		request := object(`"attributes": [{"attribute_id": "price", "type": "money"}, {"attribute_id": "walk", "type": "duration"},
			{"attribute_id": "seats", "type": "integer"}]`, `"candidates": [`+strings.Join(candidates, ",")+`]`,
			sides(prefer("price", "min"), prefer("walk", "min"), prefer("seats", "max")))
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			s := service(b)
			b.ReportAllocs()
			for b.Loop() {
				decision, err := try(b, s, request)
				if err != nil {
					b.Fatal(err)
				}
				if err := json.NewEncoder(io.Discard).Encode(decision.Report()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
