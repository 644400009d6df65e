package act

import (
	"bytes"
	_ "embed"
	"errors"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"parley/engine/fault"
	"parley/engine/guard/terms"
	"parley/engine/phrase"
	"parley/engine/read/text"
	"parley/engine/read/vocab"
)

const (
	mostDepth  = 32
	mostFields = 5000
)

//go:embed arguments.txt
var argumentWords string

var lexicon = sync.OnceValue(func() *vocab.Lexicon { return vocab.Parse(argumentWords) })

var camelHump = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// spaced writes an identifier as words: placeOrder and place_order are both "place order".
func spaced(identifier string) string {
	return strings.NewReplacer("_", " ", ".", " ", "/", " ").Replace(camelHump.ReplaceAllString(identifier, "$1 $2"))
}

// key is the name of an argument, inside the names of the objects around it.
type key struct {
	parent  *key
	words   []string
	stems   []string
	classes map[string]bool
}

func (k *key) child(name string) *key {
	tokens := text.Tokenize(spaced(name))
	child := &key{parent: k, words: text.Words(tokens), stems: terms.Stems(spaced(name)), classes: map[string]bool{}}
	for _, match := range lexicon().All(tokens) {
		for _, class := range match.Classes {
			child.classes[class] = true
		}
	}
	return child
}

// is reports whether the name itself has a word of any of the classes.
func (k *key) is(classes ...string) bool {
	return k != nil && slices.ContainsFunc(classes, func(class string) bool { return k.classes[class] })
}

// under is as is, but also for the object around the argument: from.symbol is a source.
func (k *key) under(classes ...string) bool {
	return k.is(classes...) || k != nil && k.parent.is(classes...)
}

// field is one string, number or boolean among a call's arguments.
type field struct {
	*key
	value string
	// item numbers the object in a list that holds the field, from 1. It is 0 outside any list of objects.
	item int
	// listed says that the value is an element of a list.
	listed bool
}

// set reports whether the field holds anything: false, 0 and "none" do not.
func (f field) set() bool {
	return !slices.Contains([]string{"", "false", "0", "0.0", "none", "no", "off"}, strings.ToLower(f.value))
}

// flattener lists the fields of a JSON value at any depth, also of JSON inside its strings.
type flattener struct {
	fields []field
	// parents holds, for each item, the item that it is inside.
	parents []int
}

func flatten(input []byte) (*flattener, error) {
	f := &flattener{parents: []int{0}}
	if len(bytes.TrimSpace(input)) == 0 {
		return f, nil
	}
	err := f.document(input, field{key: &key{}}, 0)
	if err != nil && !fault.Is(err, fault.Invalid) {
		err = fault.Invalidf("the arguments are not valid JSON: %w", err)
	}
	return f, err
}

func (f *flattener) document(input []byte, at field, depth int) error {
	decoder := jsontext.NewDecoder(bytes.NewReader(input))
	if err := f.value(decoder, at, depth); err != nil {
		return err
	}
	if _, err := decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return errors.New("there is text after the value")
	}
	return nil
}

func (f *flattener) value(decoder *jsontext.Decoder, at field, depth int) error {
	if depth > mostDepth || len(f.fields)+len(f.parents) > mostFields {
		return fault.Invalidf("the arguments have more than %s values or %d levels", phrase.Number(mostFields), mostDepth)
	}
	token, err := decoder.ReadToken()
	if err != nil {
		return err
	}
	switch token.Kind() {
	case '{':
		return f.object(decoder, at, depth)
	case '[':
		for at.listed = true; decoder.PeekKind() != ']'; {
			if err := f.value(decoder, at, depth+1); err != nil {
				return err
			}
		}
		_, err = decoder.ReadToken()
	case 'n':
	default:
		at.value = strings.TrimSpace(token.String())
		if nested := jsontext.Value(at.value); !at.is("prose") && (nested.Kind() == '{' || nested.Kind() == '[') && nested.IsValid() {
			return f.document(nested, at, depth+1)
		}
		f.fields = append(f.fields, at)
	}
	return err
}

func (f *flattener) object(decoder *jsontext.Decoder, at field, depth int) error {
	if at.listed {
		f.parents = append(f.parents, at.item)
		at.item = len(f.parents) - 1
	}
	for decoder.PeekKind() != '}' {
		name, err := decoder.ReadToken()
		if err != nil {
			return err
		}
		if err := f.value(decoder, field{key: at.child(name.String()), item: at.item}, depth+1); err != nil {
			return err
		}
	}
	_, err := decoder.ReadToken()
	return err
}

// groups splits the fields by the listed objects that stand alone, such as the orders of a batch. Each group has one
// object's fields, and after them those that are outside every such object.
func (f *flattener) groups(standsAlone func(field) bool) [][]field {
	own := map[int][]field{}
	for _, field := range f.fields {
		if field.item > 0 && standsAlone(field) {
			own[field.item] = nil
		}
	}
	var shared []field
	for _, field := range f.fields {
		item := field.item
		for _, alone := own[item]; item > 0 && !alone; _, alone = own[item] {
			item = f.parents[item]
		}
		if item == 0 {
			shared = append(shared, field)
		} else {
			own[item] = append(own[item], field)
		}
	}
	var groups [][]field
	for _, item := range slices.Sorted(maps.Keys(own)) {
		groups = append(groups, slices.Concat(own[item], shared))
	}
	if len(groups) == 0 || slices.ContainsFunc(shared, standsAlone) {
		groups = append(groups, shared)
	}
	return groups
}
