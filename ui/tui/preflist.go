package tui

import (
	"context"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"parley/engine/prefs"
	"parley/ui/render"
)

// rowsPerPage is how many preferences a list loads at a time; it loads more as the cursor nears the end.
const rowsPerPage = 100

// prefList is a list of preferences with a cursor, and the keys that act on them.
type prefList struct {
	source source
	filter prefs.Filter
	page   prefs.Page
	cursor
	rowsFetcher, detailFetcher fetcher
}

// prefAction is a key that runs a subcommand of /preferences on the rows that it fits.
type prefAction struct {
	key, name string
	fits      func(row prefs.Row, now time.Time) bool
}

func prefActions() []prefAction {
	in := func(state prefs.State) func(prefs.Row, time.Time) bool {
		return func(row prefs.Row, _ time.Time) bool { return row.State == state }
	}
	live := func(row prefs.Row, _ time.Time) bool { return !row.State.Retired() }
	return []prefAction{
		{"a", "approve", in(prefs.Proposed)},
		{"u", "undo", func(row prefs.Row, _ time.Time) bool {
			return row.State == prefs.Active && !row.AutoActivatedAt.IsZero()
		}},
		{"d", "deprecate", in(prefs.Active)},
		{"r", "reject", live},
		{"o", "restore", in(prefs.Deprecated)},
		{"e", "edit", live},
		{"p", "resume", prefs.Row.Paused},
		{"p", "pause", func(row prefs.Row, now time.Time) bool { return row.State == prefs.Active && !row.Paused(now) }},
		{"x", "forget", func(prefs.Row, time.Time) bool { return true }},
	}
}

// load fetches the rows again, and keeps the cursor on the one that it was on.
func (l *prefList) load(then func() tea.Cmd) tea.Cmd {
	seat, filter := l.source.Seat, l.filter
	filter.Limit = min((l.at/rowsPerPage+2)*rowsPerPage, prefs.MaxLimit)
	return fetch(l.source.ctx, &l.rowsFetcher, func(ctx context.Context) (prefs.Page, error) {
		return seat.Engine.Prefs.List(ctx, seat.Actor, filter)
	}, func(page prefs.Page) tea.Cmd {
		if was, ok := l.current(); ok && l.at > 0 {
			for i, row := range page.Items {
				if row.ID == was.ID {
					l.at = i
				}
			}
		}
		l.page, l.at = page, max(min(l.at, len(page.Items)-1), 0)
		if then == nil {
			return nil
		}
		return then()
	})
}

func (l *prefList) current() (prefs.Row, bool) {
	if l.at >= len(l.page.Items) {
		return prefs.Row{}, false
	}
	return l.page.Items[l.at], true
}

// wantsMore reports whether the cursor is near the end of what has been loaded, with more to come.
func (l *prefList) wantsMore() bool {
	return l.page.Count < min(l.page.Total, prefs.MaxLimit) && l.at > l.page.Count-rowsPerPage/2 && !l.rowsFetcher.waiting
}

// detail fetches the current row in full.
func (l *prefList) detail(show func(render.Doc) tea.Cmd) tea.Cmd {
	row, ok := l.current()
	if !ok {
		return show(render.Doc{})
	}
	seat := l.source.Seat
	return fetch(l.source.ctx, &l.detailFetcher, func(ctx context.Context) (render.Doc, error) {
		detail, err := seat.Engine.Prefs.Detail(ctx, seat.Actor, row.ID)
		return render.Preference(detail), err
	}, show)
}

// act handles a key for the given rows.
func (l *prefList) act(key string, rows []prefs.Row) tea.Cmd {
	if key == "enter" && len(rows) > 0 {
		return l.detail(func(doc render.Doc) tea.Cmd { return ask(openMsg{title: "Preference", doc: doc}) })
	}
	for _, action := range prefActions() {
		fitting := l.fitting(action, rows)
		if action.key != key || len(fitting) == 0 {
			continue
		}
		ids := make([]string, len(fitting))
		for i, row := range fitting {
			ids[i] = prefs.ShortID(row.ID)
		}
		line := "/preferences " + action.name + " "
		switch action.name {
		case "edit":
			return ask(beginMsg(line + ids[0] + " " + fitting[0].Statement))
		case "pause":
			return ask(beginMsg(line + strings.Join(ids, " ") + " until "))
		}
		return ask(sendMsg(line + strings.Join(ids, " ")))
	}
	return nil
}

func (l *prefList) fitting(action prefAction, rows []prefs.Row) []prefs.Row {
	var fitting []prefs.Row
	for _, row := range rows {
		if action.fits(row, l.now()) {
			fitting = append(fitting, row)
		}
	}
	return fitting
}

// actionKeys names the keys that would do something to the rows.
func (l *prefList) actionKeys(rows []prefs.Row) []string {
	var keys []string
	for _, action := range prefActions() {
		if len(l.fitting(action, rows)) > 0 {
			keys = append(keys, action.key+" "+action.name)
		}
	}
	return keys
}

// row draws a preference on one line, with a note at its right.
func (l *prefList) row(b *brush, row prefs.Row, note string, width int) string {
	sign := render.Sign(row, l.now())
	statement := render.CleanLine(row.Statement)
	if row.State.Retired() {
		statement = b.Quiet.Render(statement)
	}
	return spread(render.SignStyle(b.Theme, sign).Render(sign)+" "+statement, b.Quiet.Render(note), width)
}

func (l *prefList) now() time.Time { return l.source.Engine.Env.Now() }
