package line

import (
	"bufio"
	"bytes"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewScanner reads text as people save it, with or without a byte order mark, in lines of up to longest bytes.
func NewScanner(in io.Reader, longest int) *bufio.Scanner {
	lines := bufio.NewScanner(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, longest)
	lines.Split(scanAnyLines())
	return lines
}

// scanAnyLines splits at LF, CRLF and CR. It yields a line at its CR, without waiting to see whether an LF follows.
func scanAnyLines() bufio.SplitFunc {
	afterCR := false
	return func(data []byte, atEOF bool) (advance int, line []byte, err error) {
		from := 0
		if afterCR && bytes.HasPrefix(data, []byte("\n")) {
			from = 1
		}
		length := bytes.IndexAny(data[from:], "\r\n")
		if length < 0 {
			if atEOF && len(data) > from {
				return len(data), data[from:], nil
			}
			return 0, nil, nil
		}
		end := from + length
		afterCR = data[end] == '\r'
		return end + 1, data[from:end], nil
	}
}
