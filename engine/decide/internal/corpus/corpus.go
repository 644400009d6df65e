// Package corpus holds the place of the reader of lists.
package corpus

import (
	"parley/engine/fault"
	"parley/engine/problem"
)

type Settings struct {
	NewColumns       bool
	EvidenceID, Zone string
}

type Result struct {
	Table       *problem.Table
	Diagnostics []problem.Diagnostic
}

func Read(string, []problem.Attribute, Settings) (Result, error) {
	return Result{}, fault.New(fault.Unavailable, "options can't be read from documents yet")
}
