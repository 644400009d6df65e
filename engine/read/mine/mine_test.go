package mine_test

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"parley/engine/guard"
	"parley/engine/read/mine"
	"parley/engine/secret"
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

// expected is a case's label or, if the case is marked as a known miss, what the reader is known to give instead.
func expected(row []string) string {
	if got, missed := strings.CutPrefix(row[len(row)-1], "known miss: "); missed {
		return got
	}
	return row[0]
}

func TestMessages(t *testing.T) {
	miner := newMiner()
	for row := range rows(t, "messages-*.txt") {
		found := mined(t, miner, row[1])
		if want := expected(row); label(found) != want {
			t.Errorf("%q gives %s, want %s: %+v", row[1], label(found), want, found)
		}
		if strings.Count(label(found), "ban") > strings.Count(row[0], "ban") {
			t.Errorf("%q is wrongly activated, which is never an accepted miss", row[1])
		}
	}
}

func TestStatements(t *testing.T) {
	miner := newMiner()
	for row := range rows(t, "statements.txt") {
		var got []string
		for _, found := range mined(t, miner, row[0]) {
			got = append(got, fmt.Sprintf("%s (%s)", found.Statement, found.Dimension))
		}
		if !slices.Equal(got, row[1:]) {
			t.Errorf("%q gives %q, want %q", row[0], got, row[1:])
		}
	}
}

func TestQuoteIsTheClauseAsTyped(t *testing.T) {
	var quotes []string
	for _, found := range mined(t, newMiner(), "Héllo! I NEVER  trade gold because it bores me; pls keep ur replies short") {
		quotes = append(quotes, found.Quote)
	}
	if want := []string{"I NEVER  trade gold", "pls keep ur replies short"}; !slices.Equal(quotes, want) {
		t.Errorf("quotes are %q, want %q", quotes, want)
	}
}

func TestOnlyTheClauseWithASecretIsLost(t *testing.T) {
	found := mined(t, newMiner(), "Always sign in with the password Example-only-123, and keep replies short")
	if len(found) != 1 || found[0].Quote != "keep replies short" {
		t.Errorf("found %+v", found)
	}
}

func TestDescribe(t *testing.T) {
	for _, want := range []mine.Found{
		{Statement: "Never trade meme coins", Kind: mine.HardConstraint, Dimension: mine.AssetClass},
		{Statement: "no peanuts", Kind: mine.HardConstraint, Dimension: mine.Constraint},
		{Statement: "Vegetarian", Kind: mine.HardConstraint, Dimension: mine.Constraint},
		{Statement: "Can't eat gluten", Kind: mine.HardConstraint, Dimension: mine.Constraint},
		{Statement: "Max 3x leverage", Kind: mine.HardConstraint, Dimension: mine.Risk},
		{Statement: "Only use Base", Kind: mine.HardConstraint, Dimension: mine.Chain},
		{Statement: "Don't trade on Sundays.", Kind: mine.HardConstraint, Dimension: mine.Timing},
		{Statement: "Reply concisely", Kind: mine.PersonalStyle, Dimension: mine.Style},
		{Statement: "No emojis", Kind: mine.PersonalStyle, Dimension: mine.Style},
		{Statement: "call me Skipper", Kind: mine.PersonalStyle, Dimension: mine.Style},
		{Statement: "Prefer on-chain data over K-line", Kind: mine.Behavioral, Dimension: mine.Methodology},
		{Statement: "Like vegan desserts", Kind: mine.Behavioral, Dimension: mine.Constraint},
		{Statement: "Can't stand queues", Kind: mine.Behavioral, Dimension: mine.Constraint},
		{Statement: "quiet cafés", Kind: mine.Behavioral, Dimension: mine.Constraint},
	} {
		got, err := newMiner().Describe(want.Statement)
		if err != nil || got.Statement != want.Statement || got.Kind != want.Kind || got.Dimension != want.Dimension || got.AutoActivate {
			t.Errorf("Describe(%q) = %+v, %v; want %s, %s", want.Statement, got, err, want.Kind, want.Dimension)
		}
	}
}

// Editing or importing a row describes its statement anew, which must not lift a ban.
func TestABanIsStillOneWhenDescribed(t *testing.T) {
	miner := newMiner()
	for row := range rows(t, "messages-*.txt") {
		for _, found := range mined(t, miner, row[1]) {
			again, err := miner.Describe(found.Statement)
			if err != nil || found.AutoActivate && again.Kind != mine.HardConstraint {
				t.Errorf("%q is %s when mined and %s when described (%v)", found.Statement, found.Kind, again.Kind, err)
			}
		}
	}
}

