package secret

import (
	"strings"
	"sync"
)

// cue is what a word says about the value beside it.
type cue int

const (
	noCue       cue = iota
	passwordCue     // any value at all
	phraseCue       // several plain words
	digitsCue       // a number
	keyCue          // a value that is not a word
	vagueCue        // "key" and "token" have other meanings, so the value has to look generated
	loginCue        // a name and then a password
)

// cues holds single words, and pairs of words written as one.
var cues = sync.OnceValue(func() map[string]cue {
	table := map[string]cue{}
	for kind, words := range map[cue]string{
		passwordCue: "password passwords passwort sshpass psw pswd pwrd passwd pasword passwrod pword pw passcode passkey pgpassword",
		phraseCue:   "passphrase mnemonic seedphrase seedwords recoveryphrase recoverywords secretphrase backupphrase",
		digitsCue: `pin pincode pinnumber cvv cvc otp ssn securitycode securitynumber cardnumber creditcard debitcard accesscode
			doorcode alarmcode gatecode safecode verificationcode 2facode authcode backupcode recoverycode
			garagecode lockcode entrycode combination`,
		keyCue: `secret apikey secretkey privatekey privkey accesskey licensekey licencekey signingkey encryptionkey walletkey
			apitoken accesstoken authtoken refreshtoken sessiontoken bottoken wifikey networkkey
			bearer authorization pass pwd securityanswer`,
		vagueCue: "key token",
		loginCue: "login logon signin loginto credentials creds username user account -u --user",
	} {
		for word := range strings.FieldsSeq(words) {
			table[word] = kind
		}
	}
	return table
})

// cueAt reads a word as a cue: alone, with the word before it, or as the end of a name such as DB_PASSWORD.
func cueAt(text string, before, word Span) cue {
	name := word.in(text)
	if kind := lookUp(cues(), name); kind == loginCue {
		return kind
	}
	first, last := before.in(text), name
	if at := strings.LastIndexAny(name, "_-"); at >= 0 {
		first, last = name[strings.LastIndexAny(name[:at], "_-")+1:at], name[at+1:]
	}
	if len(first)+len(last) <= 20 {
		if kind := lookUp(cues(), first+last); kind != noCue {
			return kind
		}
	}
	return lookUp(cues(), last)
}

// byCue finds the secret that a cue word points to.
func byCue(text string, before, word Span) (Span, bool) {
	kind := cueAt(text, before, word)
	// Only the rest of the line is read, and not far into it, which keeps the scan linear.
	text = text[:min(len(text), word.End+reach)]
	switch kind {
	case noCue:
		return Span{}, false
	case loginCue:
		return loginPair(text, word.End)
	default:
		if span, ok := valueAfter(text, word.End, kind); ok {
			return span, true
		}
		if span, ok := valueBefore(text, word.Start, kind); ok || kind != passwordCue && kind != phraseCue {
			return span, ok
		}
		return valueNear(text, word)
	}
}

// link is how a value is joined to its cue.
type link int

const (
	beside   link = iota // password hunter2
	stated               // password is hunter2, password: hunter2
	assigned             // password=hunter2
)

var (
	linkWords  = sync.OnceValue(func() map[string]bool { return setOf("is was are s be been ist -> => - → – —") })
	asideWords = sync.OnceValue(func() map[string]bool { return setOf("for of on at to in") })
	padWords   = sync.OnceValue(func() map[string]bool { return setOf("now still just currently actually set to as will basic bearer") })
)

// valueAfter reads "password X", "password is X", "password: X" and "password for the router is X".
func valueAfter(text string, at int, kind cue) (Span, bool) {
	joined, aside := beside, false
	at = skip(text, at, func(b byte) bool { return b == '"' || b == '\'' || b == '*' || b == '`' || b == '#' })
	for range 8 {
		at = skip(text, at, isBlank)
		if at < len(text) && (text[at] == ':' || text[at] == '=') {
			if joined, aside = stated, false; text[at] == '=' {
				joined = assigned
			}
			at = skipLineBreak(text, at+1)
			continue
		}
		value, quoted := valueAt(text, at)
		word := value.in(text)
		switch {
		case word == "":
			return Span{}, false
		case !quoted && lookUp(linkWords(), word):
			joined, aside = stated, false
		case !quoted && joined == beside && lookUp(asideWords(), word):
			aside = !strings.EqualFold(word, "to") || !isLast(text, value.End)
		case !quoted && lookUp(padWords(), word):
		case !aside:
			return fit(text, value, kind, joined, quoted)
		}
		at = value.End
	}
	return Span{}, false
}

