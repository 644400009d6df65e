package act

import (
	"maps"
	"slices"
	"strings"

	"parley/engine/guard/terms"
	"parley/engine/read/text"
)

// readFood finds what each dish of an order has or may have in it.
func (a *Act) readFood(tool string) {
	booksNoMeal := a.Has(terms.Item, "meeting", "flight", "hotel", "train", "car_rental") && !a.option("meal")
	if a.Look || a.Exit || !a.Does("buy", "book", "cook") && !a.Vague || booksNoMeal {
		return
	}
	dishes := map[int][]field{}
	meal := lexicon().Has(text.Tokenize(spaced(tool)), "food")
	inName := terms.Set{}
	a.readDishText(spaced(tool), inName)
	for _, f := range a.fields {
		for _, class := range a.graph.RuledOut(terms.Stems(f.value[:min(len(f.value), longestName)])) {
			inName.Remove(class)
		}
		meal = meal || f.under("food")
		if !f.under("avoided") && !f.is("secret") && len(f.value) <= longestRead {
			dishes[f.item] = append(dishes[f.item], f)
		}
	}
	a.Things.Merge(inName, terms.Yes)
	if _, served := a.first(func(f field) bool { return f.under("served") }); (served || strings.Contains(tool, "food")) && a.Does("buy") {
		a.involve(terms.Yes, terms.Item, "takeaway")
	} else if meal && a.Does("buy") {
		a.involve(terms.Maybe, terms.Item, "takeaway")
	}
	for item, fields := range dishes {
		known := a.readDish(fields)
		_, named := a.first(func(f field) bool {
			return f.item == item && !f.under("place") && (f.is("food") || f.item > 0 || f.listed)
		})
		if meal && !known && a.Does("buy") && (named || len(dishes) == 1) && !a.Does("book") {
			fastFood := a.graph.Get(terms.Food, "fast_food")
			a.Things.AddAll(slices.DeleteFunc(slices.Clone(a.graph.OfKind(terms.Food)), func(t *terms.Term) bool {
				return t.Within(fastFood)
			}), terms.Maybe)
		}
	}
}

// readDish reads the fields of one dish, and reports whether they say anything of what it is.
func (a *Act) readDish(fields []field) (known bool) {
	named, listed, places := terms.Set{}, terms.Set{}, terms.Set{}
	var claims, replaced []*terms.Term
	hasList := false
	for _, f := range fields {
		switch {
		case isBoolean(f.value):
			if f.set() {
				claims = append(claims, a.readDishText(strings.Join(f.words, " "), named)...)
			}
		case f.under("place"):
			a.readDishText(f.value, places)
		case f.under("ingredients"):
			hasList = true
			a.readDishText(f.value, listed)
		case f.is("prose"):
			// A note may ask for more of something, and can't be trusted to take it out of a dish.
			a.readDishText(f.value, listed)
		case slices.Equal(f.words, []string{"milk"}):
			// The argument's name completes its value: "milk": "oat".
			replaced = append(replaced, a.readDishText(f.value+" milk", listed)...)
		default:
			claims = append(claims, a.readDishText(f.value, named)...)
		}
	}
	known = hasList || named.HasKind(terms.Food) || len(claims) > 0 && slices.ContainsFunc(fields, func(f field) bool {
		kept, _ := splitDenied(f.value) // "vegan cheese" is a food that its claim has taken out
		return len(a.graph.All(kept, terms.Food)) > 0
	})
	// With its ingredients listed, or a claim such as "vegan", a dish has none of what it only might have had.
	maps.DeleteFunc(named, func(food *terms.Term, truth terms.Truth) bool {
		return truth == terms.Maybe && (hasList || slices.ContainsFunc(claims, food.Within))
	})
	for _, class := range replaced {
		named.Remove(class)
	}
	a.Things.Merge(named, terms.Yes)
	a.Things.Merge(listed, terms.Yes)
	if fastFood := a.graph.Get(terms.Food, "fast_food"); places[fastFood] == terms.Yes {
		maps.DeleteFunc(places, func(food *terms.Term, _ terms.Truth) bool { return !food.Within(fastFood) })
		a.Things.Merge(places, terms.Yes)
	} else if !known && len(fields) == len(a.fields) {
		a.Things.Merge(places, terms.Maybe)
	}
	return known
}

// readDishText adds the foods in a text, and returns the classes that the text denies.
func (a *Act) readDishText(written string, into terms.Set) (denied []*terms.Term) {
	kept, refused := splitDenied(written)
	for _, match := range a.graph.All(refused, terms.Food) {
		denied = append(denied, match.Terms...)
	}
	for _, match := range a.graph.All(kept, terms.Food) {
		foods := terms.Set{}
		foods.AddAll(match.Terms, terms.Yes)
		// A word such as "vegan" speaks for the food after it, and not for the bacon that is added to a vegan burger.
		qualified := a.graph.RuledOut(kept[max(0, match.From-qualifierReach):min(len(kept), match.To+1)])
		for _, class := range slices.Concat(denied, qualified) {
			foods.Remove(class)
		}
		into.Merge(foods, terms.Yes)
	}
	return append(denied, a.graph.RuledOut(kept)...)
}

// qualifierReach is how many words before a food can rule it out.
const qualifierReach = 2
