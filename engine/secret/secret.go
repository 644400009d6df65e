// Package secret finds what looks like a credential, so that it reaches no row, transcript, log or export.
package secret

import "regexp"

// Mask stands where a secret was.
const Mask = "[secret]"

var issued = regexp.MustCompile(`\b(?:psk|psc|psa|whsec)_[0-9a-f]{8,}`)

// Redact returns the text with each secret masked.
func Redact(text string) string { return issued.ReplaceAllLiteralString(text, Mask) }
