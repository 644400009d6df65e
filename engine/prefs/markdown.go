package prefs

import (
	"cmp"
	"context"
	"math"
	"regexp"
	"strings"

	"parley/engine/access"
	"parley/engine/fault"
	"parley/engine/read/mine"
)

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
	if strings.ContainsRune(file, 0) {
		return "", fault.Invalidf("that file is not UTF-8 text, and was left as it is; save it as UTF-8, or name another")
	}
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

	return withBlock(file, block.String()), nil
}

// ownBlock finds the last pair of comments with no other between them, so that text beside a stray one is never replaced.
func ownBlock(file string) (from, to int, found bool) {
	end := strings.LastIndex(file, blockEnd)
	from = strings.LastIndex(file[:max(end, 0)], blockStart)
	if from < 0 {
		return 0, 0, false
	}
	return from, from + strings.Index(file[from:], blockEnd) + len(blockEnd), true
}

// withBlock keeps the rest of the file as it is, and follows its line ends.
func withBlock(file, block string) string {
	lineEnd := "\n"
	if strings.Contains(file, "\r\n") {
		lineEnd = "\r\n"
	}
	block = strings.ReplaceAll(block, "\n", lineEnd)
	if from, to, found := ownBlock(file); found {
		return file[:from] + block + cmp.Or(file[to:], lineEnd)
	}
	if file != "" {
		file = strings.TrimRight(file, "\r\n") + lineEnd + lineEnd
	}
	return file + block + lineEnd
}

func escapeMarkdown(statement string) string {
	escaped := markup.ReplaceAllString(statement, `\$0`)
	return listNumber.ReplaceAllString(escaped, `$1\$2`)
}
