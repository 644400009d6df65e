package guard

import (
	"slices"

	"parley/engine/guard/terms"
	"parley/engine/read/text"
)

// foodsRuledOut reads allergies and diets: "allergic to nuts and soy", "a sesame allergy", "I'm vegan".
func (r *reader) foodsRuledOut(words tokens) (foods []string) {
	stems := stemsOf(words)
	for _, match := range grammar().All(words, "allergy", "allergy_after") {
		if match.Is("allergy") {
			foods = append(foods, r.subjectsOf(r.objects(r.cutAside(beforeBan(words[match.To:]))))...)
			continue
		}
		to := match.From
		for _, food := range slices.Backward(r.graph.All(stems[:match.From], terms.Food)) {
			if food.To == to || food.To == to-1 && to < match.From && !grammar().Has(words[to-1:to], "never") {
				foods, to = append(foods, food.Terms[0].ID), food.From
			}
		}
	}
	for _, match := range r.graph.All(stems, terms.Diet) {
		denied := grammar().Has(lastClause(words[:match.From]), "never") && !grammar().Has(words[:match.From], "except") &&
			text.WordAt(words, match.From-1) != "non"
		liked := grammar().Has(lastClause(words[:match.From]), "liking") && !grammar().Has(words, "confined", "denial")
		for _, food := range match.Terms[0].Members {
			if !denied && !liked {
				foods = append(foods, food.ID)
			}
		}
	}
	if at := slices.Index(foods, "milk"); at >= 0 { // the allergen is in all that is made of it
		foods[at] = "dairy"
	}
	return foods
}

func beforeBan(words tokens) tokens {
	if ban, ok := grammar().Find(words, "never"); ok {
		return words[:ban.From]
	}
	return words
}
