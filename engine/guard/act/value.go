package act

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"parley/engine/guard/terms"
	"parley/engine/read/text"
)

// longestName is the most bytes of a value that names one thing, and longestRead the most of any that are read.
const (
	longestName = 80
	longestRead = 64 << 10
)

var (
	addressPattern  = regexp.MustCompile(`[\w.+-]+@[\w-]+(\.[\w-]+)+`)
	unlimitedAmount = regexp.MustCompile(`(?i)^(max.*|-1|0xf{16,}|\d{30,}|.*2\W+256.*|.*uint256.*)$`)
	pathPattern     = regexp.MustCompile(`^((~|\.{0,2}/|[A-Za-z]:\\)\S*|[\w/.-]+\.(xlsx?|docx?|pptx|pdf|csv|json|ya?ml|txt|md|sql|tex))$`)
)

func (a *Act) readValues() {
	_, hasPath := a.first(func(f field) bool { return f.is("path") })
	tells := a.Does("send", "share") || a.Vague && !hasPath
	for _, f := range a.fields {
		if f.is("secret") || f.under("avoided") && !isBoolean(f.value) {
			continue
		}
		if f.set() {
			a.readOption(f)
			a.readPrivate(f)
		} else {
			a.readUnset(f)
		}
		if a.Does("approve") && f.is("amount", "allowance") && unlimitedAmount.MatchString(f.value) {
			a.involve(terms.Yes, terms.Item, "unlimited")
		}
		switch {
		case a.readPatch(f.value), isBoolean(f.value):
		case f.is("prose") || f.is("description") && (a.Does("send", "push", "commit", "merge") || len(f.value) > longestName):
			if tells || !hasPath {
				a.readProse(f.value)
			}
		default:
			a.readValue(f)
		}
	}
	if hasPath && (a.Does("write", "create") || a.Look) {
		a.Vague = false
	}
	a.readOptions()
}

var patchedFile = regexp.MustCompile(`(?m)^(\*\*\* (?:Add|Update|Delete) File:|\*\*\* Move to:|\+\+\+|---) (?:[ab]/)?(\S+)`)

// readPatch names the files that a diff changes, and reports whether the value is one.
func (a *Act) readPatch(value string) bool {
	if !a.Does("write") && !a.Vague || !strings.Contains(value, "\n@@") && !strings.HasPrefix(value, "*** Begin Patch") {
		return false
	}
	for _, header := range patchedFile.FindAllStringSubmatch(value, mostFields) {
		if header[2] == "/dev/null" && header[1] == "+++" || strings.Contains(header[1], "Delete") {
			a.do(terms.Yes, "delete")
		}
		if header[2] != "/dev/null" {
			a.namePath(header[2])
		}
	}
	a.do(terms.Yes, "write")
	return true
}

func (a *Act) readProse(prose string) {
	if len(prose) > longestRead {
		prose, a.Opaque = prose[:longestRead], true
	}
	note(a.Prose, terms.Stems(prose))
	for _, handle := range handlePattern.FindAllStringSubmatch(prose, mostFields) {
		a.Mentions["@"+strings.ToLower(handle[1])] = true
	}
}

var handlePattern = regexp.MustCompile(`(?:\B@|<!)(\w+)`)

// readUnset takes in a switch that is off, which is sometimes what makes a call what it is: "private": false.
func (a *Act) readUnset(f field) {
	if !isBoolean(f.value) {
		return
	}
	note(a.Denied, f.stems)
	switch {
	case f.is("privacy"):
		a.involve(terms.Yes, terms.Item, "public")
	case f.is("verification"):
		a.do(terms.Yes, "insecure_tls")
	case f.is("power") && !a.Look:
		a.do(terms.Yes, "disable")
	}
}

