// Package profile defines the eleven tags that sum a user up, and finds the one that a hard constraint names.
package profile

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"parley/engine/fault"
	"parley/engine/keyword"
	"parley/engine/tomlfile"
)

// Tag is one side of a user.
type Tag struct {
	ID   string `toml:"id"`
	Name string `toml:"name"`
	// Values are the usual ones; a user may set any other.
	Values   []string          `toml:"values"`
	Keywords []keyword.Keyword `toml:"keywords"`
}

//go:embed tags.toml
var tagFile []byte

// Tags returns every tag, in the order in which a profile shows them.
var Tags = sync.OnceValue(func() []Tag {
	var file struct {
		Tags []Tag `toml:"tag"`
	}
	if err := tomlfile.Decode(tagFile, &file); err != nil {
		panic(err) // the file is embedded, and a test reads it
	}
	return file.Tags
})

// IDs returns the id of every tag.
func IDs() []string {
	ids := make([]string, len(Tags()))
	for i, tag := range Tags() {
		ids[i] = tag.ID
	}
	return ids
}

// Cut splits text into the tag that it opens with, by id or by name in any case, and the rest.
func Cut(text string) (Tag, string, error) {
	words := strings.Fields(text)
	for size := 1; size <= min(2, len(words)); size++ {
		id := strings.ReplaceAll(strings.ToLower(strings.Join(words[:size], "_")), "-", "_")
		if at := slices.Index(IDs(), id); at >= 0 {
			return Tags()[at], strings.Join(words[size:], " "), nil
		}
	}
	name, _, _ := strings.Cut(strings.TrimSpace(text), " ")
	advice := fault.DidYouMean(name, IDs())
	if advice == "" {
		advice = "; the tags are " + strings.Join(IDs(), ", ")
	}
	return Tag{}, "", fault.Invalidf("there is no tag called %q%s", name, advice)
}

// Named returns the id of the tag that a hard constraint names, or "".
func Named(statement string) string {
	passage := keyword.NewPassage(statement)
	named, best := "", 0
	for _, tag := range Tags() {
		if match := passage.Match(tag.Keywords...); match.Words > best {
			named, best = tag.ID, match.Words
		}
	}
	return named
}

// ValueIn returns the value that a constraint gives the tag: a usual one that it speaks for, or else its own words,
// since "never above 20x" makes no one conservative.
func (t Tag) ValueIn(statement string) string {
	passage := keyword.NewPassage(statement)
	for _, value := range t.Values {
		if passage.Match(keyword.New(value)).For() {
			return value
		}
	}
	return statement
}
