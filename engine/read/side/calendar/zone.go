package calendar

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"parley/engine/phrase"
	"parley/engine/problem"
	"parley/engine/read/text"
	"parley/engine/read/vocab"
)

//go:embed zones.txt
var zoneFile string

var places = sync.OnceValue(func() *vocab.Lexicon { return vocab.Parse(zoneFile) })

// longestCity is the most words in a city's name.
const longestCity = 3

// ZoneAt reads the time zone that begins at tokens[i], from a city, a country, an abbreviation, an IANA name or an
// offset such as "UTC+5:30". It returns the index after it.
func ZoneAt(tokens []text.Token, i int) (zone string, end int, ok bool) {
	if match, ok := places().At(tokens, i); ok {
		if offset, end, ok := offsetAt(tokens, match.To); ok && match.Is("UTC") {
			return offset, end, true
		}
		return match.Classes[0], match.To, true
	}
	regions := []string{"Europe", "America", "Asia", "Africa", "Australia", "Pacific"}
	if text.WordAt(tokens, i+1) == "/" && tokens[i].Kind == text.Word {
		regions, i = []string{phrase.Capital(tokens[i].Word)}, i+2
	}
	var city []string
	for end = i; end < len(tokens) && len(city) < longestCity; end++ {
		if tokens[end].Word == "_" {
			continue
		}
		if tokens[end].Kind != text.Word || len(tokens[end].Word) < 2 {
			break
		}
		city = append(city, phrase.Capital(tokens[end].Word))
		for _, region := range regions {
			zone = region + "/" + strings.Join(city, "_")
			if _, err := problem.LoadZone(zone); err == nil {
				return zone, end + 1, true
			}
		}
	}
	return "", i, false
}

// WhereaboutsAt reads "am in Bangalore", "Oslo here" or "timezone is CET".
// It returns the index of the place and the one after it.
func WhereaboutsAt(tokens []text.Token, i int) (zone string, place, end int, ok bool) {
	if i == 0 && slices.Contains(text.Words(tokens[:min(len(tokens), longestCity+1)]), "here") {
		if zone, end, ok = ZoneAt(tokens, i); ok && text.WordAt(tokens, end) == "here" {
			return zone, i, end + 1, true
		}
	}
	located, ok := words().At(tokens, i, "located")
	if !ok || text.WordAt(tokens, i-1) == "it" || tokens[i].Word == "be" && text.WordAt(tokens, i-1) != "will" {
		return "", i, i, false
	}
	zone, end, ok = ZoneAt(tokens, located.To)
	return zone, located.To, end, ok
}

func offsetAt(tokens []text.Token, i int) (string, int, bool) {
	sign := text.WordAt(tokens, i)
	clock, ok := text.ClockAt(tokens, i+1)
	if sign != "+" && sign != "-" || !ok || clock.Since > 14*time.Hour {
		return "", i, false
	}
	return fmt.Sprint(sign, problem.FormatClock(clock.Since)), clock.To, true
}
