package httpapi_test

import (
	"strings"
	"testing"
	"time"

	"parley/engine/access"
	"parley/engine/prefs"
	"parley/engine/read/mine"
)

// learn gives a user a constraint that became active by itself, and a proposal.
func (a *api) learn(user access.Actor) (active, proposed string) {
	a.t.Helper()
	const ban, style = "Never trade meme coins", "Reply concisely"
	lesson := must(a.Prefs.Learn(a.t.Context(), user, prefs.Message{Text: ban + ". " + style}, []mine.Found{
		{Kind: mine.HardConstraint, Dimension: mine.AssetClass, Statement: ban, Quote: ban, AutoActivate: true},
		{Kind: mine.PersonalStyle, Dimension: mine.Style, Statement: style, Quote: style},
	}))(a.t)
	return lesson.Outcomes[0].Row.ID, lesson.Outcomes[1].Row.ID
}

func TestPreferencesAreListedAndFiltered(t *testing.T) {
	a := start(t)
	a.ok("GET /v1/preferences", "", a.key).with("", `{"data":{"count":0,"items":[],"total":0},"ok":true}`)
	active, proposed := a.learn(access.User("ana"))
	a.learn(access.User("bo"))

	a.ok("GET /v1/preferences", "", a.key).with("ok", "true", "data.count", "2", "data.total", "2").has("data.items.0",
		`id user_id dimension kind statement structured evidence source state confidence times_observed times_violated dedup_key
		bridges_user_tag approved_at last_ask_at created_at updated_at`)
	a.ok("GET /v1/preferences?limit=1", "", a.key).with("data.count", "1", "data.total", "2")
	for query, want := range map[string]string{
		"state=active": active, "state=proposed": proposed, "kind=hard_constraint": active, "dimension=style": proposed,
		"search=meme": active, "offset=1": active, "state=active&kind=": active,
	} {
		a.ok("GET /v1/preferences?"+query, "", a.key).with("data.count", "1", "data.items.0.id", want)
	}
	a.ok("GET /v1/preferences/"+active, "", a.key).with("ok", "true", "data.user_id", "ana", "data.state", "active",
		"data.dedup_key", "asset_class:hard_constraint:never trade meme coins")
}

func TestABadFilterIsLocated(t *testing.T) {
	a := start(t)
	for query := range strings.FieldsSeq(`state=live kind=soft dimension=mood limit=0 limit=-1 limit=ten limit= limit=10001 limit=1.5
		offset=-1 state=active&state=proposed`) {
		name, _, _ := strings.Cut(query, "=")
		a.do("GET /v1/preferences?"+query, "", a.key).is(422).with("ok", "false", "error.code", "invalid", "detail.0.loc", `["query","`+name+`"]`)
	}
}

func TestPreferencesMoveThroughTheirStates(t *testing.T) {
	a := start(t)
	active, proposed := a.learn(access.User("ana"))
	move := func(id, action string) reply { return a.do("POST /v1/preferences/"+id+"/"+action, "", a.key) }

	move(proposed, "deprecate").is(409)
	move(proposed, "approve").is(200).with("ok", "true", "data.state", "active", "data.approved_at", "2027-03-01T12:00:00Z")
	move(proposed, "undo").is(422).with("error.code", "invalid").says("deprecate it instead")
	move(proposed, "reject").is(200).with("data.state", "rejected")
	move(proposed, "approve").is(409).with("ok", "false", "error.code", "conflict")

	a.do("POST /v1/preferences/"+active+"/undo", strings.Repeat(" ", 4097), a.key).is(413).with("detail.0.loc", `["body"]`)
	a.ok("POST /v1/preferences/"+active+"/undo", strings.Repeat(" ", 4096), a.key).
		with("data.state", "deprecated", "data.auto_activated_at", "2027-03-01T12:00:00Z")
	move(active, "undo").is(409)

	for _, action := range []string{"approve", "reject", "deprecate", "undo"} {
		move("pref_000000000000", action).is(404)
	}
}

func TestUndoIsGoneAfterItsWindow(t *testing.T) {
	a := start(t)
	active, _ := a.learn(access.User("ana"))
	a.World.Advance(25 * time.Hour)
	a.do("POST /v1/preferences/"+active+"/undo", "", a.key).is(410).with("error.code", "expired")
	a.ok("POST /v1/preferences/"+active+"/deprecate", "", a.key).with("data.state", "deprecated")
}
