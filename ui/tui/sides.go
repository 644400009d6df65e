package tui

import (
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"parley/engine/problem"
	"parley/repl"
	"parley/ui/render"
)

// sidesPane lists who is in, what was read from each, and what was not.
type sidesPane struct {
	count int
	rows  []sideRow
	cursor
}

// sideRow is one line of the pane: a side, or one thing that it said.
type sideRow struct {
	side repl.Side
	// sign is "" on the side's own line.
	sign, text string
	// undo is the command that takes the line back, and confirm the one that settles its doubt.
	undo, confirm string
}

func (p *sidesPane) show(board repl.Board) {
	p.count, p.rows = len(board.Sides), nil
	for _, side := range board.Sides {
		p.rows = append(p.rows, sideRow{side: side, text: side.Name})
		command := render.SideCommand(side.Echo)
		for i, rule := range side.Rules {
			row := sideRow{side: side, sign: "♥", text: rule.Words, undo: fmt.Sprintf("%sdrop %d", command, i+1)}
			if rule.Doubt != "" {
				row.sign, row.confirm = "?", fmt.Sprintf("%sconfirm %d", command, i+1)
			} else if rule.Kind == problem.Limit {
				row.sign = "⊘"
			}
			p.rows = append(p.rows, row)
		}
		for _, wish := range side.Unsupported {
			p.rows = append(p.rows, sideRow{side: side, sign: "!", text: "not read: " + wish.Text, undo: command + "drop unread"})
		}
	}
	if len(board.Rules) > 0 {
		p.rows = append(p.rows, sideRow{text: "House rules"})
	}
	for i, rule := range board.Rules {
		p.rows = append(p.rows, sideRow{sign: "⊘", text: rule, undo: fmt.Sprintf("/rule drop %d", i+1)})
	}
}

func (p *sidesPane) wanted() int { return max(len(p.rows), 3) }

func (p *sidesPane) view(b *brush, width, height int, focused bool) box {
	shown := box{title: fmt.Sprintf("Sides (%d)", p.count)}
	if len(p.rows) == 0 {
		shown.lines = hint(b, width, "Say what each person wants:", "/side Ana at most $30")
	}
	from, to := p.window(len(p.rows), height)
	for i, row := range p.rows[from:to] {
		line, note := b.Strong.Render(render.CleanLine(row.text)), render.CleanLine(row.side.Note)
		if row.sign != "" {
			line, note = " "+render.SignStyle(b.Theme, row.sign).Render(row.sign)+" "+render.CleanLine(row.text), ""
		}
		if focused {
			line = pointer(b, from+i == p.at) + line
		}
		shown.lines = append(shown.lines, spread(line, b.Quiet.Render(note), width))
	}
	if to < len(p.rows) {
		shown.footer = "↓ more"
	}
	return shown
}

func (p *sidesPane) current() sideRow {
	if p.at >= len(p.rows) {
		return sideRow{}
	}
	return p.rows[p.at]
}

func (p *sidesPane) press(key tea.KeyPressMsg) tea.Cmd {
	switch name, row := key.String(), p.current(); {
	case name == "enter" && row.side.PartyID != "":
		return ask(openMsg{title: row.side.Name, doc: render.Echo(row.side.Echo, render.Layout{Hints: render.SlashHints})})
	case name == "a" && row.side.PartyID != "":
		return ask(beginMsg(render.SideCommand(row.side.Echo)))
	case name == "a":
		return ask(beginMsg("/side "))
	case name == "d" && row.undo != "":
		return ask(sendMsg(row.undo))
	case name == "y" && row.confirm != "":
		return ask(sendMsg(row.confirm))
	default:
		p.cursor.press(name, len(p.rows))
		return nil
	}
}

func (p *sidesPane) keys() string {
	keys := []string{"⏎ in full", "a add"}
	if p.current().undo != "" {
		keys = append(keys, "d drop")
	}
	if p.current().confirm != "" {
		keys = append(keys, "y confirm")
	}
	return strings.Join(keys, " · ")
}
