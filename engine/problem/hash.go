package problem

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"hash"
	"maps"
	"slices"
	"strings"

	"github.com/shopspring/decimal"
)

// Hashes identifies a problem and its parts. How a number is spelt or held makes no difference, so a problem keeps its
// hashes through JSON.
type Hashes struct {
	// Content covers everything but the version and the diagnostics.
	Content string
	// Domain covers the attributes, the options and their facts.
	Domain string
	// Parties covers what each party decides by: its zone, and the meaning of the rules that count.
	Parties []string
}

// Hashes takes time linear in the cells.
func (p *Problem) Hashes() Hashes {
	hashes := Hashes{Domain: p.Table.Hash()}
	for _, party := range p.Parties {
		hashes.Parties = append(hashes.Parties, party.hash(p.Decision.InferencePolicy))
	}
	d := newDigest()
	d.texts(p.Context, p.Kind, hashes.Domain)
	each(d, p.Parties, d.party)
	each(d, p.OutcomeRules, d.rule)
	each(d, p.Evidence, func(evidence Evidence) { d.plain(evidence) })
	d.decision(p.Decision)
	d.plain(p.Coverage)
	if p.MemoryGate != "" {
		d.texts(p.MemoryGate)
	}
	hashes.Content = d.sum()
	return hashes
}

// Hash identifies the attributes, the options and their facts.
func (t *Table) Hash() string {
	d := newDigest()
	d.table(t)
	return d.sum()
}

func (p Party) hash(policy InferencePolicy) string {
	d := newDigest()
	d.texts(p.Timezone)
	for _, rule := range p.Rules {
		if rule.Counts(policy) {
			d.meaning(rule)
		}
	}
	return d.sum()
}

// digest hashes a canonical form in which every text and list is preceded by its length.
type digest struct {
	hash    hash.Hash
	pending []byte
}

const digestBuffer = 32 << 10

func newDigest() *digest { return &digest{hash: sha256.New()} }

func (d *digest) sum() string {
	d.hash.Write(d.pending)
	return hex.EncodeToString(d.hash.Sum(nil))
}

func (d *digest) int(n int64) {
	if len(d.pending) > digestBuffer {
		d.hash.Write(d.pending)
		d.pending = d.pending[:0]
	}
	d.pending = binary.AppendVarint(d.pending, n)
}

func (d *digest) texts(texts ...string) {
	d.int(int64(len(texts)))
	for _, text := range texts {
		d.int(int64(len(text)))
		d.pending = append(d.pending, text...)
	}
}

// plain adds a struct that holds no Value, and so has one JSON form.
func (d *digest) plain(value any) {
	encoded, _ := json.Marshal(value) // only text, numbers and lists of them
	d.texts(string(encoded))
}

func each[T any](d *digest, items []T, add func(T)) {
	d.int(int64(len(items)))
	for _, item := range items {
		add(item)
	}
}

func (d *digest) table(t *Table) {
	each(d, t.Attributes, func(attribute Attribute) { d.plain(attribute) })
	each(d, t.Options, func(option Option) {
		d.texts(option.ID, option.Label, option.AddedBy)
		d.int(int64(Bool(option.Origin == Discovered).bit()))
		d.texts(option.SourceRefs...)
	})
	for _, column := range t.Columns {
		fixed, scale, isFixed := column.Fixed()
		for option, state := range column.states {
			if state == Unknown {
				continue
			}
			d.int(int64(option)<<2 | int64(state))
			if state == Known && isFixed {
				d.fixed(fixed[option], -scale)
			} else {
				d.value(column.Cell(option).Value)
			}
			each(d, column.claims[option], d.claim)
		}
		d.int(-1)
	}
}

func (d *digest) claim(claim Claim) {
	d.value(claim.Value)
	d.texts(claim.Quote, claim.EvidenceID)
}

// fixed adds the number coefficient × 10^exponent, without the zeros that its coefficient ends in.
func (d *digest) fixed(coefficient int64, exponent int32) {
	if coefficient == 0 {
		exponent = 0
	}
	for coefficient != 0 && coefficient%10 == 0 {
		coefficient, exponent = coefficient/10, exponent+1
	}
	d.int('n')
	d.int(coefficient)
	d.int(int64(exponent))
}

