package sshd

import (
	"context"
	"net"
	"sync"
	"time"

	"charm.land/ssh"

	"parley/engine/fault"
	"parley/ui/throttle"
)

const (
	// spareConnections past a limit get as far as being told so. Any more are closed without a word.
	spareConnections      = 4
	sessionsPerConnection = 2
)

var (
	errFull        = fault.New(fault.Unavailable, "the server is full; try again in a few minutes")
	errAddressFull = fault.New(fault.Unavailable, "there are too many connections from your address; close one and try again")
	errStopping    = fault.New(fault.Unavailable, "the server is shutting down; connect again later")
)

// door counts the connections and their sessions.
type door struct {
	limits   Limits
	sessions sync.WaitGroup

	// mu also guards each connection's sessions.
	mu     sync.Mutex
	inside map[*connection]bool
	closed bool
}

// connection is one client, from before its handshake.
type connection struct {
	net.Conn
	origin string
	// refusal is set on a connection that is past a limit.
	refusal error
	// channels holds a token for each open channel.
	channels chan struct{}
	sessions int
	// unused closes the connection, and runs whenever it has no session.
	unused *time.Timer
}

type connectionKey struct{}

func connectionOf(ctx ssh.Context) *connection { return ctx.Value(connectionKey{}).(*connection) }

func (c *connection) hangUp() { _ = c.Close() }

func newDoor(limits Limits) *door { return &door{limits: limits, inside: map[*connection]bool{}} }

// enter is the ssh.ConnCallback.
func (d *door) enter(ctx ssh.Context, conn net.Conn) net.Conn {
	c := &connection{Conn: conn, origin: throttle.Source(conn.RemoteAddr().String()), channels: make(chan struct{}, sessionsPerConnection)}
	d.mu.Lock()
	defer d.mu.Unlock()
	neighbours := 0
	for other := range d.inside {
		if other.origin == c.origin {
			neighbours++
		}
	}
	switch {
	case d.closed, len(d.inside) >= d.limits.Connections+spareConnections, neighbours >= d.limits.PerAddress+spareConnections:
		return nil
	case len(d.inside) >= d.limits.Connections:
		c.refusal = errFull
	case neighbours >= d.limits.PerAddress:
		c.refusal = errAddressFull
	}
	d.inside[c] = true
	c.unused = time.AfterFunc(d.limits.Handshake, c.hangUp)
	ctx.SetValue(connectionKey{}, c)
	context.AfterFunc(ctx, func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		delete(d.inside, c)
		c.unused.Stop()
	})
	return c
}

// begin counts a session until its end is called.
func (d *door) begin(c *connection) (end func(), err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case d.closed:
		return nil, errStopping
	case c.refusal != nil:
		return nil, c.refusal
	}
	d.sessions.Add(1)
	c.sessions++
	c.unused.Stop()
	return func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		if c.sessions--; c.sessions == 0 && d.inside[c] {
			c.unused.Reset(d.limits.Handshake)
		}
		d.sessions.Done()
	}, nil
}

// close cuts every connection, and waits until their sessions have tidied up.
func (d *door) close() {
	d.mu.Lock()
	d.closed = true
	for c := range d.inside {
		c.hangUp()
	}
	d.mu.Unlock()
	d.sessions.Wait()
}
