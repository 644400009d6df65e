package terms

import (
	"slices"
	"strings"
	"testing"
)

// The longest spelling wins, so "fried chicken" would hide its chicken if it were listed only as something fried.
func TestADishHoldsTheFoodsInItsName(t *testing.T) {
	graph, err := Load(nil)
	if err != nil {
		t.Fatal(err)
	}
	// These words also name a form, as in almond milk, or are part of a name that means something else.
	lookAlikes := Stems("milk butter cream cheese yogurt flour soda ale beer cocktail burger sausage bacon ham pepperoni steak tartare " +
		"cake pie pudding mac pepper goose oyster kidney chestnut scotch cider wine cocoa bao pinot bean cow fried tortilla noodle")
	for spelling, senses := range graph.byStems {
		dish, words := Set{}, strings.Fields(spelling)
		dish.AddAll(senses, Yes)
		if First(senses, Food) == nil || dish[graph.Get(Food, "fast_food")] == Yes || dish[graph.Get(Food, "utensil")] == Yes ||
			slices.Contains(words, "and") {
			continue
		}
		for _, word := range words {
			named := First(graph.byStems[word], Food)
			if named != nil && dish[named] != Yes && !slices.Contains(lookAlikes, word) && !named.Within(graph.Get(Food, "staple")) {
				t.Errorf("%q is not listed under %s", spelling, named.ID)
			}
		}
	}
}
