package httpapi

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"net/http"
	"os"

	"parley/engine/fault"
	"parley/engine/wire"
)

// largeBody is the size past which a call counts as heavy.
const largeBody = 256 << 10

// openBody reads a small body whole, and of a large one only the start: the rest waits for a place in the heavy lane.
func (c *call) openBody(w http.ResponseWriter) (large bool, err error) {
	most := cmp.Or(c.route.mostBytes, emptyBody)
	if c.request.ContentLength > most {
		return false, bodyFault(&http.MaxBytesError{Limit: most})
	}
	if encoding := c.request.Header.Get("Content-Encoding"); encoding != "" && encoding != "identity" {
		return false, fault.New(wrongEncoding, "send the body as it is, with no Content-Encoding")
	}
	rest := bodyReader{http.MaxBytesReader(w, c.request.Body, most)}
	start, err := io.ReadAll(io.LimitReader(rest, largeBody))
	if len(start) > 0 {
		c.body = io.MultiReader(bytes.NewReader(start), rest)
	}
	return len(start) == largeBody, err
}

// bodyReader turns a failure to read into a fault, since it is the caller's and not the server's.
type bodyReader struct{ body io.Reader }

func (r bodyReader) Read(into []byte) (int, error) {
	n, err := r.body.Read(into)
	if err == nil || errors.Is(err, io.EOF) {
		return n, err
	}
	return n, bodyFault(err)
}

func bodyFault(err error) error {
	if over, ok := errors.AsType[*http.MaxBytesError](err); ok {
		if over.Limit < 1<<20 {
			return fault.New(tooLarge, "the body is larger than the %d KiB that this route takes", over.Limit>>10)
		}
		return fault.New(tooLarge, "the body is larger than the %d MiB that this route takes", over.Limit>>20)
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return fault.New(tooSlow, "the body did not arrive within %.0f seconds; send it again", bodyTimeout.Seconds())
	}
	return fault.Invalidf("the body was cut short; send it again")
}

// withBody hands a handler the decoded body. Whatever its Content-Type says, a body is JSON.
func withBody[Body any](handle func(*call, *Body) (any, error)) func(*call) (any, error) {
	return func(c *call) (any, error) {
		if c.body == nil {
			return nil, fault.Invalidf("the body is empty; send a JSON object")
		}
		return withOptionalBody(handle)(c)
	}
}

// withOptionalBody takes no body for one with no fields.
func withOptionalBody[Body any](handle func(*call, *Body) (any, error)) func(*call) (any, error) {
	return func(c *call) (any, error) {
		body := new(Body)
		if c.body != nil {
			if err := wire.Decode(c.body, body); err != nil {
				return nil, err
			}
		}
		return handle(c, body)
	}
}
