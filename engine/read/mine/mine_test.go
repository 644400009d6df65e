package mine_test

import (
	"iter"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"parley/engine/guard"
	"parley/engine/read/mine"
)

func newMiner() mine.Miner { return mine.Miner{Vocabulary: guard.NewVocabulary(nil)} }

func mined(t testing.TB, miner mine.Miner, message string) []mine.Found {
	t.Helper()
	found, err := miner.Mine(t.Context(), message)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// rows yields the fields of each case in the files that match a pattern.
func rows(t testing.TB, pattern string) iter.Seq[[]string] {
	t.Helper()
	names, _ := filepath.Glob(filepath.Join("testdata", pattern))
	if len(names) == 0 {
		t.Fatalf("no file matches %s", pattern)
	}
	return func(yield func([]string) bool) {
		for _, name := range names {
			content, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			for line := range strings.Lines(string(content)) {
				if line[0] != '#' && !yield(strings.Split(strings.ReplaceAll(strings.TrimSpace(line), `\n`, "\n"), " | ")) {
					return
				}
			}
		}
	}
}

func label(all []mine.Found) string {
	if len(all) == 0 {
		return "-"
	}
	names := map[mine.Kind]string{mine.PersonalStyle: "style", mine.Behavioral: "taste", mine.HardConstraint: "rule"}
	var labels []string
	for _, found := range all {
		if found.AutoActivate {
			labels = append(labels, "ban")
		} else {
			labels = append(labels, names[found.Kind])
		}
	}
	return strings.Join(labels, "+")
}

func TestMessages(t *testing.T) {
	miner := newMiner()
	for row := range rows(t, "messages-*.txt") {
		if found := mined(t, miner, row[1]); label(found) != row[0] {
			t.Errorf("%q gives %s, want %s: %+v", row[1], label(found), row[0], found)
		}
	}
}
