package delivery

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"time"

	"parley/engine/webhook"
)

// Network is how notices leave the machine.
type Network struct {
	Resolve func(ctx context.Context, network, host string) ([]netip.Addr, error)
	Dial    func(ctx context.Context, network, address string) (net.Conn, error)
	// Roots are the authorities to trust; nil is the system's.
	Roots *x509.CertPool
}

// Internet returns the machine's own network.
func Internet() Network {
	// The time-out is short so that a host's second address gets its turn within one attempt.
	return Network{Resolve: net.DefaultResolver.LookupNetIP, Dial: (&net.Dialer{Timeout: 2 * time.Second}).DialContext}
}

var errNotPublic = errors.New("the host resolves to a private or local address")

// client uses no proxy and follows no redirect, since either would lead to an address that connect has not checked.
func (n Network) client() *http.Client {
	return &http.Client{
		Timeout:       attemptTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			DialContext: n.connect, TLSClientConfig: &tls.Config{RootCAs: n.Roots}, TLSHandshakeTimeout: attemptTimeout,
			DisableKeepAlives: true, MaxResponseHeaderBytes: 32 << 10,
		},
	}
}

// connect dials the very addresses that it checked, so a name can't resolve one way for the check and another for the call.
func (n Network) connect(ctx context.Context, network, hostAndPort string) (net.Conn, error) {
	host, port, err := net.SplitHostPort(hostAndPort)
	if err != nil {
		return nil, err
	}
	addresses, err := n.Resolve(ctx, "ip", host)
	if err != nil {
		return nil, err
	}
	if len(addresses) == 0 || slices.ContainsFunc(addresses, func(address netip.Addr) bool { return !webhook.Public(address) }) {
		return nil, errNotPublic
	}
	for _, address := range addresses {
		var conn net.Conn
		if conn, err = n.Dial(ctx, network, net.JoinHostPort(address.Unmap().String(), port)); err == nil {
			return conn, nil
		}
	}
	return nil, err
}
