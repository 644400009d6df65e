package webhook

import (
	"net/netip"
	"strings"
	"testing"
)

func TestOnlyAddressesOnTheOpenInternetArePublic(t *testing.T) {
	refused := `0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 100.127.255.255 127.0.0.1 127.255.0.9 169.254.0.1 172.16.0.1 172.31.255.255
		192.0.0.8 192.0.2.1 192.168.1.1 198.18.0.1 198.19.255.255 198.51.100.1 203.0.113.1 224.0.0.1 240.0.0.1 255.255.255.255
		:: ::1 ::10.0.0.1 ::ffff:127.0.0.1 ::ffff:10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 100::1 2001::1 2001:db8::1 2002:a00:1::1
		fc00::1 fd12::1 fe80::1 fe80::1%eth0 fec0::1 ff02::1 2a00::1%eth0`
	for text := range strings.FieldsSeq(refused) {
		if Public(netip.MustParseAddr(text)) {
			t.Errorf("%s is taken for public", text)
		}
	}
	allowed := `11.0.0.1 100.63.255.255 100.128.0.0 172.15.255.255 172.32.0.0 198.20.0.0 223.255.255.255
		::ffff:11.0.0.1 64:ff9b::11.0.0.1 2001:200::1 2a00::1`
	for text := range strings.FieldsSeq(allowed) {
		if !Public(netip.MustParseAddr(text)) {
			t.Errorf("%s is refused", text)
		}
	}
	if Public(netip.Addr{}) {
		t.Error("no address at all is taken for public")
	}
}

func TestPlainlyLocal(t *testing.T) {
	for host, want := range map[string]bool{
		"localhost": true, "LocalHost.": true, "app.localhost": true, "10.0.0.1": true, "::1": true,
		"hooks.example.com": false, "notlocalhost": false, "11.0.0.1": false,
	} {
		if got := plainlyLocal(host); got != want {
			t.Errorf("plainlyLocal(%q) = %t", host, got)
		}
	}
}
