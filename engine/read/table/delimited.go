package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"parley/engine/fault"
)

var (
	separatorLine = regexp.MustCompile(`^(?i)"?sep=([,;|\t])"?[,;\t]*\n`)
	// pasteMarks are what copying from a chat or a terminal leaves: code fences, colours and padding.
	pasteMarks = regexp.MustCompile("(?m)^```\\w*$|\x1b\\[[0-9;]*m|\x00")
)

func readText(data []byte, notes *warnings) (grid, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || !utf8.Valid(data) || bytes.Count(data, []byte{0})*4 > len(data) {
		return grid{}, fault.Invalidf("the table is not UTF-8 text; save it again as \"CSV UTF-8\" or as .xlsx")
	}
	source := string(data)
	if strings.Contains(source, "\r") {
		source = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(source)
	}
	if strings.Contains(source, "```") || strings.ContainsAny(source, "\x1b\x00") {
		source = pasteMarks.ReplaceAllString(source, "")
	}
	if start := strings.TrimSpace(source); strings.HasPrefix(start, "{") && strings.HasSuffix(start, "}") ||
		strings.HasPrefix(start, "[") && strings.HasSuffix(start, "]") {
		return grid{}, fault.Invalidf("this is JSON, not a table; give a CSV, TSV, XLSX or Markdown table")
	}
	if strings.Contains(source, "│") {
		source = strings.Map(plainBorder, source)
	}
	if isMarkdown(source) {
		return readMarkdown(source, notes)
	}
	if stated := separatorLine.FindStringSubmatch(source); stated != nil {
		return readDelimited(source[len(stated[0])-1:], rune(stated[1][0]))
	}
	source = withoutComments(source)
	if isAligned(source) {
		return readAligned(source)
	}
	return readDelimited(source, findSeparator(source))
}

// withoutComments blanks the "# " lines that open a file, keeping the line numbers. A header may begin with "#" too,
// so a line goes only if it has fewer separators than the one after the comments, or a colon.
func withoutComments(source string) string {
	separators := func(line string) int {
		return strings.Count(line, ",") + strings.Count(line, ";") + strings.Count(line, "\t")
	}
	blank := 0
	for strings.HasPrefix(source, "#") {
		line, rest, _ := strings.Cut(source, "\n")
		if separators(line) > 0 && !strings.Contains(line, ":") {
			break
		}
		source, blank = rest, blank+1
	}
	return strings.Repeat("\n", blank) + source
}

func newReader(source string, separator rune, lazy bool) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(source))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = separator, -1, lazy, separator != '\t'
	return reader
}

// sampleRows and sampleBytes are how much of a file shows its separator and its header.
const (
	sampleRows  = 50
	sampleBytes = 1 << 20
)

// findSeparator returns the separator that cuts the most lines, and cuts them most evenly. The comma loses a tie,
// since it is the one that also stands inside values.
func findSeparator(source string) rune {
	best, bestScore := ',', 0
	for _, separator := range "\t;|," {
		reader := newReader(source[:min(len(source), sampleBytes)], separator, true)
		widths := map[int]int{}
		rows, cut, even := 0, 0, 0
		for ; rows < sampleRows; rows++ {
			record, err := reader.Read()
			if err != nil {
				break
			}
			if len(record) > 1 {
				widths[len(record)]++
				cut, even = cut+1, max(even, widths[len(record)])
			}
		}
		if cut+even > bestScore && cut*3 > rows {
			best, bestScore = separator, cut+even
		}
	}
	return best
}

func readDelimited(source string, separator rune) (grid, error) {
	// A line of nothing but separators would otherwise be cut into millions of cells before it is measured.
	for line := range strings.Lines(source) {
		if len(line) > sampleBytes && strings.Count(line, string(separator)) > sampleBytes/2 {
			return grid{}, tooWide()
		}
	}
	cells, err := cut(source, separator, false)
	if errors.Is(err, csv.ErrBareQuote) || errors.Is(err, csv.ErrQuote) {
		cells, err = cut(source, separator, true)
	}
	return cells, err
}

// cut reads the records. A lazy reading allows a quote inside a cell, as in 15" screen, but would let a quote that is
// never closed swallow the cells after it, so it refuses a cell that holds a line end, or a quote and then a separator.
func cut(source string, separator rune, lazy bool) (grid, error) {
	cells := grid{separator: separator}
	reader := newReader(source, separator, lazy)
	for start := int64(0); ; start = reader.InputOffset() {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return cells, nil
		}
		if err != nil {
			return grid{}, err
		}
		line, _ := reader.FieldPos(0)
		if lazy && swallows(source[start:reader.InputOffset()], record, separator) {
			return grid{}, fault.Invalidf("line %d has a quotation mark that is not closed; close it, or double it (\"\") to keep it as text", line)
		}
		if err := cells.add(line, record); err != nil {
			return grid{}, err
		}
	}
}

func swallows(written string, record []string, separator rune) bool {
	if _, err := newReader(written, separator, false).Read(); err == nil {
		return false
	}
	last := record[len(record)-1]
	unclosed := strings.Count(written, `"`)%2 == 1 && strings.HasSuffix(written, `"`+last) && strings.ContainsRune(last, separator)
	return unclosed || slices.ContainsFunc(record, func(cell string) bool {
		return strings.Contains(cell, "\n") || strings.Contains(cell, `"`) && strings.ContainsRune(cell, separator)
	})
}

// Looks reports whether pasted text is a table with a header, and not a list.
func Looks(source string) bool {
	source = source[:min(len(source), sampleBytes)]
	var notes warnings
	cells, err := readText([]byte(source), &notes)
	if err != nil || len(cells.rows) < 2 {
		return false
	}
	at := findHeader(cells.rows)
	head := cells.rows[at]
	titled := slices.ContainsFunc(head.cells, headsColumn)
	plain := !slices.ContainsFunc(head.cells, func(cell string) bool { return strings.Contains(cell, ":") })
	even := at+1 < len(cells.rows) && len(head.cells) > 1 && len(cells.rows[at+1].cells) == len(head.cells)
	return isMarkdown(source) || even && plain && head.wordy() && (titled || cells.separator != ',' && !cells.rows[at+1].wordy())
}
