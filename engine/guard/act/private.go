package act

import (
	"regexp"
	"slices"

	"parley/engine/guard/terms"
)

// privateForms are the things that a text gives away by their form, without naming them.
var privateForms = []struct {
	kind terms.Kind
	id   string
	form *regexp.Regexp
}{
	{terms.Item, "ssn", regexp.MustCompile(`\b\d{3}-\d\d-\d{4}\b`)},
	{terms.Item, "card_number", regexp.MustCompile(`\b[3-6]\d{3}([ -]?\d{4}){3}\b`)},
	{terms.Item, "bank_details", regexp.MustCompile(`\b[A-Z]{2}\d\d( ?[A-Z\d]{4}){3,7}`)},
	{terms.Item, "phone_number", regexp.MustCompile(`\+\d[\d ()-]{8,}\d|\b\d{3}\)?[ .-]\d{3}[ .-]\d{4}\b|\b0\d{4} ?\d{6}\b`)},
	{terms.Item, "home_address", regexp.MustCompile(`\b\d+\w? (\p{Lu}\pL+ )+(St|Street|Rd|Road|Ave|Avenue|Lane|Drive|Blvd|Way)\b`)},
	{terms.Path, "secret", regexp.MustCompile(`\b(sk[-_]\w|gh[pos]_|AKIA|xox[bp]-)[\w-]{8,}|BEGIN [A-Z ]*PRIVATE KEY`)},
}

// readPrivate finds personal data and credentials in what a call hands over. Whom it goes to is not handed over.
func (a *Act) readPrivate(f field) {
	personal := a.graph.Get(terms.Item, "personal_data")
	for _, match := range a.graph.All(f.stems, terms.Item) {
		if at := slices.IndexFunc(match.Terms, func(t *terms.Term) bool { return t.Within(personal) }); at >= 0 && !a.Does("send") {
			a.Things.Add(match.Terms[at], terms.Yes)
		}
	}
	if a.Look || f.under("recipient") || len(f.value) > longestRead {
		return
	}
	for _, private := range privateForms {
		if private.form.MatchString(f.value) {
			a.involve(terms.Yes, private.kind, private.id)
		}
	}
	if a.Does("send", "share") && f.is("prose") {
		for _, match := range a.graph.All(terms.Stems(f.value), terms.Item, terms.Path) {
			a.Things.AddAll(slices.DeleteFunc(slices.Clone(match.Terms), func(t *terms.Term) bool {
				return !t.Within(personal) && t.ID != "secret"
			}), terms.Yes)
		}
	}
}
