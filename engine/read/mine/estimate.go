package mine

import (
	_ "embed"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// odds are the chances that a sentence states nothing lasting, a leaning or a rule. They sum to one.
type odds struct{ passing, leaning, rule float64 }

// weight is what one feature adds to the log odds of a leaning and of a rule, each against nothing lasting.
type weight struct{ leaning, rule float64 }

// weights are a logistic regression over the features of a sentence.
type weights map[string]weight

//go:embed weights.tsv
var weightTable string

var fitted = sync.OnceValue(func() weights {
	table := make(weights, strings.Count(weightTable, "\n"))
	for line := range strings.Lines(weightTable) {
		if fields := strings.Split(strings.TrimSpace(line), "\t"); line[0] != '#' {
			// The fitting writes the file, and a test reads it back.
			leaning, _ := strconv.ParseFloat(fields[1], 64)
			rule, _ := strconv.ParseFloat(fields[2], 64)
			table[fields[0]] = weight{leaning, rule}
		}
	}
	return table
})

func (table weights) odds(features []string) odds {
	var sum weight
	for _, feature := range features {
		sum.leaning += table[feature].leaning
		sum.rule += table[feature].rule
	}
	leaning, rule := math.Exp(sum.leaning), math.Exp(sum.rule)
	all := 1 + leaning + rule
	return odds{1 / all, leaning / all, rule / all}
}

// featuresOf lists, each once, the signs given and what words show: each word, each class of the lexicon, each pair of
// neighbouring words, and the outline that is left when every word outside the grammar is blanked.
func featuresOf(w words, signs []string) []string {
	features := []string{"<sentence>"}
	for _, sign := range signs {
		features = append(features, "<"+sign+">")
	}
	word, shape, earlier := "^", "^", ""
	for at, t := range w {
		match, _ := grammar().At(w, at)
		for _, class := range match.Classes {
			features = append(features, "["+class+"]")
			if at == 0 {
				features = append(features, "^ ["+class+"]")
			}
		}
		next := pick(w[at:at+1].hasNumber(), "0", t.Word)
		features = append(features, pick(next == "0", next, t.Stem), word+" "+next)
		if outline := outlineOf(w[at:]); outline != shape {
			features = append(features, "~ "+shape+" "+outline, "~ "+earlier+" "+shape+" "+outline)
			earlier, shape = shape, outline
		}
		word = next
	}
	features = append(features, word+" $", "~ "+earlier+" "+shape+" $")
	slices.Sort(features)
	return slices.Compact(features)
}

// outlineOf is the first word if it holds a sentence together, and otherwise its form.
func outlineOf(w words) string {
	first := w[:1]
	switch {
	case first.hasNumber():
		return "0"
	case !isWord(w[0]), first.starts("skeleton"):
		return w[0].Word
	case first.isPast():
		return "-ed"
	case first.isGerund():
		return "-ing"
	case isPlural(w[0]):
		return "-s"
	case first.starts("act"):
		return "-do"
	}
	return "-"
}
