package setup

import (
	"cmp"
	"regexp"
	"strings"
	"sync"
	"time"

	"parley/engine/access"
	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/session"
	"parley/engine/signoff"
	"parley/engine/spec"
)

// setting is one thing that a clause can say. apply gets the groups of its pattern.
type setting struct {
	pattern *regexp.Regexp
	apply   func(p *plan, groups []string) error
	// mayOpen is true for one that can't be mistaken for what is being decided.
	mayOpen, isDeadline bool
}

func taking(pattern string, apply func(*plan, []string) error) setting {
	return setting{pattern: regexp.MustCompile(`(?i)^(?:` + pattern + `)$`), apply: apply}
}

func flag(pattern string, apply func(*plan)) setting {
	s := taking(pattern, func(p *plan, _ []string) error {
		apply(p)
		return nil
	})
	s.mayOpen = true
	return s
}

var settings = sync.OnceValue(func() []setting {
	deadline := taking(`(?:by|due|until|deadline)(?: by| is|:)? (.+)`, (*plan).deadline)
	deadline.isDeadline = true
	return []setting{
		deadline,
		flag(`(?:an? )?plan`, func(p *plan) { p.Kind = "plan" }),
		flag(`(?:an? )?split`, func(p *plan) { p.Kind = "split" }),
		flag(`(?:an? )?deal`, func(p *plan) { p.Kind = "deal" }),
		flag(`(?:an? )?sealed deal`, func(p *plan) { p.Kind, p.sealed = "deal", new(true) }),
		flag(`(?:an? )?(?:open|unsealed) deal`, func(p *plan) { p.Kind, p.sealed = "deal", new(false) }),
		flag(`sealed`, func(p *plan) { p.sealed = new(true) }),
		flag(`unsealed|not sealed`, func(p *plan) { p.sealed = new(false) }),
		flag(`I mediate|I have no side`, func(p *plan) { p.sided = new(false) }),
		flag(`I take part|I have a side`, func(p *plan) { p.sided = new(true) }),
		flag(`relay|I relay`, (*plan).relay),
		flag(`(?:open|visible|shared) limits|limits (?:are )?(?:open|visible|shared)`, (*plan).openLimits),
		flag(`(?:everyone|everybody|all) sees? (?:all |the |everyone['’]s )?limits`, (*plan).openLimits),
		flag(`full reasons`, func(p *plan) { p.Visibility.Reasons = access.FullReasons }),
		flag(`anonymous(?: reasons)?`, func(p *plan) { p.Visibility.Redaction = access.Anonymous }),
		flag(`(?:own|private|hidden) options`, func(p *plan) { p.Visibility.Options = access.Own }),
		flag(`only I add options`, func(p *plan) { p.Options.WhoCanAdd = access.Audience{access.InitiatorGroup} }),
		flag(`open record`, func(p *plan) { p.Visibility.Record = access.Audience{access.EveryoneGroup} }),
		taking(`(?:as|I am|I'm) (.+)`, (*plan).call),
		taking(`optional:? (.+)|(.+) (?:is|are) optional`, func(p *plan, g []string) error { return p.invite(g[0]+g[1], false) }),
		taking(`observers?:? (.+)|(.+) (?:observes?|watch(?:es)?)`, (*plan).observe),
		taking(`(.+?) sees? (?:all |the |everyone['’]s |(my) |(.+)['’]s )?limits`, (*plan).grant),
		taking(`(.+?) pays? (?:for )?(?:their |his |her )?own(?: reading)?`, (*plan).paysOwn),
		taking(`(?:approver:? (.+?)|(.+?) (?:signs? off|approves?))(?: for (.+?))?`+
			`(?:,? (?:(always)|near (?:the|a) limit|within (.+?)(?: of (?:the|a) limit)?))?`, (*plan).signOff),
		taking(`host:? (.+)|(.+) hosts`, (*plan).host),
	}
})

func settingOf(clause string) (setting, []string, bool) {
	for _, s := range settings() {
		if groups := s.pattern.FindStringSubmatch(clause); groups != nil {
			return s, groups[1:], true
		}
	}
	return setting{}, nil, false
}

func (p *plan) set(clause string) error {
	s, groups, ok := settingOf(clause)
	if !ok {
		return fault.Invalidf("%q is not a setting that can be read; /help session lists them", problem.Excerpt(clause))
	}
	return s.apply(p, groups)
}

func (p *plan) deadline(groups []string) error {
	deadline, err := readDeadline(groups[0], p.now)
	p.Deadline = deadline.Format(time.RFC3339)
	return err
}

func (p *plan) openLimits() { p.Visibility.Limits = access.All }

// relay lets whoever types a side for someone read it back.
func (p *plan) relay() {
	p.Relay = true
	p.later = append(p.later, func() error {
		to := access.InitiatorGroup
		if p.Host != nil {
			to = access.HostGroup
		}
		p.Visibility.Grants = append(p.Visibility.Grants, access.Grant{To: to, See: []access.Subject{access.SeeLimits, access.SeeRawInputs}})
		return nil
	})
}

func one(name string) (session.Person, error) {
	people, err := People(name)
	if err == nil && len(people) != 1 {
		err = fault.Invalidf("%q should be one name", problem.Excerpt(name))
	}
	if err != nil {
		return session.Person{}, err
	}
	return people[0], nil
}

func (p *plan) call(groups []string) error {
	person, err := one(groups[0])
	p.Initiator.Label = person.Label
	return err
}

func (p *plan) observe(groups []string) error {
	people, err := People(groups[0] + groups[1])
	p.Observers = append(p.Observers, people...)
	return err
}

func (p *plan) host(groups []string) error {
	person, err := one(groups[0] + groups[1])
	p.Host = &person
	return err
}

// grant opens limits to someone, who is made an observer if they are not named otherwise.
func (p *plan) grant(groups []string) error {
	person, err := one(groups[0])
	p.later = append(p.later, func() error {
		to, known := p.participant(person.Label)
		if !known {
			p.Observers = append(p.Observers, person)
		}
		grant := access.Grant{To: to, See: []access.Subject{access.SeeLimits}}
		if groups[1]+groups[2] != "" {
			side, err := p.side(cmp.Or(groups[2], "me"))
			if err != nil {
				return err
			}
			grant.Of = []string{side}
		}
		p.Visibility.Grants = append(p.Visibility.Grants, grant)
		return nil
	})
	return err
}

func (p *plan) paysOwn(groups []string) error {
	p.later = append(p.later, func() error {
		id, err := p.side(groups[0])
		if party := p.party(id); party != nil {
			party.PaysOwnReading = true
		}
		return err
	})
	return nil
}

func (p *plan) signOff(groups []string) error {
	person, err := one(groups[0] + groups[1])
	watched, always, margin := cmp.Or(groups[2], "me"), groups[3] != "", groups[4]
	p.later = append(p.later, func() (err error) {
		approver, known := p.participant(person.Label)
		if !known {
			p.Approvers = append(p.Approvers, person)
		}
		rule := signoff.Rule{Approver: approver}
		if rule.PartyID, err = p.side(watched); err != nil {
			return fault.Invalidf("say which side %s signs off for, as in %[1]s signs off for Ana: %w", person.Label, err)
		}
		switch pct, isPct := strings.CutSuffix(margin, "%"); {
		case always:
			rule.When = signoff.Always
		case isPct:
			rule.WithinPct = spec.TextLiteral(strings.TrimSpace(pct))
		case margin != "":
			rule.Within = spec.TextLiteral(margin)
		}
		p.Approvals = append(p.Approvals, rule)
		return nil
	})
	return err
}
