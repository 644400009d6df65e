package secret

import (
	"regexp"
	"strings"
	"sync"
)

// shortestIssued is the length of the shortest word that the issued pattern matches.
const shortestIssued = 12

// issued matches the start of a key whose issuer marks it.
var issued = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:` + strings.Join([]string{
		`(?:psk|psc|psa|whsec)_[\w-]{8,}`,
		`(?:sk|rk|gsk|xai)[-_][\w-]*[\dA-Z][\w-]{11,}|(?:sk|rk)_(?:live|test)_\w{8,}`,
		`(?:gh[pousr]|github_pat|hf|npm|shpat|dop_v1)_\w{20,}`,
		`(?:glpat|xox[abeprs]|xapp|pypi)-[\w-]{16,}`,
		`(?:AKIA|ASIA)[A-Z\d]{16}$`,
		`AIza[\w-]{30,}`,
		`[xyzt]prv\w{100,}|AGE-SECRET-KEY-\w{20,}`,
	}, "|") + `)`)
})

// byShape finds a secret that starts at a word and needs no cue.
func byShape(text string, word Span) (Span, bool) {
	written := word.in(text)
	switch {
	case strings.HasPrefix(text[word.End:], "://"):
		return urlPassword(text, word.End+len("://"))
	case strings.HasSuffix(written, "--BEGIN"):
		return armouredKey(text, word)
	case isCardAt(text, word):
		return cardNumber(text, word.Start)
	case strings.HasPrefix(written, "-p") && count(written, isUpper) > 0 && looksInvented(written[2:]): // mysql -pPASSWORD
		return Span{word.Start + len("-p"), word.End}, true
	case len(written) < shortestIssued:
		return Span{}, false
	case strings.HasPrefix(written, "eyJ") && strings.HasPrefix(text[word.End:], ".eyJ"):
		return signedToken(text, word), true
	case len(written) == 66 && strings.HasPrefix(written, "0x") && all(written[2:], isHex):
		return word, !namedAsPublic(text, word.Start)
	}
	return word, !all(written, isLetter) && (issued().MatchString(written) || isRandom(written) && !namedAsPublic(text, word.Start))
}

// urlPassword finds the password of user:password@host.
func urlPassword(text string, from int) (Span, bool) {
	authority := text[from:skip(text, from, func(b byte) bool { return b > ' ' && b != '/' && b != '"' })]
	colon, at := strings.IndexByte(authority, ':'), strings.LastIndexByte(authority, '@')
	if colon < 0 || at <= colon+1 {
		return Span{}, false
	}
	span := Span{from + colon + 1, from + at}
	return span, !isPlaceholder(span.in(text))
}

// armouredKey finds a PEM or PGP private key. One that is cut short runs to the end of the text.
func armouredKey(text string, begin Span) (Span, bool) {
	const dashes = "-----"
	label, _, _ := strings.Cut(text[begin.End:min(begin.End+40, len(text))], dashes)
	if !strings.Contains(label, "PRIVATE KEY") {
		return Span{}, false
	}
	_, trailer, _ := strings.Cut(text[begin.End:], dashes+"END")
	_, rest, _ := strings.Cut(trailer, dashes)
	return Span{begin.Start, len(text) - len(rest)}, true
}

// signedToken takes the header, claims and signature of a JSON Web Token.
func signedToken(text string, token Span) Span {
	for range 2 {
		if token.End+1 < len(text) && text[token.End] == '.' && isWordByte(text[token.End+1]) {
			token.End = skip(text, token.End+1, isWordByte)
		}
	}
	return token
}

// isCardAt reports whether a number that begins as a card's does starts at the word, and is not a fraction's digits.
func isCardAt(text string, word Span) bool {
	first := text[word.Start]
	fraction := word.Start > 1 && text[word.Start-1] == '.' && isDigit(text[word.Start-2])
	return '2' <= first && first <= '6' && word.End-word.Start >= 4 && !fraction
}

var card = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(?:4\d|5[1-5]|2[2-7]|35|6[0245])\d\d(?:[ -]?\d{4}){3}|3[47]\d\d[ -]?\d{6}[ -]?\d{5})\b`)
})

func cardNumber(text string, from int) (Span, bool) {
	number := card().FindString(text[from:min(from+20, len(text))])
	sum, double := 0, false
	for i := len(number) - 1; i >= 0; i-- {
		if !isDigit(number[i]) {
			continue
		}
		digit := int(number[i] - '0')
		if double {
			digit = digit*2%10 + digit/5
		}
		sum, double = sum+digit, !double
	}
	return Span{from, from + len(number)}, number != "" && sum%10 == 0
}

// isRandom reports whether a word is long, and changes between capitals, small letters and digits more often than a
// name does. Hashes, which have one case, and wallet addresses, which are public, do not count.
func isRandom(word string) bool {
	if len(word) < 32 || isAddress(word) || count(word, isUpper) == 0 || count(word, isLower) == 0 || count(word, isDigit) < 2 {
		return false
	}
	changes := 0
	for i := 1; i < len(word); i++ {
		if isUpper(word[i]) != isUpper(word[i-1]) || isDigit(word[i]) != isDigit(word[i-1]) {
			changes++
		}
	}
	return changes*2 > len(word)
}

// isAddress reports whether a word is an address on an EVM chain, or one in base 58.
func isAddress(word string) bool {
	if digits, ok := strings.CutPrefix(word, "0x"); ok {
		return len(digits) == 40 && all(digits, isHex)
	}
	return len(word) >= 32 && len(word) <= 44 && !strings.ContainsAny(word, "0OIl_-")
}

// namedAsPublic reports whether what comes just before a long value makes it a hash, an id or a part of a path.
func namedAsPublic(text string, at int) bool {
	before := strings.ToLower(text[max(0, at-24):at])
	for _, name := range []string{"tx", "transaction", "hash", "sha", "digest", "signature", "public", "h1:"} {
		if strings.Contains(before, name) {
			return true
		}
	}
	return strings.HasSuffix(before, "/")
}
