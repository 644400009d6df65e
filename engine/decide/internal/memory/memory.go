// Package memory holds the place of the relevance gate.
package memory

import "parley/engine/problem"

type Relevance int

const (
	ThisMatter Relevance = iota
	OtherOccasion
	Unplaced
)

type Chunk struct {
	Text      string
	Relevance Relevance
}

func Gate(file, _ string, _ *problem.Table) []Chunk { return []Chunk{{file, Unplaced}} }