func TestTopics(t *testing.T) {
	for source, want := range map[string][]mine.Topic{
		"where should I eat?":      {"food"},
		"Prefer aisle seats":       {"travel"},
		"Never trade meme coins":   {"money", "trading"},
		"Never force-push to main": {"code"},
		"good day to you":          nil,
	} {
		if got := mine.Topics(source); !slices.Equal(got, want) {
			t.Errorf("Topics(%q) = %v, want %v", source, got, want)
		}
	}
}

func FuzzMine(f *testing.F) {
	for row := range rows(f, "statements.txt") {
		f.Add(row[0])
	}
	miner := newMiner()
	f.Fuzz(func(t *testing.T, message string) {
		checkAnyText(t, miner, message)
	})
}

// Cutting and splicing real messages reaches the grammar's corners far sooner than changing their bytes does.
func TestSplicedMessages(t *testing.T) {
	var all [][]string
	for row := range rows(t, "messages-*.txt") {
		all = append(all, strings.Fields(row[1]))
	}
	miner, random := newMiner(), rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var spliced []string
		for range 1 + random.IntN(3) {
			from := all[random.IntN(len(all))]
			from = from[random.IntN(2)*random.IntN(len(from)):]
			spliced = append(spliced, from[:1+random.IntN(len(from))]...)
		}
		checkAnyText(t, miner, strings.Join(spliced, " "))
	}
}

func checkAnyText(t *testing.T, miner mine.Miner, message string) {
	t.Helper()
	defer func() {
		if failure := recover(); failure != nil {
			t.Errorf("%q panics: %v", message, failure)
		}
	}()
	for _, found := range mined(t, miner, message) {
		if found.Statement == "" || found.Quote == "" || !strings.Contains(message, found.Quote) || secret.Contains(found.Statement) {
			t.Errorf("%q gives %+v", message, found)
		}
		if found.AutoActivate && (found.Kind != mine.HardConstraint || !strings.HasPrefix(strings.ToLower(found.Statement), "no") &&
			!strings.Contains(strings.ToLower(found.Statement), "never")) {
			t.Errorf("%q activates %+v, which prohibits nothing", message, found)
		}
	}
	if _, err := miner.Describe(message); err != nil {
		t.Error(err)
	}
	if gist := mine.GistOf(message); len(gist.Terms) > 0 && mine.Relate(gist, gist) != mine.Same {
		t.Errorf("%q differs from itself", message)
	}
}

// Copied terminal output carries colour codes, and an old file ends its lines in CR.
func TestColourCodesAndLineEndsChangeNothing(t *testing.T) {
	miner := newMiner()
	statements := func(message string) (all []string) {
		for _, found := range mined(t, miner, message) {
			all = append(all, fmt.Sprint(found.Statement, found.AutoActivate))
		}
		return all
	}
	for row := range rows(t, "messages-*.txt") {
		want := statements(row[1])
		for _, variant := range []string{"\x1b[1;31m" + row[1] + "\x1b[0m", strings.ReplaceAll(row[1], "\n", "\r")} {
			if got := statements(variant); !slices.Equal(got, want) {
				t.Errorf("%q gives %q, want %q", variant, got, want)
			}
		}
	}
}

// Whatever the grammar can't place may be a retraction, so no ban is active beside it.
func TestUnknownWordsLeaveABanProposed(t *testing.T) {
	miner := newMiner()
	for row := range rows(t, "messages-*.txt") {
		if row[0] != "ban" {
			continue
		}
		ban := strings.TrimRight(row[1], ".!")
		for _, shape := range []string{"%s. Blorp the wug.", "Blorp the wug. %s", "%s\nblorp", "Blorp wug: %s", "%s 🦆"} {
			if message := fmt.Sprintf(shape, ban); strings.Contains(label(mined(t, miner, message)), "ban") {
				t.Errorf("%q is activated", message)
			}
		}
	}
}

// The bytes per second of a shape stay level as the message grows.
func BenchmarkMine(b *testing.B) {
	miner := newMiner()
	for name, piece := range map[string]string{
		"prose":   "I never lease cars, and I like my answers short. What should I cook tonight? ",
		"run-on":  "and I like tea and never sell but ",
		"one run": "really ",
		"marks":   `'a "b" (, `,
	} {
		for _, size := range []int{10_000, 100_000, 1_000_000} {
			message := strings.Repeat(piece, size/len(piece))
			b.Run(fmt.Sprintf("%s/%d", name, size), func(b *testing.B) {
				b.SetBytes(int64(len(message)))
				for b.Loop() {
					mined(b, miner, message)
				}
			})
		}
	}
}
