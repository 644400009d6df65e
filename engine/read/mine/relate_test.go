package mine_test

import (
	"slices"
	"testing"

	"parley/engine/read/mine"
)

func TestRelate(t *testing.T) {
	miner := newMiner()
	for row := range rows(t, "pairs-*.txt") {
		first, second := mined(t, miner, row[1]), mined(t, miner, row[2])
		if len(first) == 0 || len(second) == 0 {
			t.Errorf("%q: nothing is mined from one of them", row)
			continue
		}
		// A statement is either mined, or added by hand in the user's own words.
		for _, pair := range [][2]string{{first[0].Statement, second[0].Statement}, {row[1], second[0].Statement}, {row[1], row[2]}} {
			a, b := mine.GistOf(pair[0]), mine.GistOf(pair[1])
			got := mine.Relate(a, b)
			if string(got) != expected(row) || mine.Relate(b, a) != got {
				t.Errorf("%q are %s, want %s\n%+v\n%+v", pair, got, expected(row), a, b)
				break
			}
		}
	}
}

func TestRelatedGistsShareAKey(t *testing.T) {
	var gists []mine.Gist
	for row := range rows(t, "pairs-*.txt") {
		gists = append(gists, mine.GistOf(row[1]), mine.GistOf(row[2]))
	}
	for _, a := range gists {
		for _, b := range gists {
			shared := slices.ContainsFunc(a.Keys(), func(key string) bool { return slices.Contains(b.Keys(), key) })
			if mine.Relate(a, b) != mine.Unrelated && !shared {
				t.Errorf("%+v and %+v are related, and share no key", a, b)
			}
		}
	}
}
