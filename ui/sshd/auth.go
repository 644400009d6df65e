package sshd

import (
	"bytes"
	"errors"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"
)

// mostKeysOffered leaves room for a full agent.
const mostKeysOffered = 32

// fingerprintField is where the permissions of a connection hold the fingerprint of the key that it proved.
const fingerprintField = "fingerprint"

var errNotListed = errors.New("the key is not listed")

// authentication lets everyone connect, with any key or none, since a guest's code arrives only later. All that it
// settles is which key a client has proved.
//
// A client offers its keys in turn and stops at the first that is taken, which may not be its listed one. So for
// OpenSSH an unlisted key is only a partial success: it then offers the rest, and that key again last. Other clients do
// not come round again, so their first key is taken.
func (s *server) authentication(ssh.Context) *gossh.ServerConfig {
	// Keyboard-interactive with no question is for a client with no key. It is tried after the keys; "none" would be before.
	keyless := func(gossh.ConnMetadata, gossh.KeyboardInteractiveChallenge) (*gossh.Permissions, error) {
		return &gossh.Permissions{}, nil
	}
	return &gossh.ServerConfig{
		MaxAuthTries:                mostKeysOffered,
		KeyboardInteractiveCallback: keyless,
		PublicKeyCallback: func(client gossh.ConnMetadata, first gossh.PublicKey) (*gossh.Permissions, error) {
			listed := s.Keys.current()
			if listed.has(first) || len(listed.users) == 0 || !bytes.HasPrefix(client.ClientVersion(), []byte("SSH-2.0-OpenSSH")) {
				return proved(first), nil
			}
			return nil, &gossh.PartialSuccessError{Next: gossh.ServerAuthCallbacks{
				KeyboardInteractiveCallback: keyless,
				PublicKeyCallback: func(_ gossh.ConnMetadata, next gossh.PublicKey) (*gossh.Permissions, error) {
					if listed.has(next) || ssh.KeysEqual(next, first) {
						return proved(next), nil
					}
					return nil, errNotListed
				},
			}}
		},
	}
}

// proved goes in the permissions, which reach the connection only from the key whose signature was checked.
func proved(key gossh.PublicKey) *gossh.Permissions {
	return &gossh.Permissions{Extensions: map[string]string{fingerprintField: gossh.FingerprintSHA256(key)}}
}

// fingerprintOf is "" for a client that has no key.
func fingerprintOf(sess ssh.Session) string { return sess.Permissions().Extensions[fingerprintField] }
