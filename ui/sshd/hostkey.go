package sshd

import (
	"cmp"
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	gossh "golang.org/x/crypto/ssh"

	"parley/engine/fault"
)

// HostKey returns the private key at path, which it first makes if there is none.
func HostKey(path string) (gossh.Signer, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := createHostKey(path); err != nil {
			return nil, fault.New(fault.Unavailable, "the host key can't be saved: %w", err)
		}
	}
	text, readErr := os.ReadFile(path)
	info, statErr := os.Stat(path)
	if readErr != nil || statErr != nil {
		return nil, fault.New(fault.Unavailable, "the host key can't be read: %w", cmp.Or(readErr, statErr))
	}
	signer, err := gossh.ParsePrivateKey(text)
	if err != nil {
		return nil, fault.Invalidf("%s is not a private key without a passphrase; name another file, and a key is made there", path)
	}
	if info.Mode().Perm()&0o077 != 0 && runtime.GOOS != "windows" {
		return nil, fault.Invalidf("other users can get at the host key; run chmod 600 %s", path)
	}
	return signer, nil
}

// createHostKey is in place of wish's own, which also changes the mode of whatever folder holds the key.
func createHostKey(path string) error {
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return err
	}
	block, err := gossh.MarshalPrivateKey(key, "parley")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	if err := errors.Join(pem.Encode(file, block), file.Sync(), file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
