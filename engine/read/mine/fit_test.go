package mine

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"parley/engine/guard"
)

var refit = flag.Bool("update", false, "fit weights.tsv anew from testdata/corpus")

// lesson is a sentence of the corpus, with its label as odds.
type lesson struct {
	features []string
	want     odds
}

// corpus returns one in every so many of the sentences.
func corpus(t *testing.T, every int) (all []lesson) {
	t.Helper()
	names, _ := filepath.Glob(filepath.Join("testdata", "corpus", "*.txt"))
	cases, _ := filepath.Glob(filepath.Join("testdata", "messages-*.txt"))
	labels := map[string]odds{"-": {passing: 1}, "taste": {leaning: 1}, "style": {leaning: 1}, "rule": {rule: 1}, "ban": {rule: 1}}
	miner := Miner{Vocabulary: guard.NewVocabulary(nil)}
	for _, name := range append(names, cases...) {
		content, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for at, line := range slices.Collect(strings.Lines(string(content))) {
			if line[0] == '#' || at%every != 0 {
				continue
			}
			row := strings.Split(strings.ReplaceAll(strings.TrimSpace(line), `\n`, "\n"), " | ")
			want, single := labels[row[0]]
			if m := walk(row[1], miner.readings()); single && len(m.passages) == 1 {
				all = append(all, lesson{m.features(m.passages[0], m.found), want})
			}
		}
	}
	return all
}

// fit runs stochastic gradient descent with a falling rate. Features that are rare or end up slight are left out.
func fit(lessons []lesson) weights {
	const epochs, firstRate, decay, fewest, slightest = 20, 0.1, 0.002, 3, 0.12
	seen := map[string]int{}
	for _, l := range lessons {
		for _, feature := range l.features {
			seen[feature]++
		}
	}
	table, random := weights{}, rand.New(rand.NewPCG(1, 2))
	for epoch := range epochs {
		rate := firstRate * float64(epochs-epoch) / epochs
		for _, at := range random.Perm(len(lessons)) {
			l := lessons[at]
			got := table.odds(l.features)
			for _, feature := range l.features {
				if w := table[feature]; seen[feature] >= fewest {
					w.leaning += rate * (l.want.leaning - got.leaning - decay*w.leaning)
					w.rule += rate * (l.want.rule - got.rule - decay*w.rule)
					table[feature] = w
				}
			}
		}
	}
	maps.DeleteFunc(table, func(_ string, w weight) bool { return max(math.Abs(w.leaning), math.Abs(w.rule)) < slightest })
	return table
}

// agreement is the share of lessons in which the weights tell a lasting sentence from a passing one.
func agreement(table weights, lessons []lesson) float64 {
	right := 0
	for _, l := range lessons {
		if (table.odds(l.features).passing > 0.5) == (l.want.passing == 1) {
			right++
		}
	}
	return float64(right) / float64(len(lessons))
}

// The features come from the lexicon and the grammar, so weights that were fitted to older ones drift from the corpus.
func TestWeightsFitTheCorpus(t *testing.T) {
	if !*refit {
		if got := agreement(fitted(), corpus(t, 10)); got < 0.99 {
			t.Errorf("the weights agree with %.3f of the corpus; run this test with -update", got)
		}
		return
	}
	lessons := corpus(t, 1)
	cut := len(lessons) / 5
	heldOut := agreement(fit(lessons[cut:]), lessons[:cut])
	t.Logf("fitted without the first fifth of %d sentences, they agree with %.3f of it", len(lessons), heldOut)
	table := fit(lessons)
	var out strings.Builder
	out.WriteString("# Written by go test -run Weights -update: a feature, and its weights for a leaning and for a rule.\n")
	for _, feature := range slices.Sorted(maps.Keys(table)) {
		fmt.Fprintf(&out, "%s\t%.2f\t%.2f\n", feature, table[feature].leaning, table[feature].rule)
	}
	if err := os.WriteFile("weights.tsv", []byte(out.String()), 0o600); err != nil {
		t.Fatal(err)
	}
}
