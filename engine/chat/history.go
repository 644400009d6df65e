package chat

import (
	"cmp"
	"context"
	"slices"

	"parley/engine/access"
	"parley/engine/llm"
	"parley/engine/transcript"
)

// DefaultHistoryBytes is the room for earlier messages, about 6,000 tokens. The system prompt has its own.
const DefaultHistoryBytes = 24_000

// mostHistory bounds the entries that are read for one turn.
const mostHistory = 400

// history returns the latest earlier messages that fit, and then the message itself. It opens with the user and
// alternates, as some servers' templates demand: a turn that failed leaves two of the user's in a row.
func (s *Service) history(ctx context.Context, actor access.Actor, conversation string, message Message) ([]llm.Message, error) {
	entries, err := s.config.Transcript.Entries(ctx, actor, transcript.Query{
		ConversationID: conversation, Before: message.Seq, Roles: []transcript.Role{transcript.User, transcript.Assistant}, Limit: mostHistory,
	})
	if err != nil {
		return nil, err
	}
	from, room := len(entries), cmp.Or(s.config.HistoryBytes, DefaultHistoryBytes)
	for i, entry := range slices.Backward(entries) {
		room -= len(entry.Text)
		if room < 0 {
			break
		}
		if entry.Role == transcript.User {
			from = i
		}
	}
	var messages []llm.Message
	for _, entry := range append(entries[from:], transcript.Entry{Role: transcript.User, Text: message.Text}) {
		role := llm.User
		if entry.Role == transcript.Assistant {
			role = llm.Assistant
		}
		if last := len(messages) - 1; last >= 0 && messages[last].Role == role {
			messages[last].Text += "\n\n" + entry.Text
		} else {
			messages = append(messages, llm.Message{Role: role, Text: entry.Text})
		}
	}
	return messages, nil
}
