package cli

import (
	"bufio"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func TestEveryLineEndEndsOneLine(t *testing.T) {
	lines := bufio.NewScanner(iotest.OneByteReader(strings.NewReader("a\rb\r\n\r\nc\nd\r\ne")))
	lines.Split(scanAnyLines())
	var got []string
	for lines.Scan() {
		got = append(got, lines.Text())
	}
	if want := []string{"a", "b", "", "c", "d", "e"}; !slices.Equal(got, want) {
		t.Errorf("lines are %q, want %q", got, want)
	}
}
