package access

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// Digest is all that is stored of a code or an API key. Either is too long to guess, so its hash needs no salt.
func Digest(code string) string {
	sum := sha256.Sum256([]byte(strings.TrimSpace(code)))
	return hex.EncodeToString(sum[:])
}
