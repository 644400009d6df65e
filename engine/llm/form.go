package llm

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// Form is the shape of a JSON answer. Its schema is strict: every field is required, and no other is allowed.
type Form struct {
	Name   string
	Schema json.RawMessage
	// shape leaves out the lists of words, so that the caller can refuse one item and keep the rest.
	shape *jsonschema.Resolved
}

// Choice lists the values of a named string type.
type Choice struct {
	of    reflect.Type
	words []any
}

// OneOf returns the Choice among the words.
func OneOf[Word ~string](words ...Word) Choice {
	choice := Choice{of: reflect.TypeFor[Word]()}
	for _, word := range words {
		choice.words = append(choice.words, string(word))
	}
	return choice
}

// FormOf derives a form from a struct, whose fields are described by their jsonschema tags. It panics on a type that
// JSON can't hold.
func FormOf[T any](name string, choices ...Choice) Form {
	listed := map[reflect.Type]*jsonschema.Schema{}
	for _, choice := range choices {
		listed[choice.of] = &jsonschema.Schema{Type: "string", Enum: choice.words}
	}
	sent := must(jsonschema.For[T](&jsonschema.ForOptions{TypeSchemas: listed}))
	return Form{Name: name, Schema: must(json.Marshal(sent)), shape: must(must(jsonschema.For[T](nil)).Resolve(nil))}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Check returns the JSON object in a text if it has the form's shape. A compatible server need not enforce a schema,
// and its model may think aloud first, or put a fence around the answer.
func (f Form) Check(text string) (json.RawMessage, error) {
	if _, afterThought, thought := strings.Cut(text, "</think>"); thought && !json.Valid([]byte(text)) {
		text = afterThought
	}
	object := json.RawMessage(text[max(0, strings.Index(text, "{")):])
	var value any
	decoder := json.NewDecoder(strings.NewReader(string(object)))
	if err := decoder.Decode(&value); err != nil {
		return nil, fmt.Errorf("it is not JSON: %w", err)
	}
	return object[:decoder.InputOffset()], f.shape.Validate(value)
}
