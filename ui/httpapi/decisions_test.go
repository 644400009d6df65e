package httpapi_test

import (
	"strings"
	"testing"
)

const compileFields = "content_hash version problem diagnostics usage provenance timing_ms read_coverage billable"

func TestHealth(t *testing.T) {
	start(t).ok("GET /v1/health", "").with("auth", "api_key", "version", "v1.2.3").has("", "schema_version semantics_version")
}

func TestModeAOneCallerHoldsEverySide(t *testing.T) {
	a := start(t)
	a.ok("POST /v1/decide", oneCall(cheapest), a.key).
		with("result.status", "proposal_selected", "result.known_nondominated", `["crew","tourer"]`,
			"result.selection.selected_candidate_id", "crew", "result.feasibility.infeasible", `["basic","camper"]`).
		has("compile", compileFields).has("compile.usage", "tokens_available").has("compile.billable", "search_usd").
		has("explanation", "summary options questions questions_detail selection").hides(`"approval"`).says("$31,777", "$28,444")

	seen := a.ok("POST /v1/decide", oneCall(`"viewer": "buyer"`), a.key).says("28,444")
	seen.body = seen.at("explanation")
	seen.says("$31,777").hides("28,444")
}

func TestModeBTheOtherSideAnswersARelayedQuestion(t *testing.T) {
	a := start(t)
	ask := func(seller string) reply {
		return a.ok("POST /v1/decide", object(vans, `"parties": [`+object(`"party_id": "buyer"`, evidence(buyerSays))+
			`, {"party_id": "seller", "evidence": [`+seller+`]}]`), a.key)
	}
	ask("").with("result.known_nondominated", `["basic"]`, "explanation.questions_detail.0.kind", "limits",
		"explanation.questions_detail.0.ask", "seller").
		has("explanation.questions_detail.0", "question_id text about attribute_ids candidate_ids answer_with")
	ask(`{"kind": "principal_quote", "text": "At least $28,444", "said_by": "counterparty", "authority": "third_party_claim"}`).
		with("result.known_nondominated", `["crew"]`)
}

func TestCompileSolveAndRevise(t *testing.T) {
	a := start(t)
	compiled := a.ok("POST /v1/compile", oneCall(), a.key).has("", compileFields).with("version", "1")
	hash := `"content_hash": "` + compiled.at("content_hash") + `"`
	stored := a.ok("GET /v1/problems/"+compiled.at("content_hash"), "", a.key).with("", compiled.at("problem"))
	for _, body := range []string{object(hash), object(`"problem": ` + stored.body), compiled.body} {
		a.ok("POST /v1/solve", body, a.key).with("status", "set_returned", "known_nondominated", `["crew","tourer"]`).
			has("", "feasibility selection acceptance unresolved_pairs counters timing kernel_usage evidence_requests")
	}
	a.ok("POST /v1/compile", oneCall(`"options": {"sources": ["supplied", "harness_search"]}`), a.key).
		has("options.search_requests.0", "query max_results extract return_as post_to")

	const ops = `"ops": [{"op": "remove_candidate", "candidate_id": "crew"}]`
	revised := a.ok("POST /v1/revise", object(hash, `"revision": `+object(`"base_version": 1`, ops)), a.key).
		with("version", "2").has("", "content_hash problem invalidated")
	a.ok("POST /v1/solve", revised.body, a.key).with("known_nondominated", `["tourer"]`)
	a.do("POST /v1/revise", object(hash, `"revision": `+object(`"base_version": 7`, ops)), a.key).is(409)
	a.do("POST /v1/solve", "{}", a.key).is(422)
}

func TestAProblemIsReadOnlyWithTheKeyThatStoredIt(t *testing.T) {
	a := start(t)
	hash := a.ok("POST /v1/compile", oneCall(), a.key).at("content_hash")
	a.do("GET /v1/problems/"+hash, "", a.newKey("ana", "her other key")).is(404)
	a.do("GET /v1/problems/"+strings.Repeat("0", len(hash)), "", a.key).is(404)
}

func TestSignOffInOneCall(t *testing.T) {
	a := start(t)
	a.ok("POST /v1/decide", oneCall(cheapest, strings.Replace(signedOff, `"floor"`, `"floor", "within_pct": 1`, 1)), a.key).
		with("approval", `{"status":"not_needed"}`)

	rules := `"approvals": [{"party_id": "seller", "approver": "manager"}, {"party_id": "buyer", "approver": "spouse"}]`
	held := a.ok("POST /v1/decide", oneCall(cheapest, rules), a.key).
		with("approval.status", "pending", "approval.requests.0.candidate_id", "crew").has("approval", "answer_with").
		has("approval.requests.0", "approval_id rule_id approver party_id status reason near")
	decision := "/v1/approvals/" + held.at("approval.decision_id")
	first := "POST " + decision + "/" + held.at("approval.requests.0.approval_id")
	manager := header{"X-Approval-Code", held.at("approval.approver_codes.manager")}
	spouse := header{"X-Approval-Code", held.at("approval.approver_codes.spouse")}

	a.ok("GET "+decision, "", manager).has("", "approvals rejected_options result explanation").hides("31,777")
	a.do("GET /v1/approvals/dec_0", "", manager).is(404)
	a.do("POST "+decision+"/apr_0", `{"decision": "approve"}`, manager).is(404)
	a.do(first, `{"decision": "approve"}`, spouse).is(403)
	a.do(first, `{"decision": "maybe"}`, manager).is(422).with("detail.0.loc", `["body","decision"]`)

	again := a.ok(first, `{"decision": "reject", "note": "too low"}`, manager).
		with("rejected_options", `["crew"]`, "result.selected_candidate_id", "tourer", "approvals.1.approver", "spouse")
	a.do(first, `{"decision": "approve"}`, manager).is(409)
	a.ok("POST "+decision+"/"+again.at("approvals.1.approval_id"), `{"decision": "approve"}`, spouse).with("status", "signed_off")
}

func TestSearchWithNoModelIsUnavailable(t *testing.T) {
	a := start(t)
	const search = `"options": {"sources": ["prefsift_search"]}`
	a.do("POST /v1/decide", oneCall(search), a.key).is(503)
	a.do("POST /v1/sessions", object(vans, invited, search), a.key).is(503)
}
