package vocab

import (
	"iter"
	"strings"
)

// Classes yields each line of a lexicon file as its class and its phrases.
func Classes(file string) iter.Seq2[string, []string] {
	return func(yield func(string, []string) bool) {
		for class, line := range Lines(file) {
			if !yield(class, Phrases(line)) {
				return
			}
		}
	}
}

// Lines yields each line of a lexicon file as written, with its class. A class is a whole line in brackets.
func Lines(file string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		class := ""
		for line := range strings.Lines(file) {
			line = strings.TrimSpace(line)
			switch {
			case line == "" || line[0] == '#':
			case line[0] == '[' && strings.IndexByte(line, ']') == len(line)-1:
				class = line[1 : len(line)-1]
			case !yield(class, line):
				return
			}
		}
	}
}

// Phrases returns the phrases of one line, with braces and brackets written out.
func Phrases(line string) []string {
	var phrases []string
	for pattern := range strings.SplitSeq(line, ",") {
		phrases = expand(phrases, pattern)
	}
	return phrases
}

// expand appends every phrase that a pattern stands for. Groups do not nest.
func expand(phrases []string, pattern string) []string {
	open := strings.IndexAny(pattern, "{[")
	length := strings.IndexAny(pattern[open+1:], "}]")
	if open < 0 || length < 0 {
		if phrase := strings.Join(strings.Fields(pattern), " "); phrase != "" {
			return append(phrases, phrase)
		}
		return phrases
	}
	choices := strings.Split(pattern[open+1:open+1+length], "|")
	if pattern[open] == '[' {
		choices = append(choices, "")
	}
	for _, choice := range choices {
		phrases = expand(phrases, pattern[:open]+choice+pattern[open+length+2:])
	}
	return phrases
}
