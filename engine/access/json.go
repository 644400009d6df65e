package access

import (
	"bytes"
	"errors"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"parley/engine/fault"
	"parley/engine/phrase"
	"parley/engine/problem"
)

// reader decodes one JSON value into the place that it was made for.
type reader func(data []byte) error

type members map[string]reader

// readObject reads each member with its reader. A null member is left out, and an unknown one is an error.
func readObject(data []byte, shape string, known members) error {
	var object map[string]jsontext.Value
	if err := json.Unmarshal(data, &object); errors.Is(err, jsontext.ErrDuplicateName) {
		return fault.Invalidf("a field is given twice; keep one")
	} else if err != nil {
		return fault.Invalidf("expected %s", shape)
	}
	for _, name := range slices.Sorted(maps.Keys(object)) {
		read, ok := known[name]
		if !ok {
			nearest, _ := fault.Nearest(name, slices.Sorted(maps.Keys(known)))
			return fault.At(fault.Invalidf("unknown field %q; the nearest known one is %q", problem.Excerpt(name), nearest), name)
		}
		if object[name].Kind() == 'n' {
			continue
		}
		if err := read(bytes.TrimSpace(object[name])); err != nil {
			return fault.At(err, name)
		}
	}
	return nil
}

func plain[T any](into *T, shape string) reader {
	return func(data []byte) error {
		if json.Unmarshal(data, into) != nil {
			return fault.Invalidf("expected %s", shape)
		}
		return nil
	}
}

func text(into *string) reader { return plain(into, "a string") }

func choice[T ~string](into *T, allowed ...T) reader {
	return func(data []byte) error {
		if json.Unmarshal(data, into) == nil && slices.Contains(allowed, *into) {
			return nil
		}
		names := make([]string, len(allowed))
		for i, name := range allowed {
			names[i] = string(name)
		}
		return fault.Invalidf("%s is not allowed here; use %s", problem.Excerpt(string(data)), phrase.Or(names))
	}
}

// list reads an array, or one item as a list of one. An empty array gives an empty list, which is not the same as none.
func list[T any](into *[]T, item func(*T) reader) reader {
	return func(data []byte) error {
		var items []jsontext.Value
		if json.Unmarshal(data, &items) != nil {
			items = []jsontext.Value{data}
		}
		*into = make([]T, len(items))
		for i := range items {
			if err := item(&(*into)[i])(items[i]); err != nil {
				return fault.At(err, i)
			}
		}
		return nil
	}
}
