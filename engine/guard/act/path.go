package act

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

var homeFolder = regexp.MustCompile(`^(/home/[^/]+|/Users/[^/]+|/root|\$HOME)(/|$)`)

// Inside reports whether a file is at pattern or under it. A pattern that starts at / or ~ is matched from there, and
// any other at every level, as in a .gitignore.
func Inside(name, pattern string) bool {
	want := segments(pattern)
	for _, have := range [][]string{segments(name), strings.Split(path.Clean(name), "/")} {
		for from := 0; from+len(want) <= len(have); from++ {
			if slices.EqualFunc(have[from:from+len(want)], want, sameName) {
				return true
			}
		}
	}
	return false
}

// Around reports whether a command on name, a folder or a glob, reaches the file at pattern.
func Around(name, pattern string) bool {
	have, want := segments(name), segments(pattern)
	if last := have[len(have)-1]; len(want) == 1 && strings.Contains(last, "*") {
		return sameName(want[0], last) && (last[0] == '.' || want[0][0] != '.')
	}
	return len(have) <= len(want) && slices.EqualFunc(want[:len(have)], have, sameName)
}

// segments splits a path. The first is "" for one that starts at the root, and "~" for one in a home folder.
func segments(name string) []string {
	name = path.Clean(homeFolder.ReplaceAllString(strings.TrimSuffix(strings.TrimPrefix(name, "**/"), "/**"), "~$2"))
	return strings.Split(strings.TrimSuffix(name, "/"), "/")
}

func sameName(name, pattern string) bool {
	matched, _ := path.Match(strings.ToLower(pattern), strings.ToLower(name)) // a bad pattern matches nothing
	return matched
}
