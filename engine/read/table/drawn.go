package table

import (
	"regexp"
	"strings"

	"parley/engine/fault"
	"parley/engine/problem"
)

// plainBorder turns the lines that a terminal program draws around a table into those of Markdown.
func plainBorder(r rune) rune {
	switch {
	case strings.ContainsRune("│┃║┆", r):
		return '|'
	case strings.ContainsRune("─━═╌", r):
		return '-'
	case r >= '┌' && r <= '╰':
		return '+'
	}
	return r
}

// gap is what parts the cells of a table that is lined up with spaces.
var gap = regexp.MustCompile(` {2,}`)

// alignedCells returns nothing for an empty line, or for the dashes under a header.
func alignedCells(line string) []string {
	if strings.Trim(line, "-= \n") == "" {
		return nil
	}
	return gap.Split(strings.TrimSpace(line), problem.MaxAttributes+2*margin)
}

// isAligned reports whether the first line has gaps and no other separator, and most lines have as many.
func isAligned(source string) bool {
	lines := strings.SplitN(strings.TrimSpace(source[:min(len(source), sampleBytes)]), "\n", sampleRows)
	width, even := len(alignedCells(lines[0])), 0
	for _, line := range lines {
		if len(alignedCells(line)) == width && !strings.ContainsAny(line, ";|\t") {
			even++
		}
	}
	return width > 1 && even > 1 && even*2 > len(lines) && !strings.ContainsAny(lines[0], ",;|\t")
}

// readAligned refuses a line with fewer cells than the first, since a gap does not show which one is empty.
func readAligned(source string) (grid, error) {
	cells, number := grid{separator: ' '}, 0
	for line := range strings.Lines(source) {
		number++
		record := alignedCells(line)
		if len(cells.rows) > 0 && len(record) > 1 && len(record) != len(cells.rows[0].cells) {
			return grid{}, fault.Invalidf("line %d has %d cells but the header has %d; put two spaces between cells, and ? in an empty one",
				number, len(record), len(cells.rows[0].cells))
		}
		if err := cells.add(number, record); err != nil {
			return grid{}, err
		}
	}
	return cells, nil
}
