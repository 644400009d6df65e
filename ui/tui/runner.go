package tui

import (
	"context"
	"sync"

	tea "charm.land/bubbletea/v2"

	"parley/repl"
)

// job is one input for the REPL.
type job struct {
	input repl.Input
	// quiet is true for a line that a pane sent: it is not the user's own typing, and the tab stays as it is.
	quiet bool
	// begun is true for a line that a pane started and the user finished.
	begun bool
}

// The messages that a running job sends, in order, in a batchMsg.
type (
	batchMsg   []tea.Msg
	confirmMsg struct {
		question string
		answer   chan<- bool
	}
	doneMsg struct {
		job job
		err error
	}
)

// runner runs the REPL beside the screen, a job at a time, and is its front end.
type runner struct {
	repl *repl.REPL
	// ctx lasts as long as the app.
	ctx      context.Context
	end      context.CancelFunc
	messages chan tea.Msg
	working  sync.WaitGroup

	queue []job
	// cancel is set while a job runs.
	cancel context.CancelFunc
}

// backlog is how many messages may wait before a fast stream has to slow down for the screen.
const backlog = 256

func newRunner(ctx context.Context) *runner {
	r := &runner{messages: make(chan tea.Msg, backlog)}
	r.ctx, r.end = context.WithCancel(ctx)
	return r
}

func (r *runner) Send(event repl.Event) { r.post(event) }

func (r *runner) Confirm(ctx context.Context, question string) (bool, error) {
	answer := make(chan bool, 1)
	r.post(confirmMsg{question: question, answer: answer})
	select {
	case yes := <-answer:
		return yes, nil
	case <-ctx.Done():
		return false, ctx.Err()
	}
}

func (r *runner) post(msg tea.Msg) {
	select {
	case r.messages <- msg:
	case <-r.ctx.Done():
	}
}

// listen waits for a message and takes with it all that are waiting, so that a stream costs a frame a batch.
func (r *runner) listen() tea.Msg {
	select {
	case first := <-r.messages:
		batch := batchMsg{first}
		for range len(r.messages) {
			batch = append(batch, <-r.messages)
		}
		return batch
	case <-r.ctx.Done():
		return nil
	}
}

func (r *runner) busy() bool { return r.cancel != nil }

// startNext starts the first job of the queue, unless one is running.
func (r *runner) startNext() (job, bool) {
	if r.busy() || len(r.queue) == 0 {
		return job{}, false
	}
	next := r.queue[0]
	ctx, cancel := context.WithCancel(r.ctx)
	r.queue, r.cancel = r.queue[1:], cancel
	r.working.Go(func() {
		defer cancel()
		r.post(doneMsg{job: next, err: r.repl.Handle(ctx, next.input)})
	})
	return next, true
}

// stop cancels the running job and drops those that wait; the input's history still has them.
func (r *runner) stop() {
	r.cancel()
	r.queue = nil
}

func (r *runner) close() {
	r.end()
	r.working.Wait()
	r.repl.Close()
}
