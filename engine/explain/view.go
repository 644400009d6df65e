// Package explain turns a result into what one viewer may be told: a redacted View, and from it sentences, questions,
// the nearest deal and a shortlist. Only New sees the whole problem, so nothing built from a View can give away a rule
// or an option that is hidden from its viewer.
package explain
