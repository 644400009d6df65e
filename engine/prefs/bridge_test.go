package prefs_test

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"parley/engine"
	"parley/engine/env/envtest"
	"parley/engine/fault"
	"parley/engine/playbook"
	"parley/engine/prefs"
	"parley/engine/read/mine"
	"parley/store"
	"parley/store/storetest"
)

// samples says, apart from the code under test, what each preference puts into the four stores while it is active.
var samples = []struct {
	kind      mine.Kind
	statement string
	writes    []string
}{
	{mine.HardConstraint, "Never use margin", []string{"tag risk_profile=Never use margin"}},
	{mine.HardConstraint, "Only take conservative risks", []string{"tag risk_profile=conservative"}},
	{mine.HardConstraint, "Never eat walnuts", nil},
	{mine.HardConstraint, "Never trust candlesticks", []string{"method candlestick=0.5"}},
	{mine.PersonalStyle, "Call me Skipper", []string{"memory Call me Skipper"}},
	{mine.PersonalStyle, "Keep replies short", []string{"memory Keep replies short"}},
	{mine.PersonalStyle, "Keep replies long", []string{"memory Keep replies long"}},
	{mine.Behavioral, "Prefer on-chain data over K-line", []string{"method on_chain=1.5", "method candlestick=0.5"}},
	{mine.Behavioral, "Stake for yield", []string{"scenario yield=0.5"}},
	{mine.Behavioral, "Plan a trip with a checklist", []string{"scenario trip=0.5", "method checklist=1.5"}},
}

// flakyStore lets the bridge write a number of rows, and then fails it in mid-transaction. A negative number never runs out.
type flakyStore struct {
	prefs.Store
	allowed *int
}

func (s flakyStore) Write(ctx context.Context, userID string, work func(prefs.Writer) error) error {
	return s.Store.Write(ctx, userID, func(w prefs.Writer) error { return work(flakyWriter{w, s.allowed}) })
}

type flakyWriter struct {
	prefs.Writer
	allowed *int
}

func (w flakyWriter) Bridge(id, edition string, writes prefs.Writes) error {
	if *w.allowed == 0 {
		return errors.New("the bridge is out")
	}
	*w.allowed--
	return w.Writer.Bridge(id, edition, writes)
}

// flakyEngine is an engine that can be restarted, over a flakyStore.
type flakyEngine struct {
	*engine.Engine
	db      *store.DB
	path    string
	world   *envtest.World
	allowed int
	log     bytes.Buffer
}

func newFlakyEngine(t *testing.T) *flakyEngine {
	e := &flakyEngine{path: filepath.Join(t.TempDir(), "parley.db"), world: envtest.New(), allowed: -1}
	e.restart(t)
	return e
}

func (e *flakyEngine) restart(t *testing.T) {
	if e.db != nil {
		_ = e.db.Close()
	}
	env := e.world.Env()
	env.Log = slog.New(slog.NewTextHandler(&e.log, nil))
	e.db = storetest.Open(t, e.path, env)
	stores := e.db.Stores()
	stores.Prefs = flakyStore{stores.Prefs, &e.allowed}
	e.Engine = must(engine.New(t.Context(), stores, env, engine.Config{}))(t)
}

// held reads the four stores behind the service's back.
func (e *flakyEngine) held(t *testing.T) (held []string) {
	db := must(sql.Open("sqlite3", e.path))(t)
	defer db.Close()
	rows := must(db.Query(`
		SELECT coalesce(p.id, 'orphan') || ' ' || w.what FROM (
			SELECT preference, 'tag ' || target || '=' || value AS what FROM user_tags UNION ALL
			SELECT docid, 'memory ' || text FROM memories UNION ALL
			SELECT preference, 'scenario ' || target || '=' || weight FROM scenario_boosts UNION ALL
			SELECT preference, 'method ' || target || '=' || weight FROM methodology_priorities
		) w LEFT JOIN preferences p ON p.seq = w.preference ORDER BY 1`))(t)
	defer rows.Close()
	for rows.Next() {
		var write string
		if err := rows.Scan(&write); err != nil {
			t.Fatal(err)
		}
		held = append(held, write)
	}
	return must(held, rows.Err())(t)
}