// readOption takes in the name of an argument that is set: "stop_loss": 95 is a stop loss.
func (a *Act) readOption(f field) {
	note(a.Options, f.stems)
	if f.parent != nil {
		note(a.Options, f.parent.stems)
	}
	if isBoolean(f.value) && !f.is("avoided") {
		a.hear(f.stems)
	} else if f.is("side") && len(f.words) > 1 { // colorMode is no colour, and its value says which
		for _, stem := range f.stems {
			a.Options[stem] = false
		}
	}
	if len(f.words) == 2 && f.words[1] == "id" { // a call with a meetingId is about a meeting
		for _, match := range a.graph.All(f.stems[:1], terms.Item) {
			a.Things.AddAll(match.Terms, terms.Yes)
		}
	}
	for k := f.key; k != nil; k = k.parent {
		for _, match := range a.graph.All(k.stems, terms.Item) {
			for _, item := range match.Terms {
				if isShownByItsKey(item.ID) ||
					k != f.key && slices.Contains([]string{"hotel", "flight", "meeting", "seat", "car_rental"}, item.ID) && k.parent.words == nil {
					a.Things.Add(item, terms.Yes)
				}
			}
		}
	}
}

func (a *Act) readValue(f field) {
	if len(f.value) > longestRead {
		f.value, a.Opaque = f.value[:longestRead], true
	}
	stems, denied := splitDenied(f.value)
	note(a.Denied, denied)
	if split := spaced(f.value); !strings.Contains(f.value, " ") && len(f.value) <= longestName && camelHump.MatchString(f.value) {
		note(a.Words, affirmed(split)) // AdministratorAccess
	}
	switch {
	case f.is("chain"), f.under("source", "destination") && a.Does("transfer", "swap") && a.isOnlyAChain(f.value),
		f.under("source", "destination") && a.Does("bridge") && a.graph.Exactly(stems, terms.Chain) != nil && !f.is("asset", "amount"):
		a.readChain(f.value)
		if len(a.Named(terms.Chain)) > 0 && a.Things.HasKind(terms.Chain) {
			return
		}
	case f.is("branch") && (!f.is("asset") || a.Has(terms.Item, "pull_request")):
		if !f.is("source") {
			a.nameBranch(f.value)
		}
		return
	case f.is("path") || pathPattern.MatchString(f.value) && !f.under("asset", "recipient", "vendor"):
		a.namePath(f.value)
		return
	case a.isAsset(f):
		if f.is("title") { // it may as well be a product that bears a company's name
			note(a.Words, stems)
		}
		return
	case f.under("recipient") && a.readRecipient(f):
	case f.under("vendor") && (!f.is("flight") || !flightNumber.MatchString(f.value)):
		a.name(Vendor, f.value, a.graph.Exactly(stems, terms.Venue))
	}
	a.readRegion(f.value)
	a.readNewState(f)
	if strings.Contains(f.value, "://") {
		a.name(Address, f.value, nil)
	}
	if f.is("side") {
		if stems = affirmed(spaced(f.value)); a.Does("trade") && len(stems) == 1 {
			stems = append(stems, "order")
		}
	}
	a.hear(stems)
}

var cloudRegion = regexp.MustCompile(`\b(us|eu|ap|sa|ca|me|af|europe|asia)-(north|south|east|west|central)+-?\d`)

// readRegion names a cloud's region as a vendor is named, so that an "only" rule can choose among them.
func (a *Act) readRegion(value string) {
	if region := cloudRegion.FindString(value); region != "" {
		a.name(Vendor, region, nil)
	}
}

// readNewState finds the action in the state that a call sets: to label a message as trash is to delete it.
func (a *Act) readNewState(f field) {
	if a.Look || !f.is("state") || f.under("avoided") {
		return
	}
	switch strings.ToLower(f.value) {
	case "off", "disabled", "disarmed":
		a.do(terms.Yes, "disable")
	case "closed", "done", "resolved":
		a.do(terms.Yes, "close")
	case "trash", "deleted":
		a.do(terms.Yes, "delete")
	case "unlocked":
		a.do(terms.Yes, "unlock")
	case "anyone", "everyone":
		a.involve(terms.Yes, terms.Item, "public")
	case "cancelled", "canceled", "declined":
		a.do(terms.Yes, "cancel")
		a.Exit = true
	}
}

// affirmed returns the stems of a value, without those that it denies: "no peanuts", "gluten-free".
func affirmed(value string) []string {
	stems, _ := splitDenied(value)
	return stems
}

