package act

import (
	"regexp"
	"slices"
	"time"

	"github.com/shopspring/decimal"

	"parley/engine/guard/terms"
)

// A flight is a red-eye if it leaves between these times, and may be one if it leaves up to two hours earlier.
const (
	redEyeFrom  = 22 * time.Hour
	redEyeUntil = 4 * time.Hour
)

var flightNumber = regexp.MustCompile(`^([A-Z][A-Z\d]) ?\d{0,4}$`)

func (a *Act) readTravel() {
	if a.Has(terms.Item, "seat") && !a.Look && !a.Exit {
		a.do(terms.Yes, "book", "buy")
		a.involve(terms.Yes, terms.Item, "flight")
	}
	if !a.Does("book", "buy") {
		return
	}
	for _, f := range a.fields {
		if cabins := a.graph.All(terms.Stems(spaced(f.value[:min(len(f.value), longestName)])), terms.Cabin); f.under("cabin") && cabins != nil {
			a.name(terms.Cabin, f.value, cabins[0].Terms)
		}
		if code := flightNumber.FindStringSubmatch(f.value); code != nil && f.is("flight") {
			a.name(Vendor, f.value, a.graph.Exactly(terms.Stems("iata "+code[1]), terms.Venue))
		} else if f.under("flight") && len(f.value) <= longestName && len(a.Named(Vendor)) == 0 {
			if airline := a.graph.Exactly(terms.Stems(f.value), terms.Venue); airline != nil {
				a.name(Vendor, f.value, airline)
			}
		}
		if slices.Contains(f.stems, "refundable") && isBoolean(f.value) && f.set() == slices.Contains(f.words, "non") {
			a.involve(terms.Yes, terms.Item, "non_refundable")
		}
	}
	if !a.Has(terms.Item, "refundable") {
		a.involve(terms.Maybe, terms.Item, "non_refundable")
	}
	hasLegs := (a.option("segments") || a.option("layover")) && !a.Has(terms.Item, "train")
	if a.option("airline") || a.option("flight") || hasLegs || a.Has(terms.Venue, "airline") {
		a.involve(terms.Yes, terms.Item, "flight")
		a.do(terms.Yes, "book")
	}
	if a.Has(terms.Item, "flight") {
		a.readFlight()
	}
}

func (a *Act) readFlight() {
	layover := terms.Maybe
	if stops, ok := a.Stops(); ok {
		layover = terms.Sure(stops.Amount.IsPositive())
	} else if a.Has(terms.Item, "nonstop") {
		layover = terms.No
	}
	a.involve(layover, terms.Item, "layover")
	a.involve(layover.Not(), terms.Item, "nonstop")

	clock := a.Time.Clock()
	overnight := a.Time.End.Truncate(day).Sub(a.Time.Start.Truncate(day)) == day
	switch {
	case a.Time.HasClock && (clock >= redEyeFrom || clock < redEyeUntil || overnight && clock >= redEyeFrom-2*time.Hour):
		a.involve(terms.Yes, terms.Item, "red_eye")
	case !a.Time.HasClock, clock >= redEyeFrom-2*time.Hour && a.Time.End.IsZero():
		a.involve(terms.Maybe, terms.Item, "red_eye")
	}
}

// Stops returns how often a journey stops on the way.
func (a *Act) Stops() (Number, bool) {
	measure := a.graph.Get(terms.Measure, "stops")
	if stated := a.Measured(measure); len(stated) > 0 {
		return stated[0], true
	}
	stops, legs := a.Count(append(slices.Clone(measure.Stems), "via")), a.Count([]string{"segment", "leg"})
	return Number{Amount: decimal.NewFromInt(int64(max(stops, legs-1)))}, stops+legs > 0
}
