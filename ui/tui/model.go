package tui

import (
	"context"
	"slices"

	"charm.land/bubbles/v2/spinner"
	tea "charm.land/bubbletea/v2"

	"parley/engine/change"
	"parley/engine/fault"
	"parley/engine/setting"
	"parley/repl"
	"parley/themes"
	"parley/ui/render"
)

// Model is the root of the app.
type Model struct {
	runner *runner
	source source
	// leave ends the source's context.
	leave context.CancelFunc

	width, height int
	themeName     string
	background    themes.Background
	brush         *brush

	tab tab
	// focus is the pane that takes the keys, or nil for the input.
	focus pane
	// overlay, when set, covers the tab.
	overlay *reader

	transcript *transcriptPane
	learning   *learningPanes
	deciding   *decidingPanes
	roles      *roles
	// showDeciding is which half's panes stand beside the transcript: the one last spoken of.
	showDeciding bool
	// decisionStale is true when the deciding panes are due to be loaded again.
	decisionStale bool

	input *input
	menu  menu
	// begun is true while the input holds a command that a pane started.
	begun bool

	question *confirmMsg
	status   status
	settings fetcher
}

// Close stops whatever is running and waits for it.
func (m *Model) Close() { m.runner.close() }

// sit gives the app new panes over a seat.
func (m *Model) sit(seat repl.Seat) {
	if m.leave != nil {
		m.leave()
	}
	m.source.Seat = seat
	m.source.ctx, m.leave = context.WithCancel(m.runner.ctx)
	m.transcript, m.learning, m.deciding = newTranscriptPane(m.source), newLearningPanes(m.source), newDecidingPanes(m.source)
	m.roles = newRoles(m.source)
	m.tab, m.focus, m.overlay, m.showDeciding = chatTab, nil, nil, seat.Session != ""
}

func (m *Model) applyTheme() {
	theme := themes.Get(m.themeName, m.background)
	m.brush = &brush{Theme: theme, painter: render.NewPainter(theme)}
	m.input.setBrush(m.brush)
}

// Init implements tea.Model. The first frame waits for nothing.
func (m *Model) Init() tea.Cmd {
	return tea.Batch(tea.RequestBackgroundColor, m.runner.listen, m.loadSettings(), m.transcript.load(), m.watch())
}

func (m *Model) loadSettings() tea.Cmd {
	type saved struct {
		theme   string
		history []string
	}
	seat := m.source.Seat
	return fetch(m.runner.ctx, &m.settings, func(ctx context.Context) (found saved, err error) {
		if found.theme, err = seat.Engine.Settings.Get(ctx, seat.Actor, setting.Theme); err != nil {
			return found, err
		}
		found.history, err = seat.Engine.Transcript.Typed(ctx, seat.Actor, historyLength)
		return found, err
	}, func(found saved) tea.Cmd {
		m.input.setHistory(found.history)
		m.showHalf(m.source.Session != "" || m.lastSpokeOfDeciding(found.history))
		if found.theme != "" {
			m.themeName = found.theme
			m.applyTheme()
		}
		return nil
	})
}

func (m *Model) lastSpokeOfDeciding(history []string) bool {
	for _, line := range slices.Backward(history) {
		if half := m.runner.repl.HalfOf(line); half != repl.NeitherHalf {
			return half == repl.DecidingHalf
		}
	}
	return false
}

// changedMsg says that what some panes show may have changed, in this process or in another.
type changedMsg struct {
	signals <-chan struct{}
	reload  func() tea.Cmd
}

func (msg changedMsg) next() tea.Msg {
	if _, open := <-msg.signals; open {
		return msg
	}
	return nil
}

// watch loads each half's panes, now and after every change that concerns them.
func (m *Model) watch() tea.Cmd {
	source := m.source
	follow := func(reload func() tea.Cmd, concerns func(change.Event) bool) tea.Cmd {
		return func() tea.Msg {
			signals, err := source.Engine.Changes.Watch(source.ctx, concerns)
			if err != nil {
				return failedMsg{err}
			}
			return changedMsg{signals: signals, reload: reload}
		}
	}
	return tea.Batch(follow(m.learning.load, m.learning.concerns), follow(m.outdateDecision, m.deciding.concerns),
		follow(m.roles.load, m.roles.concerns))
}

func (m *Model) outdateDecision() tea.Cmd {
	m.decisionStale = true
	return nil
}

// refreshDecision leaves a draft unsolved until it shows, so that a large one costs nothing to someone who came to chat.
func (m *Model) refreshDecision() tea.Cmd {
	wanted := m.showDeciding || m.tab == sessionTab || m.source.Session != ""
	if !m.decisionStale || !wanted {
		return nil
	}
	m.decisionStale = false
	return m.deciding.load()
}

// Update implements tea.Model.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	cmd := m.update(msg)
	return m, tea.Batch(cmd, m.startNext(), m.refreshDecision())
}

func (m *Model) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
		m.input.area.SetWidth(max(m.width-1, minWidth))
	case tea.BackgroundColorMsg:
		m.background = themes.LightBackground
		if msg.IsDark() {
			m.background = themes.DarkBackground
		}
		m.applyTheme()
	case tea.KeyPressMsg:
		return m.press(msg)
	case tea.PasteMsg:
		m.focus, m.overlay = nil, nil
		m.status.note = m.input.paste(msg.Content)
	case tea.MouseMsg:
		return m.point(msg)
	case batchMsg:
		return m.receive(msg)
	case changedMsg:
		return tea.Batch(msg.reload(), msg.next)
	case fetchedMsg:
		return msg.finish()
	case failedMsg:
		if m.source.Actor.Remote {
			msg.err = fault.Public(msg.err)
		}
		m.status.note = "✗ " + render.Sentence(msg.err.Error())
	case spinner.TickMsg:
		return m.status.tick(msg, m.runner.busy())
	case sendMsg:
		m.runner.queue = append(m.runner.queue, job{input: repl.Input{Text: string(msg)}, quiet: true})
	case beginMsg:
		m.begin(string(msg))
	case newsMsg:
		m.announce(msg)
	case openMsg:
		m.overlay = newReader(msg.title, msg.doc)
	}
	return nil
}

func (m *Model) startNext() tea.Cmd {
	if m.transcript.opening() || m.settings.waiting {
		return nil
	}
	started, ok := m.runner.startNext()
	if !ok {
		return nil
	}
	m.transcript.addTyped(started.input.Text)
	if !started.quiet {
		m.show(chatTab)
	}
	return m.status.start()
}
