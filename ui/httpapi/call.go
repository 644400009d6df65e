package httpapi

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"regexp"
	"runtime/debug"
	"strconv"
	"time"

	"parley/engine/access"
	"parley/engine/session"
	"parley/ui/render"
)

// call is one request on its way through a route.
type call struct {
	ctx         context.Context
	request     *http.Request
	route       route
	replyHeader http.Header
	// actor and pass are set by the route's admit.
	actor access.Actor
	pass  session.Pass
	// body is nil if none was sent.
	body io.Reader
}

// markdown is a reply that is not JSON.
type markdown string

func (s *Server) handler(route route) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		started := time.Now()
		ctx, cancel := context.WithTimeout(r.Context(), callTimeout)
		defer cancel()
		c := &call{ctx: ctx, request: r, route: route, replyHeader: w.Header()}
		c.replyHeader.Set("Content-Type", "application/json")
		c.replyHeader.Set("Cache-Control", "no-store")
		c.replyHeader.Set("X-Content-Type-Options", "nosniff")

		var reply bytes.Buffer
		status := http.StatusOK
		err := s.answer(c, w, &reply)
		if err != nil {
			reply.Reset()
			status = c.refuse(err, &reply)
		}
		c.replyHeader.Set("Content-Length", strconv.Itoa(reply.Len()))
		w.WriteHeader(status)
		_, _ = w.Write(reply.Bytes()) // it fails only when the caller has gone
		s.record(c, status, reply.Len(), time.Since(started), err)
	}
}

// answer puts the whole reply in a buffer, so that a failure is never sent as half a success, and a caller who reads
// slowly holds no place in a lane.
func (s *Server) answer(c *call, w http.ResponseWriter, reply *bytes.Buffer) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	if err := s.admit(c); err != nil {
		return err
	}
	large, err := c.openBody(w)
	if err != nil {
		return err
	}
	leave, err := s.lanes.enter(c.ctx, c.route.weight, large)
	if err != nil {
		return err
	}
	defer leave()

	value, err := c.route.handle(c)
	if err != nil {
		return err
	}
	if page, ok := value.(markdown); ok {
		c.replyHeader.Set("Content-Type", "text/markdown; charset=utf-8")
		reply.WriteString(string(page))
		return nil
	}
	return render.JSON(reply, value)
}

// record logs the route's pattern and never the URL, any part of which may be a code. It leaves out the message of a
// caller's fault, which repeats what they sent.
func (s *Server) record(c *call, status, size int, took time.Duration, err error) {
	level := slog.LevelInfo
	attrs := []slog.Attr{
		slog.String("route", c.route.pattern), slog.Int("status", status), slog.Int("bytes", size),
		slog.Duration("took", took.Round(time.Microsecond)), slog.String("from", c.request.RemoteAddr),
	}
	if c.actor.KeyID != "" {
		attrs = append(attrs, slog.String("key_id", c.actor.KeyID))
	}
	if status >= http.StatusInternalServerError {
		level, attrs = slog.LevelError, append(attrs, slog.String("error", quoted.ReplaceAllString(err.Error(), `"…"`)))
	}
	s.log.LogAttrs(c.ctx, level, "request", attrs...)
}

// quoted is what a message has in quotes, which is where an error repeats its input.
var quoted = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
