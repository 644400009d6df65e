package access_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"parley/engine/access"
	"parley/engine/fault"
	"parley/engine/problem"
)

func table(t *testing.T, text string) (visibility access.Visibility) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &visibility); err != nil {
		t.Fatal(err)
	}
	return visibility
}

// who lists the participants for whom the question holds.
func who(visibility access.Visibility, may func(access.Sight) bool) string {
	var ids []string
	for _, viewer := range []access.Viewer{
		access.Side("ana"), access.Side("bo"), {ParticipantID: "ida", Role: access.Initiator},
		{ParticipantID: "hal", Role: access.Host}, {ParticipantID: "finance", Role: access.Observer},
	} {
		if may(visibility.For(viewer, nil)) {
			ids = append(ids, viewer.ParticipantID)
		}
	}
	return strings.Join(ids, " ")
}

func TestWhoSeesWhat(t *testing.T) {
	const everyone, open = "ana bo ida hal finance", `{"limits": "all", "reasons": "full", "raw_inputs": "all"}`
	limits := func(from ...problem.Evidence) func(access.Sight) bool {
		return func(s access.Sight) bool { return s.Limits("ana", from...) }
	}
	reasons := func(s access.Sight) bool { return s.Reasons("ana") }
	raw := func(s access.Sight) bool { return s.RawInputs("ana") }
	private := problem.Evidence{Visibility: problem.VisiblePrivate}
	for i, c := range []struct {
		table string
		may   func(access.Sight) bool
		want  string
	}{
		{`{}`, limits(), "ana"},
		{`{}`, reasons, "ana"},
		{`{}`, raw, "ana"},
		{`{}`, access.Sight.Result, everyone},
		{`{}`, access.Sight.Record, "ida finance"},
		{`{"result": []}`, access.Sight.Result, ""},
		{`{"reasons": "full"}`, reasons, everyone},
		{`{"reasons": "full"}`, limits(), "ana"},
		{`{"limits": "all"}`, raw, "ana"},
		{`{"raw_inputs": ["host", "bo"]}`, raw, "ana bo hal"},
		{`{"limits": "named", "grants": [{"to": "finance", "see": ["limits"], "of": null}]}`, limits(), "ana finance"},
		{`{"grants": [{"to": "finance", "see": ["limits"], "of": ["bo"]}]}`, limits(), "ana"},
		{`{"grants": [{"to": "finance", "see": ["limits"], "of": []}]}`, limits(), "ana"},
		{`{"grants": [{"to": "parties", "see": ["record"]}]}`, access.Sight.Record, "ana bo ida finance"},
		{`{"options": "own"}`, func(s access.Sight) bool { return s.Option(problem.Option{AddedBy: "ana"}) }, "ana ida hal finance"},
		{`{"limits": "all", "sealed": true}`, limits(), "ana ida hal finance"},
		{open, limits(private), "ana"},
		{open, limits(problem.Evidence{}, private), "ana"},
		{open, limits(problem.Evidence{Visibility: "privat"}), "ana"},
		{open, limits(problem.Evidence{Visibility: problem.VisibleNamed, VisibleTo: []string{"ida"}}), "ana ida"},
		{open, limits(problem.Evidence{Visibility: problem.VisibleMediator}), "ana hal finance"},
		{`{}`, limits(problem.Evidence{Visibility: problem.VisibleAllParties}), "ana bo"},
	} {
		if got := who(table(t, c.table), c.may); got != c.want {
			t.Errorf("case %d, %s: seen by %q, want %q", i, c.table, got, c.want)
		}
	}
}

func TestAPreviewShowsOnlyWhatBothMaySee(t *testing.T) {
	preview := table(t, `{}`).For(access.Side("ana"), nil).PreviewedBy(access.Side("bo"))
	if preview.Limits("ana") || preview.Limits("bo") || !preview.Result() {
		t.Error("a preview should show the result and neither side's limits")
	}
}

func TestNobodyJoinsAGroupByTakingItsName(t *testing.T) {
	if table(t, `{"raw_inputs": ["host"]}`).For(access.Side("host"), nil).RawInputs("ana") {
		t.Error("a party called host was let in as the host")
	}
}

func TestTheZeroSightSeesNothing(t *testing.T) {
	if sight := (access.Sight{}); sight.Limits("") || sight.Option(problem.Option{}) || sight.Result() || sight.Owns("") {
		t.Error("a sight that nobody made lets something through")
	}
}

func TestATableIsWrittenWholeAndReadsBack(t *testing.T) {
	const whole = `{"limits":"own_only","reasons":"redact_others","redaction":"party","result":["initiator","parties","host","observers"],` +
		`"record":["initiator","observers"],"options":"all","grants":[],"raw_inputs":"own_only"}`
	changed := strings.NewReplacer(`"grants":[]`, `"grants":[{"to":"bo","see":["limits"],"of":null}],"sealed":true`,
		`"raw_inputs":"own_only"`, `"raw_inputs":"all"`, `["initiator","observers"]`, `[]`).Replace(whole)
	for given, want := range map[string]string{`{}`: whole, whole: whole, changed: changed} {
		if got, err := json.Marshal(table(t, given)); err != nil || string(got) != want {
			t.Errorf("%s\ngives %s, %v", given, got, err)
		}
	}
}

func TestASlipInATableIsRefusedWithItsPlace(t *testing.T) {
	for given, want := range map[string]string{
		`{"limit": "own_only"}`:                                     `limit: unknown field "limit"; did you mean "limits"?`,
		`{"limits": "own"}`:                                         `limits: "own" is not one of own_only, named, all`,
		`{"limits": "own_only", "limits": "all"}`:                   `"limits" is given twice; keep one`,
		`{"raw_inputs": "host"}`:                                    `use own_only or all, or a list of roles and participant ids`,
		`{"grants": [{"to": "bo", "see": ["budget"]}]}`:             `grants[0].see[0]: "budget" is not one of`,
		`{"grants": [{"to": "bo", "see": ["limits"], "off": []}]}`:  `grants[0].off: unknown field`,
		`{"grants": [{"see": ["limits"]}]}`:                         `grants[0]: a grant needs "to"`,
		`{"result": ["observer"]}`:                                  `result[0]: "observer" is neither a participant nor one of`,
		`{"grants": [{"to": "bo", "see": "limits", "of": "anna"}]}`: `grants[0].of[0]: there is no side "anna"; did you mean "ana"?`,
	} {
		var visibility access.Visibility
		err := json.Unmarshal([]byte(given), &visibility)
		if err == nil {
			err = visibility.Validate(nil, []string{"ana", "bo"})
		}
		if !fault.Is(err, fault.Invalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", given, err, want)
		}
	}
}

func TestAViewerIsAPartyIdOrAnObject(t *testing.T) {
	for given, want := range map[string]string{
		`"ana"`:               "{ana party ana} <nil>",
		`{"party_id": "ana"}`: "{ana party ana} <nil>",
		`{"participant_id": "finance", "role": "observer"}`: "{finance observer } <nil>",
		`{"role": "judge"}`: `{  } role: "judge" is not one of initiator, party, host, observer, approver`,
		`""`:                "{  } the viewer names nobody; give a party id, or a role",
	} {
		var viewer access.Viewer
		if err := json.Unmarshal([]byte(given), &viewer); fmt.Sprint(viewer, " ", err) != want {
			t.Errorf("%s gives %v %v, want %s", given, viewer, err, want)
		}
	}
}
