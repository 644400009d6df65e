// Package side reads what one party to a decision says, in English and with no model, into rules over a table of options.
package side

import (
	"time"

	"parley/engine/problem"
)

// Request is some words of one party, and what they are about.
type Request struct {
	Text  string
	Table *problem.Table
	// Context says what is being decided. Its words need no column: "dinner" is no wish at a dinner.
	Context string
	// Party is the speaker. Only its id, label and time zone are read.
	Party problem.Party
	// Now places "tomorrow"; it may be zero.
	Now time.Time
}

// Reading is what the words came to. Ids, bases and evidence ids are left to the compiler.
type Reading struct {
	Rules       []problem.Rule
	Facts       []problem.Fact
	Unsupported []problem.Unsupported
	// Timezone is the IANA zone that the speaker said they are in, or "".
	Timezone string
	// Indifferent lists the attributes that the speaker said they do not care about.
	Indifferent []string
}

// Read reads one party's words. It never fails: a wish that cannot become a rule is listed as unsupported.
func Read(request Request) Reading {
	return Reading{Unsupported: []problem.Unsupported{{Text: request.Text, Reason: "these words were not understood"}}}
}

// ReadSteps reads selection steps from words such as "fairest hours, then cheapest".
func ReadSteps(words string, table *problem.Table, parties []problem.Party) ([]problem.Step, error) {
	return []problem.Step{{Kind: problem.StableID}}, nil
}
