package sshd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"parley/engine/access"
	"parley/engine/fault"
	"parley/ui/render"
)

const (
	largestKeysFile  = 1 << 20
	widestName       = 40
	keysCheckedEvery = 500 * time.Millisecond
)

// User is whoever holds a listed key.
type User struct {
	// ID comes from the key alone, so that a new comment is the same user and a new key is another.
	ID   string
	Name string
}

// AuthorizedKeys is a file in OpenSSH's authorized_keys format. It is read again for each connection, and while a
// member is connected, so that a change needs no restart.
type AuthorizedKeys struct {
	path string
	log  *slog.Logger

	mu sync.Mutex
	// seen is the text that listed came from, or else why the file could not be read.
	seen   string
	listed keyList
	readAt time.Time
}

// keyList is one reading of the file. Both maps are by fingerprint.
type keyList struct {
	users map[string]User
	// refused says why a key that the file names is not admitted.
	refused map[string]error
}

func (l keyList) has(key gossh.PublicKey) bool {
	_, ok := l.users[gossh.FingerprintSHA256(key)]
	return ok
}

// NewAuthorizedKeys returns the keys in the file at path, and logs its users and its faults whenever it has changed.
func NewAuthorizedKeys(path string, log *slog.Logger) *AuthorizedKeys {
	return &AuthorizedKeys{path: path, log: log}
}

// Count reads the file, and returns how many users it admits.
func (k *AuthorizedKeys) Count() int { return len(k.current().users) }

func (k *AuthorizedKeys) current() keyList { return k.noOlderThan(0) }

// noOlderThan admits nobody while the file can't be read.
func (k *AuthorizedKeys) noOlderThan(age time.Duration) keyList {
	k.mu.Lock()
	defer k.mu.Unlock()
	if time.Since(k.readAt) < age {
		return k.listed
	}
	k.readAt = time.Now()
	text, err := readKeysFile(k.path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && k.seen == "": // the host has listed nobody yet
	case err != nil && k.seen != err.Error():
		k.seen, k.listed = err.Error(), keyList{}
		k.log.Warn("no key is admitted", "reason", err)
	case err == nil && k.seen != text:
		k.seen, k.listed = text, k.parse(text)
	}
	return k.listed
}

// awaitRemoval reports true once a key is no longer listed, and false if ctx ends first. The key has to be missing at two
// looks running, since an editor may empty the file for a moment as it saves.
func (k *AuthorizedKeys) awaitRemoval(ctx context.Context, fingerprint string) bool {
	looks := time.NewTicker(keysCheckedEvery)
	defer looks.Stop()
	for missing := 0; missing < 2; {
		select {
		case <-ctx.Done():
			return false
		case <-looks.C:
		}
		missing++
		// The members' sessions share a reading, but one session's two looks never do.
		if _, listed := k.noOlderThan(keysCheckedEvery / 2).users[fingerprint]; listed {
			missing = 0
		}
	}
	return true
}

func readKeysFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), largestKeysFile+1))
	if len(text) > largestKeysFile {
		return "", fault.Invalidf("%s is over 1 MB, which is too large for a list of keys", path)
	}
	return string(text), err
}

// parse passes over a bad line, so that one slip does not lock everyone out.
func (k *AuthorizedKeys) parse(text string) keyList {
	list := keyList{users: map[string]User{}, refused: map[string]error{}}
	for index, line := range strings.Split(render.Clean(text), "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		fingerprint, name, err := parseKeyLine(line)
		if err != nil {
			k.log.Warn("a line admits nobody", "at", fmt.Sprintf("%s:%d", k.path, index+1), "reason", err)
			if fingerprint != "" {
				list.refused[fingerprint] = err
			}
			continue
		}
		if _, repeated := list.users[fingerprint]; !repeated {
			user := User{ID: access.SSHPrefix + fingerprint, Name: name}
			list.users[fingerprint] = user
			k.log.Info("admitting", "name", user.Name, "user", user.ID)
		}
	}
	return list
}

// parseKeyLine also gives the fingerprint of a key that it refuses.
func parseKeyLine(line string) (fingerprint, name string, err error) {
	key, comment, options, _, err := gossh.ParseAuthorizedKey([]byte(line))
	if err != nil {
		return "", "", errors.New("it is not a public key; paste the one line of a .pub file, such as ssh-ed25519 AAAA… NAME")
	}
	fingerprint = gossh.FingerprintSHA256(key)
	if _, signed := key.(*gossh.Certificate); signed {
		return fingerprint, "", errors.New("certificates are not supported; list the key itself")
	}
	if strings.Contains(comment, " AAAA") {
		return fingerprint, "", errors.New("it holds more than one key; give each a line of its own")
	}
	if at := slices.IndexFunc(options, unhonoured); at >= 0 {
		option, _, _ := strings.Cut(options[at], "=")
		return fingerprint, "", fmt.Errorf("the option %q is not supported; remove it from before the key", option)
	}
	if comment == "" {
		comment = "key " + strings.TrimPrefix(fingerprint, "SHA256:")[:6]
	}
	return fingerprint, ansi.Truncate(comment, widestName, "…"), nil
}

// unhonoured is false only for an option that forbids what nobody can do here anyway.
func unhonoured(option string) bool {
	return !slices.Contains([]string{"no-agent-forwarding", "no-port-forwarding", "no-x11-forwarding", "no-user-rc"}, strings.ToLower(option))
}
