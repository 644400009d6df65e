package tui

import (
	"cmp"
	"strings"

	tea "charm.land/bubbletea/v2"

	"parley/engine/explain"
	"parley/repl"
	"parley/ui/render"
)

// outcomePane shows the result's one sentence, and the questions worth asking, which are answered in place.
type outcomePane struct {
	board     repl.Board
	summary   []*passage
	questions []explain.Question
	cursor
}

// shownQuestions is how many questions the pane asks room for; the rest scroll.
const shownQuestions = 4

func (p *outcomePane) show(board repl.Board, summary render.Doc) {
	p.board, p.summary, p.questions = board, passagesOf(summary), board.View.Questions()
	if board.View.Len() == 0 {
		p.summary, p.questions = nil, nil
	}
}

func (p *outcomePane) sentence(b *brush, width int) []string {
	if len(p.summary) == 0 {
		return hint(b, width, "The result shows here once there are options. To see one now:", "/demo")
	}
	return p.summary[0].draw(b, width)[1:]
}

func (p *outcomePane) wanted(b *brush, framedWidth int) int {
	return len(p.sentence(b, framedWidth-frameWidth)) + min(len(p.questions), shownQuestions)
}

func (p *outcomePane) view(b *brush, width, height int, focused bool) box {
	sentence := p.sentence(b, width)
	if focused && len(p.questions) > 0 {
		sentence = sentence[:min(len(sentence), height-1)]
	}
	shown := box{title: cmp.Or(p.board.Title, "Result"), lines: append([]string(nil), sentence...)}
	from, to := p.window(len(p.questions), height-len(sentence))
	for i, question := range p.questions[from:to] {
		line := b.Warn.Render("? ") + render.CleanLine(question.Text)
		if focused {
			line = pointer(b, from+i == p.at) + line
		}
		shown.lines = append(shown.lines, line)
	}
	if len(p.questions) > 0 && !focused {
		shown.footer = "Tab to answer"
	}
	return shown
}

// answers returns the ways to answer the current question.
func (p *outcomePane) answers() []render.Answer {
	if p.at >= len(p.questions) {
		return nil
	}
	return render.Answers(p.board.View, p.questions[p.at])
}

func (p *outcomePane) press(key tea.KeyPressMsg) tea.Cmd {
	for _, answer := range p.answers() {
		switch {
		case answer.Key != key.String():
		case answer.Whole:
			return ask(sendMsg(answer.Line))
		default:
			return ask(beginMsg(answer.Line))
		}
	}
	p.cursor.press(key.String(), len(p.questions))
	return nil
}

func (p *outcomePane) keys() string {
	keys := []string{"↑↓ question"}
	for _, answer := range p.answers() {
		keys = append(keys, strings.Replace(answer.Key, "enter", "⏎", 1)+" "+render.CleanLine(answer.Label))
	}
	return strings.Join(keys, " · ")
}
