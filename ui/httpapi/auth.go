package httpapi

import (
	"cmp"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"parley/engine/fault"
	"parley/ui/throttle"
)

// One address may get a code wrong missBurst times, and then once in every missEvery.
const (
	missBurst = 30
	missEvery = 5 * time.Second
)

func (s *Server) admit(c *call) error {
	if s.config.Keyless != nil {
		if err := checkLocal(c.request); err != nil {
			return err
		}
	}
	if c.route.admit == nil {
		return nil
	}
	return c.route.admit(c)
}

// checkLocal refuses the ways in which a stranger reaches a port on loopback: a web page in the user's browser, a name
// that was made to resolve to this machine, and a proxy.
func checkLocal(r *http.Request) error {
	host := (&url.URL{Host: r.Host}).Hostname()
	address, _ := netip.ParseAddr(host)
	origin := r.Header.Get("Origin")
	switch {
	case !address.IsLoopback() && !strings.EqualFold(host, "localhost"):
		return fault.New(fault.Forbidden, "this server runs without keys, so it answers only to localhost or a loopback address")
	case origin != "" && origin != originOf(r), !slices.Contains([]string{"", "none", "same-origin"}, r.Header.Get("Sec-Fetch-Site")):
		return fault.New(fault.Forbidden, "this server runs without keys, so it takes no calls from web pages")
	case r.Header.Get("Forwarded") != "", r.Header.Get("X-Forwarded-For") != "":
		return fault.New(fault.Forbidden, "this server runs without keys, so it takes no calls through a proxy")
	}
	return nil
}

func originOf(r *http.Request) string {
	if r.TLS != nil {
		return "https://" + r.Host
	}
	return "http://" + r.Host
}

// byKey checks a key that is sent even where none is needed, so that a call never acts as someone it did not expect.
func (s *Server) byKey(c *call) (err error) {
	key := c.request.Header.Get("X-API-Key")
	if scheme, token, _ := strings.Cut(c.request.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") && token != "" {
		key = strings.TrimSpace(token)
	}
	if key == "" && s.config.Keyless != nil {
		c.actor = *s.config.Keyless
		return nil
	}
	c.actor, err = s.engine.Accounts.Authenticate(c.ctx, key)
	return err
}

func (c *call) takeCode(header string) error {
	if c.pass.Code = cmp.Or(c.request.Header.Get(header), c.request.URL.Query().Get("code")); c.pass.Code == "" {
		return fault.New(fault.Unauthenticated, "a code is missing; send it as the header %s, or as ?code=", header)
	}
	return nil
}

// tryCode runs a call that checks a code for a session or a decision, and counts its refusal as a miss. Misses count
// for each subject apart, so that behind a proxy, where all callers have one address, nobody can lock everyone out.
func (s *Server) tryCode(c *call, subject string, try func() error) error {
	if subject == "" {
		return try()
	}
	key := throttle.Source(c.request.RemoteAddr) + " " + subject
	if s.misses.Blocked(key) {
		return fault.New(throttled, "too many wrong codes have come from your address; wait %s seconds before the next", retryAfter)
	}
	err := try()
	if fault.Is(err, fault.Forbidden) {
		s.misses.Miss(key)
	}
	return err
}
