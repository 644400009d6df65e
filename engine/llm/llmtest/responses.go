package llmtest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

// The tokens that every successful response counts. At the default prices they come to $0.0013.
const (
	InputTokens  = 1000
	OutputTokens = 100
)

// Status responds with any status and body, and lets a client that retries do so at once.
func Status(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Retry-After-Ms", "1")
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

// Answer is a whole completion with the given content, as a reader gets.
func Answer(content string) http.HandlerFunc {
	return Status(http.StatusOK, fmt.Sprintf(`{"choices": [{"message": {"content": %s}, "finish_reason": "stop"}], "usage": %s}`,
		quoted(content), usage()))
}

// Found is a response of the Responses API that made one search, read the pages, and answered with content.
func Found(content string, pages ...string) http.HandlerFunc {
	sources := make([]string, len(pages))
	for i, page := range pages {
		sources[i] = `{"type": "url", "url": ` + quoted(page) + `}`
	}
	return Status(http.StatusOK, fmt.Sprintf(`{"status": "completed", "usage": {"input_tokens": %d, "output_tokens": %d}, "output": [
		{"type": "web_search_call", "status": "completed", "action": {"type": "search", "sources": [%s]}},
		{"type": "message", "content": [{"type": "output_text", "text": %s}]}]}`,
		InputTokens, OutputTokens, strings.Join(sources, ","), quoted(content)))
}

// Say streams a reply a word at a time.
func Say(text string) http.HandlerFunc {
	var chunks []string
	for word := range strings.SplitAfterSeq(text, " ") {
		chunks = append(chunks, Text(word))
	}
	return Stream(append(chunks, Finish("stop"), "[DONE]")...)
}

// Call streams a call to one tool.
func Call(name, arguments string) http.HandlerFunc {
	return Stream(ToolPart(0, "call_1", name, arguments), Finish("tool_calls"), "[DONE]")
}

// Stream sends each chunk as an event, and ends there.
func Stream(chunks ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		for _, chunk := range chunks {
			fmt.Fprintf(w, "data: %s\n\n", chunk)
			_ = http.NewResponseController(w).Flush() // the client may have left
		}
	}
}

// Stall sends the chunks, and then nothing until the client leaves.
func Stall(chunks ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		Stream(chunks...)(w, r)
		<-r.Context().Done()
	}
}

// After holds a response back until the channel is closed.
func After(ready <-chan struct{}, response http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-ready:
			response(w, r)
		case <-r.Context().Done():
		}
	}
}

// Text is a chunk with a part of a reply.
func Text(part string) string { return `{"choices": [{"delta": {"content": ` + quoted(part) + `}}]}` }

// ToolPart is a chunk with a part of a call.
func ToolPart(index int, id, name, arguments string) string {
	return fmt.Sprintf(`{"choices": [{"delta": {"tool_calls": [{"index": %d, "id": %s, "function": {"name": %s, "arguments": %s}}]}}]}`,
		index, quoted(id), quoted(name), quoted(arguments))
}

// Finish is the last chunk.
func Finish(reason string) string {
	return `{"choices": [{"delta": {}, "finish_reason": ` + quoted(reason) + `}], "usage": ` + usage() + `}`
}

func usage() string {
	return fmt.Sprintf(`{"prompt_tokens": %d, "completion_tokens": %d}`, InputTokens, OutputTokens)
}

func quoted(text string) string {
	encoded, _ := json.Marshal(text) // a string always encodes
	return string(encoded)
}
