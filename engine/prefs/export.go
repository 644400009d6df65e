package prefs

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"

	"parley/engine/access"
	"parley/engine/read/mine"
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

// The comments between which the Markdown block stands, so that a later export can replace it.
const (
	blockStart = "<!-- parley:preferences -->"
	blockEnd   = "<!-- /parley:preferences -->"
)

var markup = regexp.MustCompile("[\\\\`*_\\[\\]<>&~|#]|^[-+]")

var listNumber = regexp.MustCompile(`^(\d+)([.)])`)

// Markdown returns an instructions file, such as an AGENTS.md, with a block of the rows in effect. The block takes the
// place of one that the file has, or else goes at its end; the file may be empty.
func (s *Service) Markdown(ctx context.Context, actor access.Actor, file string) (string, error) {
	rows, err := s.InEffect(ctx, actor, math.MaxInt32)
	if err != nil {
		return "", err
	}
	headings := map[mine.Kind]string{
		mine.HardConstraint: "Hard constraints: never break these",
		mine.Behavioral:     "Preferences: follow these unless told otherwise",
		mine.PersonalStyle:  "Style",
	}
	var block strings.Builder
	block.WriteString(blockStart + "\n## The user's preferences\n")
	for i, row := range rows {
		if i == 0 || row.Kind != rows[i-1].Kind {
			block.WriteString("\n### " + headings[row.Kind] + "\n\n")
		}
		block.WriteString("- " + escapeMarkdown(row.Statement) + "\n")
	}
	block.WriteString(blockEnd)

	before, rest, opened := strings.Cut(file, blockStart)
	if _, after, closed := strings.Cut(rest, blockEnd); opened && closed {
		return before + block.String() + cmp.Or(after, "\n"), nil
	}
	if file != "" {
		file = strings.TrimRight(file, "\r\n") + "\n\n"
	}
	return file + block.String() + "\n", nil
}

func escapeMarkdown(statement string) string {
	escaped := markup.ReplaceAllString(statement, `\$0`)
	return listNumber.ReplaceAllString(escaped, `$1\$2`)
}
