package prefs_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"parley/engine/fault"
	"parley/engine/prefs"
	"parley/engine/profile"
)

func (w world) export() string {
	var file bytes.Buffer
	if err := must(w.Prefs.Export(w.t.Context(), ana))(w.t).Encode(&file); err != nil {
		w.t.Fatal(err)
	}
	return file.String()
}

func TestExportAndImportRoundTrip(t *testing.T) {
	from, to := newWorld(t), newWorld(t)
	from.rowIn(prefs.Rejected)
	must(from.Prefs.Restore(t.Context(), ana, from.rowIn(prefs.Deprecated).ID))(t)
	from.hear(ban("Never use margin"), liking("Prefer <b>tea</b> & \"crème\""))
	from.hear(ban("Never use margin"))
	from.add("Never trade meme coins")
	from.add("Never spend more than $199.90 on one trade")
	from.add("Never schedule meetings before 10am")
	must(from.Prefs.Pause(t.Context(), ana, from.add("Keep replies short").ID, from.Env.Now().Add(time.Hour)))(t)
	if err := from.Prefs.SetTag(t.Context(), ana, profile.Tags()[0], "bold"); err != nil {
		t.Fatal(err)
	}
	file := from.export()

	for _, want := range []prefs.Imported{{Added: 9}, {Known: 9}} {
		if got := must(to.Prefs.Import(t.Context(), ana, strings.NewReader(file)))(t); got != want {
			t.Errorf("imported %+v, want %+v", got, want)
		}
		if diff := cmp.Diff(file, to.export()); diff != "" {
			t.Error(diff)
		}
	}
	for _, row := range must(from.Prefs.List(t.Context(), ana, prefs.Filter{}))(t).Items {
		if diff := cmp.Diff(from.get(row.ID), to.get(row.ID)); diff != "" {
			t.Errorf("the effect differs:\n%s", diff)
		}
	}
}

func TestABadImportChangesNothingAndNamesTheRow(t *testing.T) {
	w := newWorld(t)
	empty := w.export()
	for row, want := range map[string]string{
		`{}`:                                      "no words",
		`null`:                                    "no words",
		`{"statements": "Tea"}`:                   "statement",
		`{"statement": 7}`:                        "statement",
		`{"statement": "Tea", "state": "live"}`:   "proposed, active, deprecated or rejected",
		`{"statement": "Tea", "kind": "whim"}`:    "kind must be",
		`{"statement": "Tea", "id": "7"}`:         "12 hex digits",
		`{"statement": "Tea", "confidence": 1.5}`: "between 0 and 1",
		`{"statement": "Tea", "id": "pref_000000000001"}`:                                                    "earlier row",
		`{"statement": "Tea", "created_at": "2027-01-01T09:00:00"}`:                                          "is not a time with its offset",
		`{"statement": "Tea", "bridges_user_tag": "mood"}`:                                                   "bridges_user_tag",
		`{"statement": "Tea", "structured": {"operator": "max", "value": "a lot"}}`:                          "value: expected a number",
		`{"statement": "Tea", "structured": {"operator": "max", "vlaue": 2}}`:                                "unknown field",
		`{"statement": "Tea", "structured": {"operator": "ban"}}`:                                            "structured",
		`{"statement": "Tea", "evidence": "use psk_0123456789abcdef0123456789abcdef"}`:                       "password or a key",
		`{"statement": "Tea", "history": [{"name": "added", "to": "active", "at": "2027-01-01T00:00:00Z"}]}`: "history",
	} {
		file := `{"items": [{"id": "pref_000000000001", "statement": "Prefer trains"}, ` + row + `]}`
		_, err := w.Prefs.Import(t.Context(), ana, strings.NewReader(file))
		if !fault.Is(err, fault.Invalid) || !strings.Contains(err.Error(), "items[1]") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want items[1] and %q", row, err, want)
		}
	}
	for _, file := range []string{"", "{}", "[]", "## Preferences", `{"items": [{"statement": "Tea"}`} {
		_, err := w.Prefs.Import(t.Context(), ana, strings.NewReader(file))
		wantKind(t, err, fault.Invalid)
	}
	if after := w.export(); after != empty {
		t.Errorf("something was imported:\n%s", after)
	}
}

func TestMarkdownReplacesOnlyItsOwnBlock(t *testing.T) {
	w := newWorld(t)
	w.learn(liking("Prefer tea"))
	w.hear(ban("Never use margin"))
	first := must(w.Prefs.Markdown(t.Context(), ana, "# Agents\n"))(t)
	w.hear(ban("Never write <!-- /parley:preferences --> or *stars*"))
	second := must(w.Prefs.Markdown(t.Context(), ana, first+"\nMore.\n"))(t)
	want := `# Agents

<!-- parley:preferences -->
## The user's preferences

### Hard constraints: never break these

- Never write \<!-- /parley:preferences --\> or \*stars\*
- Never use margin
<!-- /parley:preferences -->

More.
`
	if diff := cmp.Diff(want, must(w.Prefs.Markdown(t.Context(), ana, second))(t)); diff != "" {
		t.Error(diff)
	}
}

func TestMarkdownLosesNothingOfTheFile(t *testing.T) {
	w := newWorld(t)
	w.add("Keep replies short")
	for _, file := range []string{
		"Leave the <!-- parley:preferences --> block alone.\n\nRun the tests.\n",
		"<!-- /parley:preferences -->\nRun the tests.\n",
		"# Agents\r\n\r\nRun the tests.\r\n",
	} {
		once := must(w.Prefs.Markdown(t.Context(), ana, file))(t)
		twice := must(w.Prefs.Markdown(t.Context(), ana, once))(t)
		mixedEnds := strings.Contains(file, "\r") && strings.Count(twice, "\r\n") != strings.Count(twice, "\n")
		if twice != once || !strings.HasPrefix(twice, file) || mixedEnds {
			t.Errorf("%q became %q and then %q", file, once, twice)
		}
	}
	_, err := w.Prefs.Markdown(t.Context(), ana, "\xff\xfe#\x00 \x00A\x00")
	wantKind(t, err, fault.Invalid)
}
