package render

import (
	"encoding/json"
	"strconv"
	"strings"

	"parley/engine/problem"
	"parley/engine/transcript"
	"parley/repl"
)

// Event lays out an event of the REPL. The Doc is empty for one that shows nothing lasting.
func Event(event repl.Event) Doc {
	var doc Doc
	switch event := event.(type) {
	case repl.LearningEvent:
		return learningEvent(event)
	case repl.SessionEvent:
		return sessionEvent(event)
	case repl.DecidingEvent:
		return decidingEvent(event)
	case repl.Notice:
		doc.Para(Text(event.Text))
		doc.Try(event.Try...)
	case repl.Failure:
		doc.Para(Strong("✗ "), Text(Sentence(event.Err.Error())))
	case repl.Reply:
		doc.Markdown(event.Text)
		if event.Interrupted {
			doc.Para(Quiet("(cut short)"))
		}
	case repl.Played:
		if event.Narration {
			doc.Para(Quiet("» " + event.Line))
		}
	case repl.Help:
		return help(event)
	case repl.Conversations:
		return conversations(event)
	case repl.ThemeChanged:
		doc.Para(Textf("The theme is now %s.", event.Name))
	}
	return doc
}

// Scribe is the repl.Scribe that keeps an event as it was laid out.
func Scribe(event repl.Event) (transcript.Entry, bool) {
	if reply, ok := event.(repl.Reply); ok {
		return transcript.Entry{Role: transcript.Assistant, Text: reply.Text}, reply.Text != ""
	}
	doc := Event(event)
	layout, _ := json.Marshal(doc) // strings and slices always encode
	return transcript.Entry{Role: transcript.Output, Text: doc.Plain(), Layout: layout}, !doc.Empty()
}

// Entry lays out an entry of a saved transcript.
func Entry(entry transcript.Entry) Doc {
	var doc Doc
	if entry.Role == transcript.Assistant {
		doc.Markdown(entry.Text)
	} else if json.Unmarshal(entry.Layout, &doc) != nil {
		for line := range strings.Lines(entry.Text) {
			doc.Line(Text(strings.TrimRight(line, "\n")))
		}
	}
	return doc
}

func help(help repl.Help) Doc {
	var doc Doc
	for _, group := range help.Groups {
		doc.Heading(group.Title)
		for _, line := range group.Lines {
			spans := Line{Code(line.Usage), Text(" " + line.Summary)}
			if help.Topic != "" && line.Example != "" {
				spans = append(spans, Quiet(", as in "), Code(line.Example))
			}
			doc.Bullet(spans...)
		}
	}
	if help.Topic == "" {
		doc.Para(Text("Anything else that you type is chat. "), Code("/help COMMAND"), Text(" shows one command in full."))
	}
	return doc
}

func conversations(list repl.Conversations) Doc {
	var doc Doc
	rows := make([][]string, len(list.Items))
	for i, item := range list.Items {
		id := strings.TrimPrefix(item.ID, "conv_")[:6]
		if item.ID == list.CurrentID {
			id += " (this one)"
		}
		rows[i] = []string{id, problem.Excerpt(item.Title), strconv.Itoa(item.Typed), Time(item.UsedAt)}
	}
	doc.Table([]string{"id", "opens with", "messages", "last used"}, rows)
	doc.Try("/resume ID")
	return doc
}
