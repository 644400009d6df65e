package tui

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"parley/engine/change"
	"parley/engine/explain"
	"parley/repl"
	"parley/ui/render"
)

// decidingPanes is every pane that shows the open decision.
type decidingPanes struct {
	source  source
	fetcher fetcher

	sides   *sidesPane
	options *optionsPane
	outcome *outcomePane
	plot    *plotPane
	// stood is the sentence of the open session when it was last loaded.
	stood string
}

func newDecidingPanes(source source) *decidingPanes {
	options := &optionsPane{source: source, sortBy: unsorted}
	return &decidingPanes{source: source, sides: &sidesPane{}, options: options, outcome: &outcomePane{}, plot: &plotPane{}}
}

// concerns includes the user's preferences, since those can be their side.
func (d *decidingPanes) concerns(event change.Event) bool {
	return event.Topic == change.Session && event.SubjectID == d.source.Session ||
		(event.Topic == change.Draft || event.Topic == change.Preference) && event.UserID == d.source.Actor.UserID
}

// load solves the decision and words whatever takes a walk over its options, so that drawing takes none.
func (d *decidingPanes) load() tea.Cmd {
	type loaded struct {
		board   repl.Board
		summary render.Doc
		plot    plotted
		news    newsMsg
	}
	return fetch(d.source.ctx, &d.fetcher, func(ctx context.Context) (loaded, error) {
		board, err := d.source.Board(ctx)
		if err != nil {
			return loaded{}, err
		}
		board.View.Questions() // worked out here, and remembered by the view
		return loaded{board: board, summary: render.Standing(board), plot: plotOf(board.View), news: newsOf(board)}, nil
	}, func(found loaded) tea.Cmd {
		var news tea.Cmd
		if d.stood != "" && d.stood != found.news.sentence {
			news = ask(found.news)
		}
		d.stood = found.news.sentence
		d.sides.show(found.board)
		d.outcome.show(found.board, found.summary)
		d.plot.plotted = found.plot
		return tea.Batch(d.options.arrange(found.board.View), news)
	})
}

// plotPane draws the trade-off among the options.
type plotPane struct{ plotted }

// plotted is a plot at each width that the pane may draw it at, the widest first.
type plotted []*reader

func plotWidths() []int { return []int{64, 48, 38, 26} }

func plotOf(view *explain.View) plotted {
	var plots plotted
	for _, width := range plotWidths() {
		plots = append(plots, newReader("Trade-off", render.Plot(view, width)))
	}
	return plots
}

func (p *plotPane) view(b *brush, width, height int, focused bool) box {
	fitting := slices.IndexFunc(plotWidths(), func(needs int) bool { return needs <= width })
	if fitting < 0 || len(p.plotted) == 0 || p.plotted[fitting].doc.Empty() {
		return box{title: "Trade-off", lines: hint(b, width, "When two preferences pull apart, the options are plotted here.")}
	}
	return p.plotted[fitting].view(b, width, height, focused)
}

func (p *plotPane) press(key tea.KeyPressMsg) tea.Cmd {
	for _, plot := range p.plotted {
		plot.press(key)
	}
	return nil
}

func (p *plotPane) keys() string { return "↑↓ scroll" }