func (d *digest) number(number decimal.Decimal) {
	coefficient, exponent := number.Coefficient(), number.Exponent()
	if !coefficient.IsInt64() {
		digits := coefficient.String()
		significant := strings.TrimRight(digits, "0")
		coefficient.SetString(significant, 10)
		exponent += int32(len(digits) - len(significant))
	}
	if coefficient.IsInt64() {
		d.fixed(coefficient.Int64(), exponent)
		return
	}
	d.int('N')
	d.texts(coefficient.String())
	d.int(int64(exponent))
}

func (d *digest) value(v Value) {
	switch v := v.(type) {
	case nil:
		d.int('-')
	case Bool:
		d.int('0' + int64(v.bit()))
	case Text:
		d.int('t')
		d.texts(string(v))
	case Number:
		d.number(v.Decimal)
	case Range:
		d.int('r')
		d.value(v.Low)
		d.value(v.High)
	case Instant:
		d.int('@')
		d.texts(v.String())
	case Interval:
		d.int('/')
		d.texts(v.Start.String(), v.End.String())
	case Set:
		d.int('s')
		d.texts(v...)
	case List:
		d.int('l')
		each(d, v, d.value)
	case TimeOfDay, Weekdays:
		d.int('c')
		d.plain(v)
	}
}

func (d *digest) party(party Party) {
	d.texts(party.ID, party.Label, party.Timezone)
	each(d, party.Rules, d.rule)
	each(d, party.NamedPreferences, d.namedPreference)
	each(d, party.Unsupported, func(wish Unsupported) { d.plain(wish) })
}

func (d *digest) rule(rule Rule) {
	d.texts(rule.ID, string(rule.Status), string(rule.Basis), rule.Quote, rule.Label, rule.Doubt)
	d.texts(rule.EvidenceIDs...)
	d.meaning(rule)
}

func (d *digest) meaning(rule Rule) {
	d.texts(string(rule.Kind), rule.AttributeID, string(rule.Direction))
	d.int(int64(rule.Level()))
	for _, predicate := range []*Predicate{rule.Predicate, rule.When} {
		if predicate == nil {
			d.texts()
		} else {
			d.predicate(*predicate)
		}
	}
	d.value(rule.Target)
	each(d, rule.Order, d.value)
	each(d, rule.Terms, func(term Term) {
		d.texts(term.AttributeID)
		d.number(term.Weight)
		each(d, slices.Sorted(maps.Keys(term.Values)), func(category string) {
			d.texts(category)
			d.number(term.Values[category])
		})
	})
}

func (d *digest) predicate(predicate Predicate) {
	d.texts(string(predicate.Op), predicate.AttributeID)
	d.value(predicate.Value)
	each(d, predicate.Parts, d.predicate)
}

func (d *digest) namedPreference(preference NamedPreference) {
	d.texts(preference.Name, preference.Label, preference.EvidenceID, preference.PartyID)
	d.predicate(preference.Predicate)
}

func (d *digest) decision(decision Decision) {
	d.value(Bool(decision.InferencePolicy == IncludeHypotheses))
	d.texts(decision.OutsideOptionID)
	d.plain(decision.Budget)
	each(d, decision.Steps, func(step Step) {
		d.texts(string(step.Kind), step.Label, step.DeclaredBy, step.Measure, step.Name, step.PartyID)
		d.texts(step.Attributes...)
		d.value(Bool(step.Cumulative))
		each(d, step.Preferences, d.namedPreference)
		each(d, step.Keys, d.meaning)
	})
	each(d, decision.History, func(outcome Outcome) {
		d.texts(outcome.Ref, Instant{Time: outcome.At}.String())
		d.texts(outcome.Lost...)
		d.texts(outcome.Won...)
		each(d, slices.Sorted(maps.Keys(outcome.SelectedFacts)), func(id string) {
			d.texts(id)
			d.value(outcome.SelectedFacts[id])
		})
	})
}
