// Package tomlfile reads the TOML files that people write by hand. An unknown key is an error, and each error names its line.
package tomlfile

import (
	"bytes"
	"errors"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"parley/engine/fault"
)

// Decode reads a file into the struct that into points to.
func Decode(file []byte, into any) error {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	if err != nil {
		return err
	}
	err = toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(into)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		first := unknown.Errors[0]
		line, _ := first.Position()
		return fault.Invalidf("line %d: there is no setting called %q", line, strings.Join(first.Key(), "."))
	}
	if malformed, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := malformed.Position()
		return fault.Invalidf("line %d: %s", line, reason(malformed, runeAt(text, line, column)))
	}
	return err
}

// mismatch finds, in the library's words, the Go type that a value did not fit.
var mismatch = regexp.MustCompile(`(?:cannot decode TOML|cannot store).* of type (\S+)`)

// reason words a fault for someone who knows neither Go nor the code point of a curly quote.
func reason(err *toml.DecodeError, at rune) string {
	if found := mismatch.FindStringSubmatch(err.Error()); found != nil {
		return "this setting takes " + valueFor(found[1])
	}
	switch {
	case at == '\r':
		return "it ends in a lone carriage return; save the file with LF or CRLF line ends"
	case at == '\u00a0':
		return "it has a no-break space, as text from a web page may; type a plain space there"
	case strings.ContainsRune("“”‘’", at):
		return `it has a curly quote; type a straight one (") there`
	}
	return strings.TrimPrefix(err.Error(), "toml: ")
}

func valueFor(goType string) string {
	switch {
	case goType == "string":
		return "text in quotes"
	case goType == "float64":
		return "a number, with no quotes"
	case goType == "int":
		return "a whole number, with no quotes"
	case strings.HasPrefix(goType, "[]"):
		return "a list in square brackets"
	}
	return "a table of settings"
}

// runeAt takes a position as the library gives it: from 1, and the column in bytes.
func runeAt(text []byte, line, column int) rune {
	lines := bytes.Split(text, []byte("\n"))
	if line < 1 || line > len(lines) || column < 1 || column > len(lines[line-1]) {
		return utf8.RuneError
	}
	found, _ := utf8.DecodeRune(bytes.TrimSuffix(lines[line-1][column-1:], []byte("\r")))
	return found
}
