package tools

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"parley/engine/access"
	"parley/engine/fault"
	"parley/engine/llm"
)

// How long a server has to start and list its tools, to answer a call, and to exit at each step of being closed.
const (
	startWithin = 30 * time.Second
	callWithin  = 2 * time.Minute
	exitWithin  = time.Second
)

// mostTools leaves room, under OpenAI's limit of 128, for the product's own.
const mostTools = 120

// Command starts an MCP server that speaks over its stdin and stdout.
type Command struct {
	Command string            `toml:"command"`
	Args    []string          `toml:"args"`
	Env     map[string]string `toml:"env"`
}

// environment passes on only what a program needs in order to run, so that no key of the host's reaches a server unasked.
func (c Command) environment() []string {
	passed := []string{}
	for _, name := range strings.Fields("PATH HOME USER LOGNAME SHELL TERM LANG LC_ALL TZ TMPDIR " +
		"APPDATA LOCALAPPDATA PATHEXT SYSTEMROOT TEMP USERPROFILE") {
		if value, set := os.LookupEnv(name); set {
			passed = append(passed, name+"="+value)
		}
	}
	for name, value := range c.Env {
		passed = append(passed, name+"="+value)
	}
	return passed
}

// Servers is the host's MCP servers. None is started until its tools are asked for. It is safe for concurrent use.
type Servers struct{ all []*server }

// NewServers returns the servers, by name.
func NewServers(commands map[string]Command) *Servers {
	s := &Servers{}
	for _, name := range slices.Sorted(maps.Keys(commands)) {
		s.all = append(s.all, &server{name: name, command: commands[name]})
	}
	return s
}

// Tools starts the servers that are not running and returns their tools, with the reason for each server that has none
// to give. A server that would not start is tried again only on retry. A remote actor gets nothing, and starts nothing.
func (s *Servers) Tools(ctx context.Context, actor access.Actor, retry bool) (tools []Tool, failures []error) {
	if actor.Remote {
		return nil, nil
	}
	lists, errs := make([][]Tool, len(s.all)), make([]error, len(s.all))
	var started sync.WaitGroup
	for i, one := range s.all {
		started.Go(func() { lists[i], errs[i] = one.list(ctx, retry) })
	}
	started.Wait()
	tools = slices.Concat(lists...)
	if len(tools) > mostTools {
		errs = append(errs, fault.Invalidf("the MCP servers have %d tools, and only the first %d are offered", len(tools), mostTools))
	}
	return tools[:min(len(tools), mostTools)], slices.DeleteFunc(errs, func(err error) bool { return err == nil })
}

// Close ends every server that was started.
func (s *Servers) Close() {
	var closed sync.WaitGroup
	for _, one := range s.all {
		closed.Go(one.close)
	}
	closed.Wait()
}

type server struct {
	name    string
	command Command

	mu      sync.Mutex
	session *mcp.ClientSession
	// ended is closed when the session is over, however that came about.
	ended   chan struct{}
	tools   []Tool
	failure error
}

func (s *server) list(ctx context.Context, retry bool) ([]Tool, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	select {
	case <-s.ended:
		s.stop()
	default:
	}
	if s.session == nil && (s.failure == nil || retry) {
		s.failure = s.start(ctx)
		if ctx.Err() != nil {
			s.failure = nil // being called off is no fault of the server's
		}
	}
	return s.tools, s.failure
}

func (s *server) start(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, startWithin)
	defer cancel()
	complaint := &lastLine{}
	process := exec.Command(s.command.Command, s.command.Args...)
	process.Env, process.Stderr, process.WaitDelay = s.command.environment(), complaint, exitWithin
	client := mcp.NewClient(&mcp.Implementation{Name: "parley", Version: "1"}, nil)
	session, err := client.Connect(ctx, &mcp.CommandTransport{Command: process, TerminateDuration: exitWithin}, nil)
	if err == nil {
		ended := make(chan struct{})
		s.session, s.ended = session, ended
		go func() {
			_ = session.Wait() // why it ended is told to whoever calls next
			close(ended)
		}()
		err = s.fetchTools(ctx)
	}
	if err != nil {
		s.stop()
		return fault.New(fault.Unavailable, "the MCP server %s did not start (%s); check its command in config.toml, and /tools tries again",
			s.name, cmp.Or(complaint.String(), err.Error()))
	}
	return nil
}

func (s *server) fetchTools(ctx context.Context) error {
	session := s.session
	for offered, err := range session.Tools(ctx, nil) {
		if err != nil {
			return err
		}
		schema, err := json.Marshal(offered.InputSchema)
		if err != nil {
			return err
		}
		s.tools = append(s.tools, Tool{
			Tool: llm.Tool{Name: offered.Name, Description: offered.Description, Schema: schema}, Server: s.name,
			Run: func(ctx context.Context, arguments json.RawMessage) (string, error) {
				return callTool(ctx, session, offered.Name, arguments)
			},
		})
	}
	return nil
}

func callTool(ctx context.Context, session *mcp.ClientSession, name string, arguments json.RawMessage) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, callWithin)
	defer cancel()
	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: name, Arguments: arguments})
	if err != nil {
		return "", fmt.Errorf("its server gave no result, so it may or may not have taken effect (%w)", err)
	}
	var parts []string
	for _, content := range result.Content {
		if text, ok := content.(*mcp.TextContent); ok {
			parts = append(parts, text.Text)
		} else {
			parts = append(parts, "[something other than text]")
		}
	}
	if len(parts) == 0 && result.StructuredContent != nil {
		structured, _ := json.Marshal(result.StructuredContent) // it was decoded from JSON
		parts = append(parts, string(structured))
	}
	if result.IsError {
		return "", errors.New(strings.Join(parts, "\n"))
	}
	return strings.Join(parts, "\n"), nil
}

func (s *server) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stop()
}

func (s *server) stop() {
	if s.session != nil {
		_ = s.session.Close() // the server's exit status is nothing to us
		<-s.ended
	}
	s.session, s.ended, s.tools = nil, nil, nil
}

// lastLine keeps the end of what a server writes to stderr, which must not reach the user's screen.
type lastLine struct {
	mu   sync.Mutex
	tail []byte
}

func (l *lastLine) Write(written []byte) (int, error) {
	const kept = 1000
	l.mu.Lock()
	defer l.mu.Unlock()
	l.tail = append(l.tail, written...)
	l.tail = l.tail[max(0, len(l.tail)-kept):]
	return len(written), nil
}

func (l *lastLine) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	text := strings.TrimSpace(string(l.tail))
	return text[strings.LastIndexByte(text, '\n')+1:]
}
