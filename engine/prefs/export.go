package prefs

import (
	"context"
	"encoding/json"
	"io"
	"math"
	"slices"

	"parley/engine/access"
)

// Archive is all of a user's preferences, in the form that Import reads.
type Archive struct {
	Items []Record `json:"items"`
	// Profile holds the tags that were set by hand.
	Profile []TagValue `json:"profile,omitempty"`
}

// Encode writes the archive as JSON that reads and diffs well.
func (a Archive) Encode(out io.Writer) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(a)
}

// Record is a row with its audit trail.
type Record struct {
	Row
	History []Event `json:"history"`
}

// Export returns every row in every state, the latest first.
func (s *Service) Export(ctx context.Context, actor access.Actor) (Archive, error) {
	return view(ctx, s, actor, func(r Reader) (Archive, error) {
		rows, err := everyRow(r)
		if err != nil {
			return Archive{}, err
		}
		archive := Archive{Items: make([]Record, len(rows))}
		for i, row := range rows {
			archive.Items[i].Row = row
			if archive.Items[i].History, err = r.History(row.ID); err != nil {
				return archive, err
			}
		}
		tags, err := s.profile(r)
		archive.Profile = slices.DeleteFunc(tags, func(tag TagValue) bool { return tag.Value == "" || tag.From != "" })
		return archive, err
	})
}

func everyRow(r Reader) ([]Row, error) {
	return r.List(Filter{WithRejected: true, Limit: math.MaxInt32})
}
