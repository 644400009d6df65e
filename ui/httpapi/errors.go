package httpapi

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"strings"

	"parley/engine/fault"
	"parley/ui/render"
)

// The kinds of fault that only HTTP has.
const (
	wrongMethod   fault.Kind = "wrong_method"
	wrongEncoding fault.Kind = "wrong_encoding"
	tooLarge      fault.Kind = "too_large"
	tooSlow       fault.Kind = "too_slow"
	throttled     fault.Kind = "throttled"
	busy          fault.Kind = "busy"
	abandoned     fault.Kind = "abandoned"
)

// statusCallerLeft is seen only in the log. The number is nginx's.
const statusCallerLeft = 499

// retryAfter is the seconds that a caller who was throttled, or found the server busy, is asked to wait.
const retryAfter = "5"

// statusOf is the one place where a fault becomes a status.
func statusOf(kind fault.Kind) int {
	switch kind {
	case fault.Unauthenticated:
		return http.StatusUnauthorized
	case fault.OverCap:
		return http.StatusPaymentRequired
	case fault.Forbidden:
		return http.StatusForbidden
	case fault.NotFound:
		return http.StatusNotFound
	case wrongMethod:
		return http.StatusMethodNotAllowed
	case tooSlow:
		return http.StatusRequestTimeout
	case fault.Conflict:
		return http.StatusConflict
	case fault.Expired:
		return http.StatusGone
	case tooLarge:
		return http.StatusRequestEntityTooLarge
	case wrongEncoding:
		return http.StatusUnsupportedMediaType
	case fault.Invalid:
		return http.StatusUnprocessableEntity
	case throttled:
		return http.StatusTooManyRequests
	case abandoned:
		return statusCallerLeft
	case fault.Unavailable, busy:
		return http.StatusServiceUnavailable
	default:
		return http.StatusInternalServerError
	}
}

// refusal is the body of every error.
type refusal struct {
	// OK and Error are set under /v1/preferences, whose replies all have the envelope.
	OK    *bool          `json:"ok,omitempty"`
	Error *envelopeError `json:"error,omitempty"`
	// Detail is a sentence, or a list of flaws when the fault has a place in the request.
	Detail any `json:"detail"`
}

type envelopeError struct {
	Code    fault.Kind `json:"code"`
	Message string     `json:"message"`
}

type flaw struct {
	Loc  fault.Path `json:"loc"`
	Msg  string     `json:"msg"`
	Type fault.Kind `json:"type"`
}

// refuse writes the reply for an error, and returns its status.
func (c *call) refuse(err error, reply *bytes.Buffer) int {
	f := c.faultOf(err)
	body := refusal{Detail: f.Error()}
	switch {
	case f.Kind == tooLarge, f.Kind == fault.Invalid && c.route.mostBytes > 0:
		body.Detail = []flaw{{Loc: append(fault.Path{"body"}, f.Path...), Msg: f.Message(), Type: f.Kind}}
	case f.Kind == fault.Invalid && len(f.Path) > 0:
		body.Detail = []flaw{{Loc: f.Path, Msg: f.Message(), Type: f.Kind}}
	case f.Kind == fault.Unauthenticated:
		c.replyHeader.Set("WWW-Authenticate", "Bearer")
	case f.Kind == throttled, f.Kind == busy:
		c.replyHeader.Set("Retry-After", retryAfter)
	}
	if strings.HasPrefix(c.request.URL.Path, "/v1/preferences") {
		body.OK, body.Error = new(false), &envelopeError{Code: f.Kind, Message: f.Message()}
	}
	_ = render.JSON(reply, body) // text and numbers always encode, and a buffer takes every write
	return statusOf(f.Kind)
}

// faultOf never repeats an error that was not written for a caller.
func (c *call) faultOf(err error) *fault.Error {
	switch {
	case fault.KindOf(err) != fault.Internal:
	case errors.Is(c.ctx.Err(), context.DeadlineExceeded):
		err = fault.New(fault.Unavailable, "this took more than %.0f minutes, and was stopped; send less, or set decision.budget",
			callTimeout.Minutes())
	case c.ctx.Err() != nil:
		err = fault.New(abandoned, "the connection was closed before the reply")
	}
	f, _ := errors.AsType[*fault.Error](fault.Public(err))
	return f
}
