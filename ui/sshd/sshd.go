// Package sshd serves the app over SSH. A listed public key is a user, a session's code admits a guest, and under Demo
// anyone may look around. None of them is handed a file, a tool or a setting of the host.
package sshd

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"time"

	"charm.land/ssh"
	"charm.land/wish/v2"

	"parley/engine"
	"parley/engine/session"
	"parley/repl"
	"parley/ui/throttle"
)

// Config is what the host chooses.
type Config struct {
	Engine  *engine.Engine
	Sandbox repl.Sandbox
	HostKey ssh.Signer
	Keys    *AuthorizedKeys
	// Demo shows the demo to whoever has no listed key.
	Demo bool
	// PublicAddress is the HOST:PORT that invitations name while this server runs.
	PublicAddress string
	Limits        Limits
	// Log never receives a code, a command or anyone's text.
	Log *slog.Logger
}

// Limits bounds what visitors can take. A zero field has its default.
type Limits struct {
	Connections, PerAddress int
	// Idle is how long a session may go without input from its user.
	Idle time.Duration
	// Handshake is how long a connection may last with no session.
	Handshake time.Duration
}

// The default limits. The handshake includes the time that a person takes to accept the host key.
const (
	DefaultConnections = 256
	DefaultPerAddress  = 64
	DefaultIdle        = time.Hour
	defaultHandshake   = time.Minute
)

// farewellTime is how long a client has to take its last screen and hang up.
const farewellTime = 2 * time.Second

type server struct {
	Config
	door       *door
	wrongCodes *throttle.Limiter
}

// Serve accepts connections until ctx ends. It then restores each terminal, says why, and waits for every session.
func Serve(ctx context.Context, listener net.Listener, config Config) error {
	config.Limits = Limits{
		Connections: cmp.Or(config.Limits.Connections, DefaultConnections),
		PerAddress:  cmp.Or(config.Limits.PerAddress, DefaultPerAddress),
		Idle:        cmp.Or(config.Limits.Idle, DefaultIdle),
		Handshake:   cmp.Or(config.Limits.Handshake, defaultHandshake),
	}
	s := &server{Config: config, door: newDoor(config.Limits)}
	s.wrongCodes = throttle.New(wrongCodesAtOnce, wrongCodeWait, config.Engine.Env.Now)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	context.AfterFunc(ctx, func() { _ = listener.Close() })

	inner, err := wish.NewServer(s.configure)
	if err != nil {
		return err
	}
	inner.Handler = s.contain(s.admit(s.attend(ctx)))
	lasting := context.WithoutCancel(ctx)
	if err := s.Engine.Sessions.Advertise(lasting, session.SSHAddress, s.PublicAddress); err != nil {
		return err
	}
	err = inner.Serve(listener)
	if ctx.Err() != nil {
		err = nil // the listener was closed on purpose
	}
	stop()
	farewell, cancel := context.WithTimeout(lasting, farewellTime)
	defer cancel()
	_ = inner.Shutdown(farewell) // whoever has not hung up by then is cut off
	s.door.close()
	return errors.Join(err, s.Engine.Sessions.Advertise(lasting, session.SSHAddress, ""))
}

// configure leaves out every handler for forwarding and subsystems, so that each is refused.
func (s *server) configure(inner *ssh.Server) error {
	inner.Version = "Parley"
	inner.AddHostKey(s.HostKey)
	inner.ConnCallback = s.door.enter
	inner.ServerConfigCallback = s.authentication
	inner.ChannelHandlers = map[string]ssh.ChannelHandler{"session": openChannel}
	return nil
}
