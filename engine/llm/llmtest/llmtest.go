// Package llmtest is an OpenAI-compatible server on loopback that says what a test tells it to.
package llmtest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"parley/engine/llm"
)

// Key is the API key in Server.Config. It has no shape by which a secret is known.
const Key = "mock-server-passcode"

// The kinds of request that are not named for their form.
const (
	Chat   = "chat"
	Search = "search"
)

// Request is one request that the server got.
type Request struct {
	// Kind is Chat, Search, or the name of the form that was asked for, such as "side".
	Kind     string
	Header   http.Header
	Body     string
	Messages []Message
	// Tools names the functions that were offered.
	Tools []string
}

// Message is one of a request's messages.
type Message struct {
	Role    llm.Role `json:"role"`
	Content string   `json:"content"`
}

// Last is the text of the request's last message.
func (r Request) Last() string { return r.Messages[len(r.Messages)-1].Content }

// Server is the mock.
type Server struct {
	URL string

	mu        sync.Mutex
	responses map[string][]http.HandlerFunc
	requests  []Request
}

// New starts a server that lasts as long as the test. Until told otherwise, it finds no preference in any message.
func New(t testing.TB) *Server {
	t.Helper()
	s := &Server{responses: map[string][]http.HandlerFunc{}}
	s.On("preferences", Answer(`{"preferences": []}`))
	listening := httptest.NewServer(http.HandlerFunc(s.serve))
	t.Cleanup(func() {
		listening.CloseClientConnections()
		listening.Close()
	})
	s.URL = listening.URL + "/v1"
	return s
}

// Config selects the server.
func (s *Server) Config() llm.Config { return llm.Config{BaseURL: s.URL, APIKey: Key} }

// On sets the responses to the next requests of a kind. The last one is given from then on.
func (s *Server) On(kind string, responses ...http.HandlerFunc) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.responses[kind] = responses
}

// Requests returns those of the given kinds so far, or with none given, all.
func (s *Server) Requests(kinds ...string) []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.requests), func(r Request) bool { return len(kinds) > 0 && !slices.Contains(kinds, r.Kind) })
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	var sent struct {
		Messages []Message
		Tools    []struct{ Function struct{ Name string } }
		Format   struct {
			Schema struct{ Name string } `json:"json_schema"`
		} `json:"response_format"`
	}
	if err := json.Unmarshal(body, &sent); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	request := Request{Kind: sent.Format.Schema.Name, Header: r.Header, Body: string(body), Messages: sent.Messages}
	if strings.HasSuffix(r.URL.Path, "/responses") {
		request.Kind = Search
	} else if request.Kind == "" {
		request.Kind = Chat
	}
	for _, tool := range sent.Tools {
		request.Tools = append(request.Tools, tool.Function.Name)
	}
	s.next(request)(w, r)
}

func (s *Server) next(request Request) http.HandlerFunc {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, request)
	waiting := s.responses[request.Kind]
	if len(waiting) == 0 {
		return Status(http.StatusBadRequest, `{"error": {"message": "the mock has no response for `+request.Kind+`"}}`)
	}
	if len(waiting) > 1 {
		s.responses[request.Kind] = waiting[1:]
	}
	return waiting[0]
}
