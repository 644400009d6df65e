package webhook

import (
	"net/netip"
	"slices"
	"strings"
)

// Public reports whether an address is on the open internet, and so may be sent a notice.
func Public(address netip.Addr) bool {
	address = address.Unmap()
	if within(address, "64:ff9b::/96") {
		// A NAT64 gateway passes the connection on to the IPv4 address in the last four bytes.
		return Public(netip.AddrFrom4([4]byte(address.AsSlice()[12:])))
	}
	if address.Is6() {
		// The exceptions are for protocols and tunnels, which can wrap any IPv4 address, and for documentation.
		return within(address, "2000::/3") && !within(address, "2001::/23", "2002::/16", "2001:db8::/32", "3fff::/20")
	}
	// These are the special-purpose ranges that netip takes for global.
	return address.IsGlobalUnicast() && !address.IsPrivate() && !within(address,
		"0.0.0.0/8", "100.64.0.0/10", "192.0.0.0/24", "192.0.2.0/24", "192.88.99.0/24", "198.18.0.0/15", "198.51.100.0/24",
		"203.0.113.0/24", "240.0.0.0/4")
}

func within(address netip.Addr, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return netip.MustParsePrefix(prefix).Contains(address) })
}

// plainlyLocal reports whether a host can be told to be private or local without resolving it.
func plainlyLocal(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return !Public(address)
	}
	return strings.HasSuffix("."+strings.TrimSuffix(strings.ToLower(host), "."), ".localhost")
}
