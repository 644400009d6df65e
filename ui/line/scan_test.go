package line

import (
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func TestEveryLineEndEndsOneLine(t *testing.T) {
	lines := NewScanner(iotest.OneByteReader(strings.NewReader("\ufeffa\rb\r\n\r\nc\nd\r\ne")), 100)
	var got []string
	for lines.Scan() {
		got = append(got, lines.Text())
	}
	if want := []string{"a", "b", "", "c", "d", "e"}; !slices.Equal(got, want) {
		t.Errorf("lines are %q, want %q", got, want)
	}
}