// valueBefore reads "X is my password" and "use X as the password".
func valueBefore(text string, at int, kind cue) (Span, bool) {
	from := max(0, at-80)
	words := strings.Split(strings.TrimRight(text[from:at], " "), " ")
	end := from + len(strings.Join(words, " "))
	for i := len(words) - 1; i > 0 && i >= len(words)-4; i-- {
		end -= len(words[i]) + 1
		if (words[i] == "is" || words[i] == "as") && i+1 < len(words) && (words[i+1] == "my" || words[i+1] == "the") {
			value, quoted := valueAt(text, end-len(words[i-1]))
			if value.End > end {
				break
			}
			return fit(text, value, kind, beside, quoted)
		}
	}
	return Span{}, false
}

// nearby is how many words may stand between "password" and an invented word that it still gives away.
const nearby = 9

// valueNear finds a password in any other wording: it is the invented word in the sentence of its cue.
func valueNear(text string, cue Span) (Span, bool) {
	from := max(0, cue.Start-nearby*len("a word "))
	for _, stop := range []string{"\n", ". ", "? ", "; "} {
		if at := strings.LastIndex(text[from:cue.Start], stop); at >= 0 {
			from += at + len(stop)
		}
	}
	if from > 0 && text[from-1] > ' ' {
		from = skip(text[:cue.Start], from, func(b byte) bool { return b > ' ' })
	}
	previous := ""
	for at, left := from, nearby; left > 0; {
		value, _ := valueAt(text, skip(text, at, func(b byte) bool { return isBlank(b) || strings.IndexByte(`(),:"'`+"`", b) >= 0 }))
		word := value.in(text)
		if word == "" {
			break
		}
		// In "the password for user42" the word says whose it is.
		if (value.End <= cue.Start || value.Start >= cue.End) && looksInvented(word) && !lookUp(asideWords(), previous) {
			return value, true
		}
		if at, previous = value.End, word; at > cue.End {
			left--
		}
	}
	return Span{}, false
}

// loginPair reads the password of "log in with NAME / PASSWORD" and "-u NAME:PASSWORD".
func loginPair(text string, at int) (Span, bool) {
	at = skip(text, at, func(b byte) bool { return b == ':' })
	previous := ""
	for range 7 {
		value, _ := valueAt(text, skip(text, at, isBlank))
		word := value.in(text)
		if word == "" {
			break
		}
		at = skip(text, value.End, func(b byte) bool { return b == ':' || b == ',' })
		name, password, joined := strings.Cut(strings.Replace(word, ":", "/", 1), "/")
		switch {
		case previous == "/" && looksChosen(word), previous == "and" && looksInvented(word),
			previous == "pass" && !isProse(word) && !isPlaceholder(word):
			return value, true
		case joined && count(name, isLetter) > 1 && !strings.ContainsAny(password, "/.") && looksChosen(password):
			return Span{value.End - len(password), value.End}, true
		}
		previous = word
	}
	return Span{}, false
}

func skipLineBreak(text string, at int) int {
	for _, lineBreak := range []string{"\n", "\r\n"} {
		if strings.HasPrefix(text[at:], lineBreak) {
			if value, _ := valueAt(text, at+len(lineBreak)); isLast(text, value.End) {
				return at + len(lineBreak)
			}
		}
	}
	return at
}

// isLast reports whether at most one more word follows in the clause.
func isLast(text string, at int) bool {
	next, _ := valueAt(text, skip(text, at, isBlank))
	after, _ := valueAt(text, skip(text, next.End, isBlank))
	return after.Start == after.End || looksChosen(next.in(text))
}