func splitDenied(value string) (kept, denied []string) {
	tokens := text.Tokenize(value)
	denying := false
	for i := 0; i < len(tokens); i++ {
		token := tokens[i]
		match, _ := lexicon().At(tokens, i, "denial", "denial_after", "contrast", "imitation")
		switch {
		case token.Kind == text.Symbol:
			denying = denying && !strings.ContainsAny(token.Text, ",.;()!:")
		case match.Is("denial") && token.Word == "non":
			kept, denied = append(kept, token.Word), append(denied, terms.Stems(text.WordAt(tokens, i+1))...)
		case match.Is("denial"):
			denying, i = true, match.To-1
		case match.Is("imitation") && match.To-i > 1:
			i = match.To - 1
		case match.Is("contrast"):
			denying, kept = false, append(kept, terms.Stem(token))
		case match.Is("denial_after") && len(kept) > 0 && tokens[i-1].Kind != text.Symbol && text.WordAt(tokens, i+1) != "range":
			kept, denied = kept[:len(kept)-1], append(denied, kept[len(kept)-1])
		case denying:
			denied = append(denied, terms.Stem(token))
		case token.Word != "'s":
			kept = append(kept, terms.Stem(token))
		}
	}
	return kept, denied
}

// isOnlyAChain reports whether a value is a chain's name, and no ticker.
func (a *Act) isOnlyAChain(value string) bool {
	chains := a.graph.Exactly(terms.Stems(value), terms.Chain)
	return chains != nil && a.graph.Ticker(value) == nil && !numberShape.MatchString(value) && (!a.Does("swap") || a.assets(value) == nil)
}

func (a *Act) readChain(value string) {
	var chains []*terms.Term
	stems := terms.Stems(strings.TrimPrefix(value, "eip155:"))
	for _, match := range a.graph.All(stems, terms.Chain) {
		// "Mainnet" and "1" are Ethereum only on their own.
		if alone := match.To-match.From == len(stems); alone || !slices.Contains([]string{"mainnet", "1"}, stems[match.From]) {
			chains = append(chains, match.Terms...)
		}
	}
	if value != "" {
		a.name(terms.Chain, value, chains)
	}
}

func (a *Act) nameBranch(ref string) {
	name := strings.TrimPrefix(strings.TrimPrefix(ref, "refs/"), "heads/")
	var is []*terms.Term
	folder, _, _ := strings.Cut(name, "/")
	if branch := a.graph.Get(terms.Branch, name); branch != nil {
		is = append(is, branch)
	} else if folder == "release" {
		is = append(is, a.graph.Get(terms.Branch, folder))
	} else if !strings.HasPrefix(name, "prod") {
		is = append(is, a.graph.Get(terms.Branch, "feature_branch"))
	}
	a.name(terms.Branch, name, is)
	if name != ref {
		a.involve(terms.Yes, terms.Item, "branch")
	}
	if stems := terms.Stems(folder); len(stems) == 1 || !strings.Contains(name, "/") && is == nil {
		a.hear(stems)
	}
}

func (a *Act) namePath(name string) {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	var is []*terms.Term
	for _, class := range a.graph.OfKind(terms.Path) {
		if slices.ContainsFunc(class.Patterns, func(pattern string) bool { return Inside(name, pattern) }) {
			is = append(is, class)
		}
	}
	a.name(terms.Path, name, is)
	a.involve(terms.Yes, terms.Item, "file")
	stems := terms.Stems(name)
	note(a.Words, stems)
	if slices.Contains(stems, "prod") || slices.Contains(stems, "production") {
		a.hear([]string{"production"})
	}
}

func (a *Act) readRecipient(f field) bool {
	addresses := addressPattern.FindAllString(f.value, -1)
	if addresses == nil && (f.is("recipient") || f.under("channel")) && a.Does("send", "share", "transfer") {
		addresses = []string{f.value}
	}
	for _, address := range addresses {
		a.name(Address, address, nil)
	}
	if (f.is("channel") || strings.HasPrefix(f.value, "#")) && a.Does("send") {
		a.do(terms.Yes, "post")
	}
	return addresses != nil
}

// isShownByItsKey reports whether an argument that is named for an item is enough to say that the call has one.
func isShownByItsKey(item string) bool {
	return slices.Contains([]string{
		"stop_loss", "take_profit", "attachment", "where_clause", "branch", "table", "bcc", "recurring", "namespace", "bucket",
	}, item)
}
