package cli

import (
	"context"
	"crypto/tls"
	"net"
	"net/url"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"parley/engine"
	"parley/engine/billing"
	"parley/engine/fault"
	"parley/ui/httpapi"
	"parley/ui/httpapi/delivery"
)

// httpService is `parley serve --http`.
type httpService struct {
	app                *app
	address, publicURL string
	certFile, keyFile  string
	noAuth             bool
}

func (s *httpService) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&s.address, "http", "", "serve the API at `ADDR`")
	flags.BoolVar(&s.noAuth, "no-auth", false, "let any program on this machine call the API as --user, with no key; loopback only")
	flags.StringVar(&s.publicURL, "public-url", "", "the `URL` at which others reach the API, for links and invitations")
	flags.StringVar(&s.certFile, "tls-cert", "", "serve the API over HTTPS, with the certificate chain in this PEM `FILE`")
	flags.StringVar(&s.keyFile, "tls-key", "", "the PEM `FILE` with the private key of --tls-cert")
}

func (s *httpService) open(ctx context.Context, started *engine.Engine) (func(context.Context) error, error) {
	if s.address == "" {
		if s.noAuth || s.publicURL != "" || s.certFile != "" || s.keyFile != "" {
			return nil, fault.Invalidf("--no-auth, --public-url, --tls-cert and --tls-key are about the API; add --http ADDR")
		}
		return nil, nil
	}
	config, err := s.config(started)
	if err != nil {
		return nil, err
	}
	accounts, err := started.Accounts.List(ctx, s.app.actor())
	if err != nil {
		return nil, err
	}
	listener, err := listen("http", s.address)
	if err != nil {
		return nil, err
	}
	local := listener.Addr().(*net.TCPAddr).IP.IsLoopback()
	if s.noAuth && !local {
		_ = listener.Close() // nothing has been accepted
		return nil, fault.Invalidf("--no-auth works only on loopback, and %s is not; make a key with parley keys create NAME", s.address)
	}
	s.announce(config, listener, local, slices.ContainsFunc(accounts, func(account billing.Statement) bool {
		return account.Kind == billing.Key && !account.Revoked()
	}))
	sender := delivery.New(started.Webhooks, started.Changes, started.Env, delivery.Internet())
	return func(ctx context.Context) error {
		group, ctx := errgroup.WithContext(ctx)
		group.Go(func() error { return httpapi.New(config).Serve(ctx, listener, shutdownGrace) })
		group.Go(func() error { return sender.Run(ctx) })
		return group.Wait()
	}, nil
}

func (s *httpService) config(started *engine.Engine) (httpapi.Config, error) {
	config := httpapi.Config{Engine: started, Version: s.app.parts.Version, PublicURL: s.publicURL}
	switch {
	case s.noAuth && s.publicURL != "":
		return config, fault.Invalidf("--no-auth is for this machine alone, so it can't go with --public-url")
	case s.publicURL != "" && !isBaseURL(s.publicURL):
		return config, fault.Invalidf("--public-url takes a URL such as https://parley.example.com, with no query or password")
	case (s.certFile == "") != (s.keyFile == ""):
		return config, fault.Invalidf("--tls-cert and --tls-key go together; give both")
	}
	if s.noAuth {
		config.Keyless = new(s.app.actor())
	}
	if s.certFile != "" {
		certificate, err := tls.LoadX509KeyPair(s.certFile, s.keyFile)
		if err != nil {
			return config, fault.Invalidf("--tls-cert and --tls-key can't be used: %w", err)
		}
		config.TLS = &tls.Config{Certificates: []tls.Certificate{certificate}}
	}
	return config, nil
}

func isBaseURL(text string) bool {
	parsed, err := url.Parse(text)
	return err == nil && (parsed.Scheme == "http" || parsed.Scheme == "https") && parsed.Hostname() != "" &&
		parsed.User == nil && !strings.ContainsAny(text, "?# ")
}

func (s *httpService) announce(config httpapi.Config, listener net.Listener, local, hasKey bool) {
	log := s.app.log
	log.Info("serving the API", "url", config.URL(listener), "auth", config.Auth())
	switch {
	case s.noAuth:
		log.Warn("any program on this machine can call the API with no key and no cap", "user", config.Keyless.UserID)
	case !hasKey:
		log.Warn("there is no API key yet; make one with parley keys create NAME, or serve with --no-auth")
	}
	if !local && config.PublicURL == "" {
		log.Warn("invitations will link to the url above; give --public-url if others reach this server by another")
	}
	if !local && config.TLS == nil {
		log.Warn("keys and codes will cross the network in the clear; use --tls-cert, or a proxy that speaks HTTPS")
	}
}
