package tui

import "image"

// tab is one of the app's screens.
type tab int

const (
	chatTab tab = iota
	preferencesTab
	sessionTab
	tabCount
)

func (t tab) String() string { return [...]string{"Chat", "Preferences", "Session"}[t] }

const (
	// Below these the app shows only a notice.
	minWidth  = 24
	minHeight = 8
	// Below wideWidth a tab shows one column, and the other tabs stand in for the panes beside the transcript.
	wideWidth = 80
	// Below tallHeight a column shows one pane.
	tallHeight = 12
)

// slot is where a pane is drawn, frame included.
type slot struct {
	pane pane
	area image.Rectangle
}

// layout places every pane that shows. Slots run down each column, and the columns from left to right.
func (m *Model) layout() []slot {
	body := image.Rect(0, 1, m.width, m.height-m.footerHeight())
	wide := m.width >= wideWidth
	split := func(right int) (image.Rectangle, image.Rectangle) {
		return image.Rect(0, body.Min.Y, m.width-right, body.Max.Y), image.Rect(m.width-right, body.Min.Y, m.width, body.Max.Y)
	}
	switch {
	case m.overlay != nil:
		return []slot{{m.overlay, body}}
	case m.tab == chatTab && wide:
		left, right := split(min(max(m.width*3/10, 28), 48))
		if m.showDeciding {
			return append([]slot{{m.transcript, left}}, m.stack(right, m.deciding.sides, m.deciding.options, m.deciding.sides.wanted())...)
		}
		return append([]slot{{m.transcript, left}}, m.stack(right, m.learning.proposed, m.learning.active, m.learning.proposed.wanted())...)
	case m.tab == chatTab:
		return []slot{{m.transcript, body}}
	case m.tab == preferencesTab && wide:
		left, right := split(m.width * 2 / 5)
		return []slot{{m.learning.all, left}, {m.learning.all.beside, right}}
	case m.tab == preferencesTab:
		return []slot{{m.learning.all, body}}
	case wide:
		left, right := split(m.width * 3 / 8)
		return append(m.stack(left, m.deciding.outcome, m.deciding.options, m.deciding.outcome.wanted(m.brush, left.Dx())),
			m.stack(right, m.deciding.sides, m.deciding.plot, max(m.deciding.sides.wanted(), right.Dy()/3))...)
	}
	if m.focus == pane(m.deciding.sides) {
		return []slot{{m.deciding.sides, body}}
	}
	return m.stack(body, m.deciding.outcome, m.deciding.options, m.deciding.outcome.wanted(m.brush, body.Dx()))
}

// stack gives the upper pane the rows that it wants, up to half of the area, and the lower pane the rest.
func (m *Model) stack(area image.Rectangle, upper, lower pane, wanted int) []slot {
	if area.Dy() < tallHeight {
		if m.focus == upper {
			return []slot{{upper, area}}
		}
		return []slot{{lower, area}}
	}
	top, bottom := area, area
	top.Max.Y = area.Min.Y + min(wanted+frameHeight, area.Dy()/2)
	bottom.Min.Y = top.Max.Y
	return []slot{{upper, top}, {lower, bottom}}
}

// focusOrder lists the panes that Tab stops at.
func (m *Model) focusOrder() []pane {
	switch {
	case m.tab == preferencesTab:
		return []pane{m.learning.all}
	case m.tab == sessionTab:
		return []pane{m.deciding.options, m.deciding.outcome, m.deciding.sides}
	case m.width < wideWidth:
		return nil
	case m.showDeciding:
		return []pane{m.deciding.options, m.deciding.sides}
	}
	return []pane{m.learning.proposed, m.learning.active}
}

func (m *Model) paneAt(x, y int) pane {
	for _, slot := range m.layout() {
		if image.Pt(x, y).In(slot.area) {
			return slot.pane
		}
	}
	return nil
}
