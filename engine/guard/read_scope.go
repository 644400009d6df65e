package guard

import (
	"slices"
	"strings"

	"parley/engine/guard/terms"
	"parley/engine/read/text"
)

// scoping is a rule whose verbs are being fitted to what they apply to.
type scoping struct {
	*reader
	Structure
	named []string
	// verb is the first verb as typed, and empty if there is none.
	verb text.Token
}

// settleScope widens or narrows the verbs by what they apply to: to send money is to transfer it, and to commit to a
// branch includes pushing to it. The first area that has something to say decides.
func (r *reader) settleScope(s Structure, p predicate) Structure {
	rule := &scoping{reader: r, Structure: s, named: slices.Concat(s.Subjects, r.when.With)}
	if len(p.verb) > 0 {
		rule.verb = p.verb[0]
	}
	for _, area := range []func() bool{rule.ofSending, rule.ofGoods, rule.ofCalls, rule.ofCode} {
		if area() {
			break
		}
	}
	return rule.Structure
}

func (s *scoping) in(actions ...string) bool {
	return slices.ContainsFunc(actions, func(action string) bool { return slices.Contains(s.Scope, action) })
}

func (s *scoping) names(kinds ...terms.Kind) bool {
	return slices.ContainsFunc(kinds, func(kind terms.Kind) bool { return s.hasKind(s.named, kind) })
}

func (s *scoping) namesShape(wanted shape) bool {
	return slices.ContainsFunc(s.named, func(subject string) bool { return shapeOf(subject) == wanted })
}

func (s *scoping) isAbout(subject string) bool { return slices.Equal(s.Subjects, []string{subject}) }

func (s *scoping) ofSending() bool {
	moves := s.in("send") || s.in("write") && s.verb.Stem == "move"
	transacts := s.in("send", "sign") && slices.Contains(stemsOf(s.all), "transaction")
	funds := s.names(terms.Asset, terms.Chain) || grammar().Has(s.all, "money", "wallet") || s.Unit != "" && s.Subjects[0] == "amount"
	switch {
	case s.names(terms.Chain) && (transacts || s.verb.Start < 0 && grammar().Has(s.all, "wallet")):
		s.Scope = nil // whatever is done on a chain is a transaction of a wallet
	case moves && funds:
		s.Scope = []string{"transfer"}
	case s.in("forward", "reply") && s.isAbout("mail"):
		s.Subjects, s.reader.when.With = s.reader.when.With, nil
	case s.in("send") && s.isAbout("mail"):
		s.Scope, s.Subjects, s.reader.when.With = []string{"email"}, s.reader.when.With, nil
	case s.in("send") && s.isAbout("send"):
		s.Scope, s.Subjects, s.reader.when.With = []string{"send"}, s.reader.when.With, nil
	case s.in("send") && slices.Contains(s.named, "meeting"):
		s.Scope = []string{"send", "book"}
	case s.in("share"), s.in("send") && s.namesShape(addressShape):
		s.Scope = unique(append(s.Scope, "share", "send"))
	case s.verb.Stem == "write" && (s.names(terms.Role) || s.namesShape(addressShape)):
		s.Scope = []string{"send"}
	default:
		return false
	}
	return true
}

func (s *scoping) ofGoods() bool {
	inAccount := s.mentions(s.all, "account")
	namesNoAsset := !s.names(terms.Asset) && (!slices.ContainsFunc(s.named, isTickerShaped) || inAccount)
	switch {
	case s.in("swap") && grammar().Has(s.all, "both ways"):
		s.Scope = []string{"trade"}
		s.Subjects = slices.DeleteFunc(s.Subjects, func(id string) bool { return id == "buy" || id == "sell" })
	case s.names(terms.Food) && !s.names(terms.Asset) && s.Operator == Exclude && !s.in("send"):
		s.Scope = foodScope()
		if s.hasKind(s.Subjects, terms.Food) && !s.hasKind(s.reader.when.With, terms.Food) && !s.hasKind(s.reader.when.With, terms.Venue) {
			s.reader.when.With = nil // "with my medicine" and "for the party" are reasons, which no order shows
		}
	case s.verb.Stem == "trade" && namesNoAsset && (s.reader.when.timed() || s.names(terms.Chain, terms.Venue) || inAccount):
		s.Scope = []string{"trade"}
	case len(s.Scope) == 0 && s.Unit != "" && slices.Contains(stemsOf(s.all), "purchas"):
		s.Scope = []string{"spend"}
	case s.in("pay") && s.Unit != "":
		s.Scope = []string{"spend", "transfer"}
	default:
		return false
	}
	return true
}

func isTickerShaped(subject string) bool { return subject == strings.ToUpper(subject) }

// ofCalls tells a call that is a meeting from one that is placed.
func (s *scoping) ofCalls() bool {
	stems := stemsOf(s.all)
	placed := s.verb.Stem == "call" || s.verb.Stem == "make" || slices.Contains(stems, "place") || slices.Contains(stems, "phone")
	switch {
	case s.in("call") && s.verb.Word == "calls" && (s.reader.when.timed() && len(s.Subjects) == 0 || s.isAbout("meeting")):
		s.Scope, s.Subjects = nil, []string{"meeting", "call"} // "no calls on Sundays"
	case s.in("call") && !placed && len(s.Scope) == 1 && !slices.ContainsFunc(s.named, isProperName),
		s.in("write") && s.verb.Start < 0 && (len(s.named) == 0 || s.isAbout("meeting")): // "my lunch hour is sacred"
		s.Scope, s.Subjects = nil, []string{"meeting"}
	case s.in("book", "record", "cancel", "accept") && slices.Contains(s.Subjects, "call"):
		s.Subjects[slices.Index(s.Subjects, "call")] = "meeting"
	default:
		return false
	}
	return true
}

func (s *scoping) ofCode() bool {
	onFiles := s.names(terms.Path) || s.namesShape(pathShape) || s.mentions(s.all, "file")
	keptOut := onFiles && grammar().Has(s.all, "kept out", "implies:access")
	switch {
	case s.in("print") && onFiles:
		s.Scope = []string{"read", "print"}
	case s.in("publish") && s.names(terms.Program):
		s.Subjects, s.reader.when.With = []string{"package"}, nil
	case slices.Contains(s.reader.when.Without, "where_clause"):
		s.reader.when.With = []string{"row"}
	case s.in("write") && s.namesShape(addressShape): // a channel that is read only
		s.Scope = nil
	case s.in("write") && s.names(terms.Branch):
		s.Scope = unique(append(s.Scope, "commit", "push", "merge", "rebase", "hard_reset", "delete"))
	case s.in("commit") && s.names(terms.Branch):
		s.Scope = unique(append(s.Scope, "push"))
	case len(s.Scope) == 0 && s.Operator == Exclude && keptOut:
		s.Scope = []string{"read", "write", "delete"}
	case s.verb.Stem == "open" && onFiles:
		s.Scope = []string{"read", "write"}
	case s.in("write") && (onFiles || s.names(terms.Environment, terms.Item)):
		s.Scope = unique(append(s.Scope, "delete"))
	default:
		return false
	}
	return true
}
