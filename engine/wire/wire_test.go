package wire_test

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"parley/engine/fault"
	"parley/engine/spec"
	"parley/engine/wire"
)

type base struct {
	Name string `json:"name"`
}

type document struct {
	base
	Count int                 `json:"count"`
	Items spec.List[document] `json:"items"`
}

func TestAFaultNamesItsPlaceAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   "the input is empty",
		`{"namr": "x"}`:                      `namr: unknown field "namr"; did you mean "name"?`,
		`{"Name": "x"}`:                      `Name: unknown field "Name"; did you mean "name"?`,
		`{"items": [{}, {"zzzzzzzzt": 1}]}`:  `items[1].zzzzzzzzt: unknown field "zzzzzzzzt"; the nearest is "count", of name, count, items`,
		`{"count": "3"}`:                     `count: expected a whole number, not text`,
		`{"count": 1.5}`:                     `count: expected a whole number, not 1.5`,
		`{"items": {}}`:                      `items: expected a list, not an object`,
		`[]`:                                 `expected an object, not a list`,
		`{"name": "a", "name": "b"}`:         `name: "name" is given twice`,
		"{\n\"name\": \"a\",\n}":             `line 2 is not valid JSON`,
		"{\n\"items\": [\n":                  `items: the JSON ends too soon`,
		"{\"name\": \"caf\xe9\"}":            `name: line 1 is not valid JSON: invalid UTF-8`,
		`{} {}`:                              `line 1 is not valid JSON`,
		strings.Repeat(`{"items": [`, 20000): `the JSON is nested too deeply`,
		"{" + strings.Repeat("\n", 99999) + "oops}": `line 100000 is not valid JSON`,
	} {
		if err := wire.Unmarshal([]byte(text), new(document)); !fault.Is(err, fault.Invalid) || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40q\n got %.200v\nwant %s", text, err, want)
		}
	}
}

func TestAFileWithAByteOrderMarkIsRead(t *testing.T) {
	const text = `{"name": "Zoë"}`
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	for _, saved := range []string{"\ufeff" + text, wide} {
		var got document
		if err := wire.Decode(strings.NewReader(saved), &got); err != nil || got.Name != "Zoë" {
			t.Errorf("%q gave %q, %v", saved, got.Name, err)
		}
	}
}

func TestAnErrorOfTheReaderIsNotBlamedOnTheDocument(t *testing.T) {
	broken := errors.New("the disk is gone")
	if err := wire.Decode(io.MultiReader(strings.NewReader(`{"name"`), iotest.ErrReader(broken)), new(document)); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
}
