package text

import (
	"regexp"
	"strings"
	"sync"
)

var escapes = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*(?:\a|\x1b\\)|[ -/]+[0-~])`)
})

// BlankEscapes turns the colour codes and other escape sequences of text copied from a terminal into as many spaces,
// so that offsets into the result hold for the source.
func BlankEscapes(source string) string {
	if !strings.Contains(source, "\x1b") {
		return source
	}
	return escapes().ReplaceAllStringFunc(source, func(code string) string { return strings.Repeat(" ", len(code)) })
}
