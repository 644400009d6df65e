package table

import (
	"html"
	"regexp"
	"slices"
	"strings"

	"parley/engine/problem"
)

var (
	// ruleLine is the line under a Markdown header, or a border of a table that a program drew.
	ruleLine = regexp.MustCompile(`^\s*[|+]?\s*:?[-=]+:?\s*([|+]\s*(:?[-=]+:?\s*)?)+$`)
	link     = regexp.MustCompile(`!?\[([^\]]*)\]\((?:[^()]|\([^()]*\))*\)`)
	// unsaid is what a reader does not take for the value: what is struck out, footnotes, and the tags of plain styles.
	unsaid   = regexp.MustCompile(`(?i)~~[^~]+~~|<(?:s|del|sup)>[^<]*</(?:s|del|sup)>|\[\^\w+\]|\[\d\d?\]$|</?(?:b|i|em|strong|code|small)>`)
	lineTag  = regexp.MustCompile(`(?i)\s*<br\s*/?>\s*`)
	emphasis = regexp.MustCompile("\\*\\*([^*]+)\\*\\*|`([^`]+)`|^__(.+)__$|^\\*([^*]+)\\*$|^_([^_]+)_$")
	entity   = regexp.MustCompile(`&[a-z]+;`)
	escaped  = regexp.MustCompile(`\\([\\$*_#.+\[\]()<>-])`)
)

// isMarkdown reports whether the text holds a Markdown table near its top.
func isMarkdown(source string) bool {
	lines := strings.SplitN(source, "\n", sampleRows+1)
	return slices.ContainsFunc(lines[:min(len(lines), sampleRows)], ruleLine.MatchString)
}

// readMarkdown reads the first table: the lines with bars around the first rule, up to the next prose or the next table.
func readMarkdown(source string, notes *warnings) (grid, error) {
	cells := grid{separator: '|'}
	lines := strings.Split(source, "\n")
	first := slices.IndexFunc(lines, ruleLine.MatchString)
	for first > 0 && strings.Contains(lines[first-1], "|") {
		first--
	}
	for at := first; at < len(lines); at++ {
		line := strings.TrimSpace(lines[at])
		another := at > first && strings.TrimSpace(lines[at-1]) == "" && at+1 < len(lines) && ruleLine.MatchString(lines[at+1])
		switch {
		case line == "" || isRule(line, len(cells.rows)):
		case another || !strings.Contains(line, "|"):
			if slices.ContainsFunc(lines[at:], func(rest string) bool { return strings.Count(rest, "|") > 1 }) {
				notes.add(RowSkipped, "", "the table ends before line %d, and the rows after that line are not read", at+1)
			}
			return cells, nil
		default:
			if err := cells.add(at+1, markdownCells(line)); err != nil {
				return grid{}, err
			}
		}
	}
	return cells, nil
}

// isRule spares most rows the pattern.
func isRule(line string, rowsRead int) bool {
	return (rowsRead < 2 || strings.Contains(line, "--") || strings.Contains(line, "==")) && ruleLine.MatchString(line)
}

func markdownCells(line string) []string {
	// The text has no NUL, so one can stand in for an escaped bar.
	line = strings.TrimSuffix(strings.TrimPrefix(strings.ReplaceAll(line, `\|`, "\x00"), "|"), "|")
	cells := strings.SplitN(line, "|", problem.MaxAttributes+2*margin)
	for i, cell := range cells {
		if strings.ContainsAny(cell, "[<*_~&`\\\x00") {
			cell = lineTag.ReplaceAllString(link.ReplaceAllString(strings.TrimSpace(cell), "$1"), ", ")
			cell = strings.TrimSpace(unsaid.ReplaceAllString(cell, ""))
			cell = entity.ReplaceAllStringFunc(cell, html.UnescapeString)
			cell = escaped.ReplaceAllString(emphasis.ReplaceAllString(cell, "$1$2$3$4$5"), "$1")
			cells[i] = strings.ReplaceAll(cell, "\x00", "|")
		}
	}
	return cells
}
