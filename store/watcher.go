package store

import (
	"context"
	"database/sql"
	"slices"
	"sync"
	"time"

	"parley/engine/change"
)

// pollInterval is how soon a write by another process is noticed. One by this process is noticed at once.
const pollInterval = 200 * time.Millisecond

// watcher is the process's one poller of the changes table. It starts with the first call to Watch.
type watcher struct {
	db     *DB
	nudged chan struct{}

	mu          sync.Mutex
	subscribers map[chan struct{}]func(change.Event) bool
	cancel      context.CancelFunc
	polling     sync.WaitGroup
}

func newWatcher(db *DB) *watcher {
	return &watcher{db: db, nudged: make(chan struct{}, 1), subscribers: map[chan struct{}]func(change.Event) bool{}}
}

func (w *watcher) Watch(ctx context.Context, matches func(change.Event) bool) (<-chan struct{}, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.cancel == nil {
		if err := w.start(ctx); err != nil {
			return nil, w.db.translate(err)
		}
	}
	signals := make(chan struct{}, 1)
	w.subscribers[signals] = matches
	context.AfterFunc(ctx, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		delete(w.subscribers, signals)
		close(signals)
	})
	return signals, nil
}

func (w *watcher) start(ctx context.Context) error {
	// data_version means something only when it is asked twice on the same connection.
	conn, err := w.db.readers.Conn(ctx)
	if err != nil {
		return err
	}
	last, err := single[int64](conn.QueryRowContext(ctx, `SELECT coalesce(max(seq), 0) FROM changes`))
	if err != nil {
		_ = conn.Close()
		return err
	}
	ctx, w.cancel = context.WithCancel(context.WithoutCancel(ctx))
	w.polling.Go(func() {
		defer conn.Close()
		w.poll(ctx, conn, last)
	})
	return nil
}

func (w *watcher) poll(ctx context.Context, conn *sql.Conn, last int64) {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	seen := int64(-1)
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		case <-w.nudged:
		}
		// A failed look is tried again on the next tick.
		version, err := single[int64](conn.QueryRowContext(ctx, `PRAGMA data_version`))
		if err != nil || version == seen {
			continue
		}
		events, err := fetch(ctx, w.db, func(t *tx) ([]change.Event, error) { return t.eventsAfter(last) })
		if err != nil {
			continue
		}
		seen = version
		if len(events) > 0 {
			last = events[len(events)-1].Seq
			w.deliver(events)
		}
	}
}

func (w *watcher) deliver(events []change.Event) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for signals, matches := range w.subscribers {
		if slices.ContainsFunc(events, matches) {
			signal(signals)
		}
	}
}

func (w *watcher) nudge() { signal(w.nudged) }

func signal(signals chan struct{}) {
	select {
	case signals <- struct{}{}:
	default:
	}
}

func (w *watcher) stop() {
	w.mu.Lock()
	if w.cancel != nil {
		w.cancel()
	}
	w.mu.Unlock()
	w.polling.Wait()
}

func (t *tx) eventsAfter(seq int64) ([]change.Event, error) {
	return collect(t, func(row scanner) (e change.Event, err error) {
		err = row.Scan(&e.Seq, &e.Topic, &e.UserID, &e.SubjectID, &e.Name, stamp{&e.At})
		return e, err
	}, `SELECT seq, topic, user_id, subject_id, name, at FROM changes WHERE seq > ? ORDER BY seq`, seq)
}
