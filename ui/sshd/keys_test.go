package sshd_test

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"parley/ui/sshd"
)

func TestAuthorizedKeysAsPeopleSaveThem(t *testing.T) {
	ana, bo := keyLine(newKey(t)), keyLine(newKey(t))
	clean := ana + " ana\n" + bo + " Bo Ek\n"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	must(t, err)
	for name, c := range map[string]struct {
		text  string
		users int
		fault string
	}{
		"clean":               {text: clean, users: 2},
		"CRLF and a BOM":      {text: "\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n"), users: 2},
		"CR":                  {text: strings.ReplaceAll(clean, "\n", "\r"), users: 2},
		"UTF-16":              {text: wide, users: 2},
		"tabs and comments":   {text: "# the flat\n\n\t" + strings.ReplaceAll(ana, " ", "\t") + "\n  # away\n" + bo, users: 2},
		"twice":               {text: clean + clean, users: 2},
		"harmless options":    {text: "no-port-forwarding,no-X11-forwarding " + clean, users: 2},
		"from":                {text: `from="10.0.0.1" ` + clean, users: 1, fault: `:1 reason="the option \"from\"`},
		"command":             {text: ana + "\n" + `no-user-rc,command="backup now" ` + bo, users: 1, fault: `:2 reason="the option \"command\"`},
		"restrict":            {text: "restrict " + clean, users: 1, fault: `\"restrict\"`},
		"an authority":        {text: "cert-authority " + clean, users: 1, fault: `\"cert-authority\"`},
		"two on a line":       {text: ana + " ana" + bo, fault: "more than one key"},
		"wrapped in an email": {text: ana[:40] + "\n" + ana[40:] + "\n" + bo, users: 1, fault: "not a public key"},
		"too large":           {text: clean + strings.Repeat("#\n", 1<<20), fault: "over 1 MB"},
	} {
		t.Run(name, func(t *testing.T) {
			path, log := filepath.Join(t.TempDir(), "keys"), &logBuffer{}
			must(t, os.WriteFile(path, []byte(c.text), 0o600))
			keys := sshd.NewAuthorizedKeys(path, slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelWarn})))
			if got := keys.Count(); got != c.users {
				t.Errorf("%d users, want %d", got, c.users)
			}
			said := log.String()
			if keys.Count(); !strings.Contains(said, c.fault) || c.fault == "" && said != "" || log.String() != said {
				t.Errorf("want %q said once, and the log is:\n%s", c.fault, log)
			}
		})
	}
}

func TestTheHostKeyPersistsAndIsPrivate(t *testing.T) {
	folder := t.TempDir()
	must(t, os.Chmod(folder, 0o755))
	path := filepath.Join(folder, "host_key")
	made, err := sshd.HostKey(path)
	must(t, err)
	read, err := sshd.HostKey(path)
	must(t, err)
	if !bytes.Equal(made.PublicKey().Marshal(), read.PublicKey().Marshal()) {
		t.Error("the key changed")
	}
	for name, want := range map[string]os.FileMode{path: 0o600, folder: 0o755} {
		if info, err := os.Stat(name); err != nil || info.Mode().Perm() != want {
			t.Errorf("%s: %v, %v", name, info.Mode(), err)
		}
	}

	must(t, os.Chmod(path, 0o644))
	if _, err := sshd.HostKey(path); err == nil || !strings.Contains(err.Error(), "chmod 600") {
		t.Errorf("a key that others can read: %v", err)
	}
	must(t, os.WriteFile(path, []byte(keyLine(made)), 0o600))
	if _, err := sshd.HostKey(path); err == nil || !strings.Contains(err.Error(), "not a private key") {
		t.Errorf("a public key: %v", err)
	}
}
