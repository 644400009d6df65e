// Package delivery sends the engine's webhook notices. It works from the outbox, so no call ever waits for a receiver.
package delivery

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"sync"
	"time"

	"parley/engine/change"
	"parley/engine/env"
	"parley/engine/webhook"
)

// A notice takes at most turnWait + 2 × attemptTimeout + retryPause, which is well within its lease.
const (
	attemptTimeout = 5 * time.Second
	retryPause     = time.Second
	// turnWait is how long a notice waits for the one before it, so that a prompt receiver gets them in order.
	turnWait = 3 * time.Second
	lease    = time.Minute
	atOnce   = 64
)

// Sender drains an outbox.
type Sender struct {
	outbox  webhook.Outbox
	changes change.Feed
	env     env.Env
	client  *http.Client
}

// New returns a sender, which does nothing until it is run.
func New(outbox webhook.Outbox, changes change.Feed, env env.Env, network Network) *Sender {
	return &Sender{outbox: outbox, changes: changes, env: env, client: network.client()}
}

// job is a notice that is being sent.
type job struct {
	webhook.Notice
	done chan struct{}
}

func (j *job) subject() string { return cmp.Or(j.Payload.SessionID, j.Payload.DecisionID) }

// Run sends notices until ctx ends, and then finishes those that it has begun. The rest stay in the outbox.
func (s *Sender) Run(ctx context.Context) error {
	changed, err := s.changes.Watch(ctx, func(e change.Event) bool { return e.Topic == change.Session || e.Topic == change.Approval })
	if err != nil {
		return err
	}
	var sending sync.WaitGroup
	defer sending.Wait()
	finished, free := make(chan *job, atOnce), atOnce
	latest := map[string]*job{}
	for ctx.Err() == nil {
		for _, notice := range s.claim(ctx, free) {
			next := &job{Notice: notice, done: make(chan struct{})}
			before := latest[next.subject()]
			latest[next.subject()], free = next, free-1
			sending.Go(func() {
				s.deliver(context.WithoutCancel(ctx), next, before)
				finished <- next
			})
		}
		select {
		case <-ctx.Done():
		case <-changed:
		case <-time.After(lease): // another process may have died holding some
		case over := <-finished:
			free++
			if latest[over.subject()] == over {
				delete(latest, over.subject())
			}
		}
	}
	return nil
}

func (s *Sender) claim(ctx context.Context, most int) []webhook.Notice {
	if most == 0 {
		return nil
	}
	notices, err := s.outbox.Claim(ctx, most, lease)
	if err != nil && ctx.Err() == nil {
		s.env.Log.Warn("the webhook outbox can't be read", "error", err)
	}
	return notices
}

func (s *Sender) deliver(ctx context.Context, j, before *job) {
	defer close(j.done)
	if before != nil {
		select {
		case <-before.done:
		case <-time.After(turnWait):
		}
	}
	err := s.post(ctx, j.Notice)
	if err != nil && !errors.Is(err, errNotPublic) {
		time.Sleep(retryPause)
		err = s.post(ctx, j.Notice)
	}
	if err != nil {
		s.env.Log.Warn("a webhook was not delivered", "event", j.Payload.Event, "about", j.subject(), "error", err)
	}
	if err := s.outbox.Done(ctx, j.Seq); err != nil {
		s.env.Log.Warn("a webhook could not be marked as sent, and will be sent again", "error", err)
	}
}

// post returns no error that holds the URL, whose path is often a secret of the receiver's.
func (s *Sender) post(ctx context.Context, notice webhook.Notice) error {
	body, err := json.Marshal(notice.Payload)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, notice.URL, bytes.NewReader(body))
	if err != nil || request.URL.Scheme != "https" {
		return errors.New("the URL is not https")
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "parley")
	// Set would send it as Prefsift-Signature, which a receiver that minds case would not find.
	request.Header["PrefSift-Signature"] = []string{notice.Signature(s.env.Now(), body)}
	reply, err := s.client.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err
	}
	defer reply.Body.Close()
	if reply.StatusCode/100 != 2 {
		return fmt.Errorf("the receiver answered %d", reply.StatusCode)
	}
	return nil
}
