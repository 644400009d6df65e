package delivery

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"parley/engine/env/envtest"
	"parley/engine/webhook"
)

var errNoNetwork = errors.New("this dialer opens nothing")

// fake answers each look-up with the next of its answers, and only notes what it is asked to dial.
type fake struct{ answers, dialed []string }

func (f *fake) post(t *testing.T, url string) error {
	t.Helper()
	sender := New(nil, nil, envtest.New().Env(), Network{
		Resolve: func(context.Context, string, string) (addresses []netip.Addr, _ error) {
			for text := range strings.FieldsSeq(f.answers[0]) {
				addresses = append(addresses, netip.MustParseAddr(text))
			}
			f.answers = f.answers[1:]
			return addresses, nil
		},
		Dial: func(_ context.Context, _, address string) (net.Conn, error) {
			f.dialed = append(f.dialed, address)
			return nil, errNoNetwork
		},
	})
	return sender.post(t.Context(), webhook.Notice{URL: url})
}

func TestAHostWithAnyPrivateAddressIsNeverDialed(t *testing.T) {
	for _, answer := range []string{"127.0.0.1", "10.0.0.1", "::1", "::ffff:192.168.0.1", "11.0.0.1 10.0.0.1", "fd00::1 2a00::1", ""} {
		network := &fake{answers: []string{answer}}
		if err := network.post(t, "https://hooks.example/in"); !errors.Is(err, errNotPublic) || network.dialed != nil {
			t.Errorf("resolving to %q gave %v, and dialed %v", answer, err, network.dialed)
		}
	}
}

func TestTheAddressesThatWereCheckedAreTheOnesDialed(t *testing.T) {
	network := &fake{answers: []string{"::ffff:11.0.0.1 2a00::1", "127.0.0.1"}}
	err := network.post(t, "https://hooks.example:8443/token")
	if !errors.Is(err, errNoNetwork) || strings.Contains(err.Error(), "token") {
		t.Errorf("the first attempt gave %v", err)
	}
	if err := network.post(t, "https://hooks.example:8443/token"); !errors.Is(err, errNotPublic) {
		t.Errorf("when the name had moved to loopback, the attempt gave %v", err)
	}
	if want := []string{"11.0.0.1:8443", "[2a00::1]:8443"}; !slices.Equal(network.dialed, want) {
		t.Errorf("dialed %v, want %v", network.dialed, want)
	}
}

func TestPlainHTTPIsNeverDialed(t *testing.T) {
	network := &fake{answers: []string{"11.0.0.1"}}
	if err := network.post(t, "http://hooks.example/in"); err == nil || network.dialed != nil {
		t.Errorf("got %v, and dialed %v", err, network.dialed)
	}
}

func TestNoProxyIsUsed(t *testing.T) {
	if (Network{}).client().Transport.(*http.Transport).Proxy != nil {
		t.Error("a proxy would connect to addresses that were never checked")
	}
}
