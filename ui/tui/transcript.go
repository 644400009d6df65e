package tui

import (
	"context"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"parley/engine/secret"
	"parley/engine/transcript"
	"parley/ui/render"
)

// transcriptPane shows the conversation. It holds the latest entries, and asks for older ones as the user scrolls up.
type transcriptPane struct {
	scroll
	source  source
	fetcher fetcher
	// oldest is the Seq of the oldest entry loaded; 0 when there is none before it.
	oldest int64
	// latest is the last output, for copying.
	latest render.Doc

	// reply is the text of a reply that is still arriving, and replyFrom the index of its first passage.
	reply     strings.Builder
	replyFrom int
}

func newTranscriptPane(source source) *transcriptPane {
	pane := &transcriptPane{source: source}
	pane.follow()
	return pane
}

func typedPassages(text string) []*passage {
	var doc render.Doc
	doc.Verbatim(secret.Redact(text))
	passages := passagesOf(doc)
	for _, passage := range passages {
		passage.typed, passage.piece.Text = true, strings.TrimSuffix(passage.piece.Text, "\n")
	}
	return passages
}

// addTyped shows a line that was sent. The window then stops with it at the top, so that a long answer is read from its
// first sentence.
func (t *transcriptPane) addTyped(text string) {
	t.top = place{passage: len(t.passages), line: 1}
	t.passages = append(t.passages, typedPassages(text)...)
}

func (t *transcriptPane) add(doc render.Doc) {
	if doc.Empty() {
		return
	}
	t.latest = doc
	if t.reply.Len() == 0 {
		t.passages = append(t.passages, passagesOf(doc)...)
		return
	}
	added := passagesOf(doc)
	t.passages = slices.Insert(t.passages, t.replyFrom, added...)
	t.replyFrom += len(added)
}

// stream adds to the reply that is arriving. Nothing is redrawn until showReply.
func (t *transcriptPane) stream(text string) {
	if t.reply.Len() == 0 && text != "" {
		t.replyFrom = len(t.passages)
		t.follow()
	}
	t.reply.WriteString(text)
}

// showReply keeps the passages of the reply that have not changed, with their drawings.
func (t *transcriptPane) showReply() {
	if t.reply.Len() == 0 {
		return
	}
	var doc render.Doc
	doc.Markdown(t.reply.String())
	fresh := passagesOf(doc)
	for i, old := range t.passages[t.replyFrom:] {
		if i < len(fresh) && old.piece.Text == fresh[i].piece.Text {
			fresh[i] = old
		}
	}
	t.passages = append(t.passages[:t.replyFrom], fresh...)
}

// endReply replaces what was streamed with the whole reply.
func (t *transcriptPane) endReply(whole render.Doc) {
	if t.reply.Len() > 0 {
		t.passages = t.passages[:t.replyFrom]
		t.reply.Reset()
	}
	t.add(whole)
}

// page is a run of saved entries, laid out.
type page struct {
	passages []*passage
	oldest   int64
	latest   render.Doc
}

const entriesPerPage = 200

// load fetches the page before what the pane holds.
func (t *transcriptPane) load() tea.Cmd {
	seat := t.source.Seat
	query := transcript.Query{ConversationID: seat.Conversation, Before: t.oldest, Limit: entriesPerPage}
	return fetch(t.source.ctx, &t.fetcher, func(ctx context.Context) (page, error) {
		entries, err := seat.Engine.Transcript.Entries(ctx, seat.Actor, query)
		return layOutEntries(entries), err
	}, t.addOlder)
}

func (t *transcriptPane) addOlder(older page) tea.Cmd {
	t.prepend(older.passages)
	t.replyFrom += len(older.passages)
	t.oldest = older.oldest
	if t.latest.Empty() {
		t.latest = older.latest
	}
	return nil
}

func layOutEntries(entries []transcript.Entry) page {
	var laid page
	for _, entry := range entries {
		if entry.Role == transcript.User || entry.Role == transcript.Command {
			laid.passages = append(laid.passages, typedPassages(entry.Text)...)
		} else {
			laid.latest = render.Entry(entry)
			laid.passages = append(laid.passages, passagesOf(laid.latest)...)
		}
	}
	if len(entries) == entriesPerPage {
		laid.oldest = entries[0].Seq
	}
	return laid
}

// opening is true until the first page has come. A line sent before then would be shown twice.
func (t *transcriptPane) opening() bool { return t.fetcher.waiting && t.oldest == 0 }

func (t *transcriptPane) press(key tea.KeyPressMsg) tea.Cmd {
	t.scroll.press(key.String())
	if t.oldest != 0 && !t.fetcher.waiting && t.top.passage < entriesPerPage/4 {
		return t.load()
	}
	return nil
}

func (t *transcriptPane) keys() string { return "↑↓ scroll · PgUp PgDn page · Home End" }

func (t *transcriptPane) view(b *brush, width, height int, _ bool) box {
	if len(t.passages) == 0 && !t.opening() {
		welcome := scroll{passages: passagesOf(render.Welcome())}
		lines, _ := welcome.draw(b, width, height)
		return box{lines: lines}
	}
	lines, more := t.draw(b, width, height)
	if more {
		return box{lines: lines, footer: "↓ more: PgDn"}
	}
	return box{lines: lines}
}
