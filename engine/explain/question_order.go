package explain

import (
	"slices"

	"parley/engine/phrase"
)

// The count behind an order question looks at every pair of a sample, for each of a side's first few keys.
const (
	sampleSize  = 150
	keysPerSide = 4
)

// sample is an even spread of the options in the running, each ranked on every key so that comparing is cheap.
type sample struct {
	size int
	// ranks is indexed by side, key and member; a key that is not known has the rank none.
	ranks [][][]int
}

func (v *View) drawSample() sample {
	options := v.remaining
	if len(options) > sampleSize {
		options = make([]int, sampleSize)
		for i := range options {
			options[i] = v.remaining[i*len(v.remaining)/sampleSize]
		}
	}
	drawn := sample{size: len(options), ranks: make([][][]int, len(v.sides))}
	for side := range v.sides {
		for k := range v.sides[side].keys {
			drawn.ranks[side] = append(drawn.ranks[side], v.sides[side].keys[k].ranks(options))
		}
	}
	return drawn
}

// ranks counts, for each of the options, how many of them are better on the key.
func (k *key) ranks(options []int) []int {
	order := func(a, b int) int { return byKeys([]*key{k}, a, b) }
	sorted := slices.SortedFunc(slices.Values(options), order)
	ranks := make([]int, len(options))
	for i, option := range options {
		ranks[i] = none
		if k.known(option) {
			ranks[i], _ = slices.BinarySearchFunc(sorted, option, order)
		}
	}
	return ranks
}

func (s sample) compare(side, key, a, b int) (int, bool) {
	ranks := s.ranks[side][key]
	return ranks[a] - ranks[b], ranks[a] != none && ranks[b] != none
}

// removed counts the members that would be beaten if the side put one key before the others of its priority.
func (v *View) removed(drawn sample, side, first int) (count int) {
	var buffer [8]int
	beats := func(a, b int) bool {
		if order, known := drawn.compare(side, first, a, b); !known || order >= 0 {
			return false
		}
		for i := range v.sides {
			keys := v.sides[i].keys
			if i == side {
				keys = keys[:slices.IndexFunc(keys, func(k key) bool { return k.rule.Level() == keys[first].rule.Level() })]
			}
			if _, ok := ahead(keys, func(k int) (int, bool) { return drawn.compare(i, k, a, b) }, buffer[:0]); !ok {
				return false
			}
		}
		return true
	}
	for b := range drawn.size {
		for a := range drawn.size {
			if beats(a, b) {
				count++
				break
			}
		}
	}
	return count
}

// orderQuestions asks each side about the two of its keys that pull apart the most.
func (v *View) orderQuestions() (questions []Question) {
	if len(v.remaining) < 2 || !slices.ContainsFunc(v.sides, func(s side) bool { return len(s.keys) > 1 }) {
		return nil
	}
	drawn := v.drawSample()
	for side := range v.sides {
		keys := v.sides[side].keys
		keys = keys[:min(len(keys), keysPerSide)]
		counts := make([]int, len(keys))
		for k := range keys {
			counts[k] = v.removed(drawn, side, k) * len(v.remaining) / drawn.size
		}
		first, second, most := none, none, 0
		for a := range keys {
			for b := a + 1; b < len(keys); b++ {
				pullApart := keys[a].rule.Level() == keys[b].rule.Level() && min(counts[a], counts[b]) > 0
				if pullApart && keys[a].listed && keys[b].listed && counts[a]+counts[b] > most {
					first, second, most = a, b, counts[a]+counts[b]
				}
			}
		}
		if first != none {
			questions = append(questions, v.orderQuestion(side, &keys[first], &keys[second], counts[first], counts[second]))
		}
	}
	return questions
}

func (v *View) orderQuestion(side int, a, b *key, removedByA, removedByB int) Question {
	choices := []string{a.words.topic(a.rule), b.words.topic(b.rule)}
	if choices[0] == choices[1] {
		choices = []string{"“" + a.words.Rule(a.rule) + "”", "“" + b.words.Rule(b.rule) + "”"}
	}
	question := v.ofSide(side, OrderKeys, PreferenceQuestion, choices[0]+" matters more than "+choices[1]+", or the other way round")
	question.RuleIDs, question.Choices, question.Weight = []string{a.rule.ID, b.rule.ID}, choices, max(removedByA, removedByB)
	for _, id := range slices.Concat(a.rule.Attributes(), b.rule.Attributes()) {
		question.AttributeIDs = appendNew(question.AttributeIDs, id)
	}
	effect := "would remove "
	switch {
	case len(v.remaining) > sampleSize:
		effect = "could remove roughly "
	case removedByA != removedByB || !v.complete:
		effect = "could remove up to "
	}
	question.Text = "Which comes first for " + v.sides[side].name + ", " + phrase.Or(choices) + "? That " + effect +
		phrase.Count(question.Weight, "option") + "."
	return question
}