func (e *flakyEngine) implied(t *testing.T) (implied []string) {
	for _, row := range must(e.Prefs.List(t.Context(), ana, prefs.Filter{State: prefs.Active}))(t).Items {
		for _, sample := range samples {
			if sample.statement == row.Statement && sample.kind == row.Kind {
				for _, write := range sample.writes {
					implied = append(implied, row.ID+" "+write)
				}
			}
		}
	}
	slices.Sort(implied)
	return implied
}

func (e *flakyEngine) step(t *testing.T, r *rapid.T) (err error) {
	ctx, sample := t.Context(), rapid.SampledFrom(samples).Draw(r, "sample")
	id := "none"
	if rows := must(e.Prefs.List(ctx, ana, prefs.Filter{}))(t).Items; len(rows) > 0 {
		id = rapid.SampledFrom(rows).Draw(r, "row").ID
	}
	switch rapid.IntRange(0, 12).Draw(r, "action") {
	case 0, 1, 2, 3:
		found := ban(sample.statement)
		found.Kind = sample.kind
		_, err = e.Prefs.Learn(ctx, ana, prefs.Message{Text: found.Quote}, []mine.Found{found})
	case 4, 5:
		_, err = e.Prefs.Approve(ctx, ana, id)
	case 6:
		_, err = e.Prefs.Deprecate(ctx, ana, id)
	case 7:
		_, err = e.Prefs.Restore(ctx, ana, id)
	case 8:
		_, err = e.Prefs.Reject(ctx, ana, id)
	case 9:
		_, err = e.Prefs.Undo(ctx, ana, id)
	case 10:
		_, err = e.Prefs.Pause(ctx, ana, id, e.Env.Now().Add(time.Hour))
	case 11:
		_, err = e.Prefs.Forget(ctx, ana, id)
	default:
		e.restart(t)
	}
	return err
}

func TestTheFourStoresEqualWhatTheActiveRowsImply(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		e := newFlakyEngine(t)
		defer func() { _ = e.db.Close() }()
		for range 25 {
			e.allowed = rapid.IntRange(-1, 1).Draw(r, "rows before the bridge fails")
			e.world.Advance(10 * time.Minute)
			if err := e.step(t, r); fault.Is(err, fault.Internal) || fault.Is(err, fault.Unavailable) {
				r.Fatalf("a step was blocked: %v", err)
			}
		}
		e.allowed = -1
		e.restart(t)
		if diff := cmp.Diff(e.implied(t), e.held(t)); diff != "" {
			r.Fatalf("implied against held:\n%s", diff)
		}
		for _, state := range prefs.States() {
			if page := must(e.Prefs.List(t.Context(), ana, prefs.Filter{State: state}))(t); page.Total != page.Count {
				r.Fatalf("there are %d %s rows, but the total is %d", page.Count, state, page.Total)
			}
		}
	})
}

func TestARetiredRowStopsActingEvenWhileTheBridgeIsOut(t *testing.T) {
	e := newFlakyEngine(t)
	row := must(e.Prefs.Add(t.Context(), ana, prefs.Wording{Text: "Call me Skipper", Kind: mine.PersonalStyle}))(t).Row
	e.allowed = 0
	must(e.Prefs.Deprecate(t.Context(), ana, row.ID))(t)
	if len(e.held(t)) != 1 || !strings.Contains(e.log.String(), prefs.BridgeLog) {
		t.Fatalf("the stores hold %v, and the log %q", e.held(t), e.log.String())
	}
	if memories := must(e.Prefs.Memories(t.Context(), ana, "skipper"))(t); len(memories) > 0 {
		t.Errorf("recalled %v", memories)
	}
}

func TestNewPlaybooksApplyToRowsThatAreActiveAlready(t *testing.T) {
	folder := fstest.MapFS{}
	w := world{storetest.With(t, engine.Config{Extensions: folder}), t}
	row := w.add("Prefer Elliott waves")
	folder[playbook.File] = &fstest.MapFile{Data: []byte("[[methodology]]\nid = 'waves'\nname = 'Waves'\nkeywords = ['elliott wave']")}
	w.Restart(t)
	if got := fmt.Sprint(w.get(row.ID).Writes.Multipliers); got != "[{waves 1.5}]" {
		t.Errorf("the row's multipliers are %s", got)
	}
}
