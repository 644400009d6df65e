package llm

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/packages/ssestream"

	"parley/engine/fault"
)

// The most that is read of an answer and of an error, and the most runes of a reason that are shown.
const (
	mostAnswerBytes = 32 << 20
	mostErrorBytes  = 64 << 10
	longestReason   = 400
)

// ErrNoTools is wrapped by the error of a server that turned a request down because it offered tools.
var ErrNoTools = errors.New("can't call tools")

// shortfall is something wrong with an answer that the server sent as a success. It reads on from "the model at HOST".
// Whatever the server itself said comes after a colon, and is only for the host.
type shortfall string

func (s shortfall) Error() string { return string(s) }

const (
	errCutShort   shortfall = "reached the limit on output before it had finished"
	errUnfinished shortfall = "sent an answer that broke off or is not a chat completion; check the server, and that its address ends in /v1"
	errEmpty      shortfall = "sent an empty answer"
)

func declined(reason string) shortfall {
	return shortfall("declined to answer: " + cmp.Or(reason, "its content filter stopped it"))
}

// watch sees each response before the library does, which would drop the body of an error that it can't decode.
func (k *call) watch() option.RequestOption {
	return option.WithMiddleware(func(request *http.Request, next option.MiddlewareNext) (*http.Response, error) {
		k.status, k.refusal = 0, nil
		response, err := next(request)
		if err != nil {
			return response, err
		}
		k.status = response.StatusCode
		if k.status/100 == 2 {
			response.Body = http.MaxBytesReader(nil, response.Body, mostAnswerBytes)
			return response, nil
		}
		defer response.Body.Close()
		k.refusal, _ = io.ReadAll(io.LimitReader(response.Body, mostErrorBytes)) // the status alone is still a reason
		response.Body = io.NopCloser(bytes.NewReader(k.refusal))
		if bytes.Contains(k.refusal, []byte("insufficient_quota")) {
			response.Header.Set("X-Should-Retry", "false")
		}
		return response, nil
	})
}

var aboutTools = regexp.MustCompile(`(?i)not support tools|tool.*(not supported|requires)`)

// explain words a failure. It wraps none of the library's errors, since they hold the request, and so the key.
func (c *Client) explain(k *call, err error) error {
	if k.status != 0 && k.status/100 != 2 {
		reason := c.brief(cmp.Or(reasonIn(k.refusal), http.StatusText(k.status)))
		if aboutTools.MatchString(reason) {
			return c.unavailable("%w: %s", ErrNoTools, reason)
		}
		return c.unavailable("answered %d: %s%s", k.status, reason, advice(k.status))
	}
	if wrong, ok := errors.AsType[shortfall](err); ok {
		err := c.unavailable("%s", c.brief(string(wrong)))
		if plain, _, _ := strings.Cut(string(wrong), ": "); wrong != errUnfinished {
			return fault.ForHost(err, "the host's model "+strings.TrimSuffix(plain, ". It said"))
		}
		return err
	}
	if midway, ok := errors.AsType[*ssestream.StreamError](err); ok {
		return c.unavailable("failed while answering: %s", c.brief(reasonIn(midway.Event.Data)))
	}
	if k.status != 0 {
		return c.unavailable("%s", errUnfinished)
	}
	if dial, ok := errors.AsType[*net.OpError](err); ok {
		err = dial.Err
	} else if request, ok := errors.AsType[*url.Error](err); ok {
		err = request.Err
	}
	return c.unavailable("can't be reached (%s); check that it is running, and OPENAI_BASE_URL", c.brief(err.Error()))
}

func (c *Client) unavailable(format string, args ...any) error {
	err := fault.New(fault.Unavailable, "the model at %s %w", c.Server(), fmt.Errorf(format, args...))
	return fault.ForHost(err, "the host's model is unavailable; try again later")
}

func advice(status int) string {
	switch {
	case status == http.StatusUnauthorized:
		return "; check OPENAI_API_KEY"
	case status == http.StatusNotFound:
		return "; check PARLEY_MODEL, and that OPENAI_BASE_URL ends in /v1"
	case status/100 == 3:
		return "; redirects are not followed, so set OPENAI_BASE_URL to the new address"
	}
	return ""
}

// reasonIn finds the sentence in an error's body, in any of the shapes that servers give it. A web page has none.
func reasonIn(body []byte) string {
	var sentence string
	if json.Unmarshal(body, &sentence) == nil {
		return sentence
	}
	var shaped struct{ Error, Message, Detail json.RawMessage }
	if json.Unmarshal(body, &shaped) == nil {
		for _, inner := range []json.RawMessage{shaped.Message, shaped.Error, shaped.Detail} {
			if inner != nil {
				return reasonIn(inner)
			}
		}
	}
	if plain := strings.TrimSpace(string(body)); !strings.HasPrefix(plain, "<") {
		return plain
	}
	return ""
}

// brief masks a reason before it cuts it, so that no part of a key is left.
func (c *Client) brief(reason string) string {
	runes := []rune(strings.TrimRight(strings.Join(strings.Fields(c.Mask(reason)), " "), "."))
	if len(runes) > longestReason {
		return string(runes[:longestReason]) + "…"
	}
	return string(runes)
}
