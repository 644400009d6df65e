package wire

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"parley/engine/fault"
	"parley/engine/problem"
)

// Adviser is a struct that has something better to say about an unknown member than the nearest known name.
type Adviser interface {
	// AdviseOn returns the message for the member, or "" for the usual one.
	AdviseOn(member string) string
}

// longestPath bounds the steps of a path in a message.
const longestPath = 80

func translate(err error, source *boundedReader) error {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return syntaxFault(syntax, source.line(syntax.ByteOffset))
	}
	semantic, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return fault.At(err)
	}
	path := pathOf(semantic.JSONPointer)
	if _, whole := errors.AsType[tooMany](err); whole && len(path) > 0 {
		if _, item := path[len(path)-1].(int); item {
			path = path[:len(path)-1]
		}
	}
	if known, ok := errors.AsType[*fault.Error](err); ok {
		return fault.At(known, path...)
	}
	if errors.Is(err, json.ErrUnknownName) {
		return fault.At(unknownMember(problem.Excerpt(semantic.JSONPointer.LastToken()), semantic.GoType), path...)
	}
	found := Describe(semantic.JSONKind)
	if len(semantic.JSONValue) > 0 {
		found = problem.Excerpt(string(semantic.JSONValue))
	}
	return fault.At(fault.Invalidf("expected %s, not %s", expected(semantic.GoType), found), path...)
}

func syntaxFault(syntax *jsontext.SyntacticError, line int) error {
	path := pathOf(syntax.JSONPointer)
	switch {
	case errors.Is(syntax, jsontext.ErrDuplicateName):
		return fault.At(fault.Invalidf("%q is given twice; keep one", problem.Excerpt(syntax.JSONPointer.LastToken())), path...)
	case errors.Is(syntax, io.ErrUnexpectedEOF):
		return fault.At(fault.Invalidf("the JSON ends too soon, on line %d; is a bracket or a quote missing?", line), path...)
	case len(path) == longestPath:
		return fault.Invalidf("the JSON is nested too deeply on line %d", line)
	}
	return fault.At(fault.Invalidf("line %d is not valid JSON: %w", line, syntax.Err), path...)
}

func pathOf(pointer jsontext.Pointer) fault.Path {
	var path fault.Path
	for token := range pointer.Tokens() {
		if len(path) == longestPath {
			break
		}
		if index, err := strconv.Atoi(token); err == nil && strconv.Itoa(index) == token {
			path = append(path, index)
		} else {
			path = append(path, problem.Excerpt(token))
		}
	}
	return path
}

func unknownMember(name string, holder reflect.Type) error {
	if adviser, ok := reflect.TypeAssert[Adviser](reflect.New(holder)); ok && adviser.AdviseOn(name) != "" {
		return fault.Invalidf("%s", adviser.AdviseOn(name))
	}
	known := members(holder)
	nearest, near := fault.Nearest(name, known)
	switch {
	case len(known) == 0:
		return fault.Invalidf("unknown field %q; this object takes none", name)
	case near:
		return fault.Invalidf("unknown field %q; did you mean %q?", name, nearest)
	}
	return fault.Invalidf("unknown field %q; the nearest is %q, of %s", name, nearest, strings.Join(known, ", "))
}

// members lists the JSON names of a struct's fields, with those of the structs that it embeds.
func members(holder reflect.Type) []string {
	var names []string
	for _, field := range reflect.VisibleFields(holder) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name != "" && name != "-" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Describe names a kind of JSON value for a message.
func Describe(kind jsontext.Kind) string {
	switch kind {
	case '{':
		return "an object"
	case '[':
		return "a list"
	case '"':
		return "text"
	case '0':
		return "a number"
	case 't', 'f', 'n':
		return kind.String()
	default:
		return "this value"
	}
}

func expected(goType reflect.Type) string {
	if goType == nil {
		return "another value"
	}
	if goType.PkgPath() == "time" && goType.Name() == "Time" {
		return "a time with its offset, such as 2027-03-09T14:00:00-05:00"
	}
	switch goType.Kind() {
	case reflect.Pointer:
		return expected(goType.Elem())
	case reflect.String:
		return "text in quotes"
	case reflect.Bool:
		return "true or false"
	case reflect.Int, reflect.Int32, reflect.Int64:
		return "a whole number"
	case reflect.Float64:
		return "a number"
	case reflect.Slice, reflect.Array:
		return "a list"
	case reflect.Struct, reflect.Map:
		return "an object"
	default:
		return fmt.Sprintf("a value of the kind %s", goType.Kind())
	}
}
