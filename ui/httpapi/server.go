// Package httpapi serves the engine as JSON over HTTP. It translates requests into calls and faults into statuses, and
// holds no rule of the product.
package httpapi

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"time"

	"parley/engine"
	"parley/engine/access"
	"parley/engine/session"
	"parley/ui/throttle"
)

// The time that each stage of a request may take. A call may have to wait for a model to read several sides.
const (
	headerTimeout = 10 * time.Second
	bodyTimeout   = time.Minute
	callTimeout   = 5 * time.Minute
	replyTimeout  = time.Minute
	idleTimeout   = 2 * time.Minute
)

const mostHeaderBytes = 32 << 10

// Config is what the host chooses.
type Config struct {
	Engine  *engine.Engine
	Version string
	// Keyless is who a call with no key acts as; nil makes a key necessary. Set it only for a listener on loopback.
	Keyless *access.Actor
	// PublicURL is where invitations say that the server is, if that is not where it listens.
	PublicURL string
	// TLS is nil for plain HTTP.
	TLS *tls.Config
}

// Auth says how callers are admitted.
func (c Config) Auth() string {
	if c.Keyless != nil {
		return "none"
	}
	return "api_key"
}

// URL returns where a listener is reached. One on every interface goes by the machine's name.
func (c Config) URL(listener net.Listener) string {
	address := url.URL{Scheme: "http", Host: listener.Addr().String()}
	if c.TLS != nil {
		address.Scheme = "https"
	}
	if name, err := os.Hostname(); err == nil && net.ParseIP(address.Hostname()).IsUnspecified() {
		address.Host = net.JoinHostPort(name, address.Port())
	}
	return address.String()
}

// Server is the API. It is an http.Handler.
type Server struct {
	config Config
	engine *engine.Engine
	log    *slog.Logger
	mux    *http.ServeMux
	lanes  lanes
	misses *throttle.Limiter
}

// New returns a server, which logs where the engine does.
func New(config Config) *Server {
	s := &Server{config: config, engine: config.Engine, log: config.Engine.Env.Log, lanes: newLanes()}
	s.misses = throttle.New(missBurst, missEvery, config.Engine.Env.Now)
	s.mux = s.router()
	return s
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.mux.ServeHTTP(w, r) }

// Serve answers calls until ctx ends, and then gives those in progress the grace period to finish. Meanwhile the
// invitations that any process makes on this database link to it.
func (s *Server) Serve(ctx context.Context, listener net.Listener, grace time.Duration) error {
	advertise := func(address string) error {
		return s.engine.Sessions.Advertise(context.WithoutCancel(ctx), session.HTTPAddress, address)
	}
	if err := advertise(cmp.Or(s.config.PublicURL, s.config.URL(listener))); err != nil {
		return errors.Join(err, listener.Close())
	}
	return errors.Join(s.serve(ctx, listener, grace), advertise(""))
}

func (s *Server) serve(ctx context.Context, listener net.Listener, grace time.Duration) error {
	server := &http.Server{
		Handler: s, TLSConfig: s.config.TLS, MaxHeaderBytes: mostHeaderBytes,
		ReadHeaderTimeout: headerTimeout, ReadTimeout: bodyTimeout, WriteTimeout: callTimeout + replyTimeout, IdleTimeout: idleTimeout,
		ErrorLog: slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() {
		if s.config.TLS != nil {
			failed <- server.ServeTLS(listener, "", "")
		} else {
			failed <- server.Serve(listener)
		}
	}()
	select {
	case err := <-failed:
		return errors.Join(err, server.Close())
	case <-ctx.Done():
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	if server.Shutdown(ctx) != nil {
		s.log.Warn("some calls did not finish in time, and were cut off")
		return server.Close()
	}
	return nil
}
