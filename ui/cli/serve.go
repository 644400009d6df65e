package cli

import (
	"cmp"
	"context"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"parley/engine"
	"parley/engine/fault"
)

// shutdownGrace is how long the work in progress may take to finish after a signal.
const shutdownGrace = 20 * time.Second

// service is one of the servers that `parley serve` can run.
type service interface {
	register(cmd *cobra.Command)
	// open checks the flags and starts to listen. It returns no run if the service was not asked for.
	// Run serves until its context ends, and then stops within shutdownGrace.
	open(ctx context.Context, started *engine.Engine) (run func(context.Context) error, err error)
}

func (a *app) serveCommand() *cobra.Command {
	services := []service{&sshService{app: a}, &httpService{app: a}}
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the API over HTTP, and the app over SSH",
		Long: `Serve the API over HTTP, the app over SSH, or both, from the same database as the app.

An ADDR with no host, such as :8080, is on loopback; name one, as in
0.0.0.0:8080, to let other machines in. The log goes to stderr. An interrupt
lets the calls in progress finish, and a second one does not.`,
		Example: `  parley serve --ssh :2222 --demo
  parley serve --ssh 0.0.0.0:2222 --authorized-keys friends.keys
  parley serve --http :8080
  parley serve --http :8080 --no-auth
  parley serve --http 0.0.0.0:8443 --tls-cert cert.pem --tls-key key.pem`,
		Args: exactArgs(0),
		RunE: func(cmd *cobra.Command, _ []string) error { return a.serve(cmd.Context(), services) },
	}
	for _, s := range services {
		s.register(cmd)
	}
	return cmd
}

func (a *app) serve(ctx context.Context, services []service) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // so that a second signal has its usual effect

	a.log = slog.New(slog.NewTextHandler(a.parts.Stderr, nil))
	if a.flags.json {
		a.log = slog.New(slog.NewJSONHandler(a.parts.Stderr, nil))
	}
	started, err := a.engine(ctx)
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	serving := false
	for _, s := range services {
		run, err := s.open(ctx, started)
		if err != nil {
			stop()
			return cmp.Or(group.Wait(), err)
		}
		if run != nil {
			serving = true
			group.Go(func() error { return run(ctx) })
		}
	}
	if !serving {
		return fault.Invalidf("say what to serve, as in parley serve --ssh :2222 or --http :8080; see parley serve --help")
	}
	err = group.Wait()
	a.log.Info("stopped")
	return err
}

// listen opens the address that a flag gave. With no host, or only a port, it is on loopback.
func listen(flag, address string) (net.Listener, error) {
	if strings.Trim(address, "0123456789") == "" {
		address = ":" + address
	}
	host, port, err := net.SplitHostPort(address)
	if err != nil || port == "" {
		return nil, fault.Invalidf("--%s takes a port, or a host and a port, such as :8080 or 0.0.0.0:8080", flag)
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port))
	if err != nil {
		return nil, fault.New(fault.Unavailable, "%w; give --%s another address", err, flag)
	}
	return listener, nil
}
