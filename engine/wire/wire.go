// Package wire reads the JSON that callers send. It is strict, because a misspelt field that is ignored can publish a
// budget, and each error says where the fault is and what to do.
package wire

import (
	"bytes"
	"errors"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"parley/engine/fault"
	"parley/engine/phrase"
)

// MaxBytes bounds a document.
const MaxBytes = 256 << 20

// Decode reads one JSON document into the value that into points to. An unknown or repeated member is an error.
// A fault in the document is Invalid and has its path; an error of the reader is returned as it is.
func Decode(r io.Reader, into any) error {
	source := &boundedReader{r: transform.NewReader(r, unicode.BOMOverride(transform.Nop))}
	err := json.UnmarshalRead(source, into, json.RejectUnknownMembers(true))
	switch {
	case err == nil:
		return nil
	case source.err != nil:
		return source.err
	case source.count == 0:
		return fault.Invalidf("the input is empty; a JSON object was expected")
	}
	return translate(err, source)
}

// Unmarshal is Decode for a document that is in memory.
func Unmarshal(document []byte, into any) error { return Decode(bytes.NewReader(document), into) }

// boundedReader stops at MaxBytes, and remembers where lines start so that a fault of syntax can name its line.
type boundedReader struct {
	r     io.Reader
	count int64
	// lines counts the line breaks before the newest read, whose bytes are in latest.
	lines  int
	latest []byte
	err    error
}

func (b *boundedReader) Read(into []byte) (int, error) {
	n, err := b.r.Read(into)
	if n > 0 {
		b.lines += bytes.Count(b.latest, []byte("\n"))
		b.latest = append(b.latest[:0], into[:n]...)
	}
	if b.count += int64(n); b.count > MaxBytes {
		n, err = 0, fault.Invalidf("the document is larger than %d MiB", MaxBytes>>20)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		b.err = err
	}
	return n, err
}

// line returns the line of an offset at which the decoder stopped, which is in the newest read or just before it.
func (b *boundedReader) line(offset int64) int {
	within := min(max(int(offset-b.count)+len(b.latest), 0), len(b.latest))
	return 1 + b.lines + bytes.Count(b.latest[:within], []byte("\n"))
}

// List decodes an array for an UnmarshalJSONFrom method, and stops at the first item past the most that it may hold.
func List[S ~[]T, T any](decoder *jsontext.Decoder, into *S, most int, plural string) error {
	if decoder.PeekKind() != '[' {
		// Null is no list, and anything else gets the decoder's own error.
		*into = nil
		return json.UnmarshalDecode(decoder, new([]T))
	}
	if _, err := decoder.ReadToken(); err != nil {
		return err
	}
	items := S{}
	for decoder.PeekKind() != ']' {
		if len(items) == most && decoder.PeekKind() != 0 {
			return tooMany{fault.Invalidf("there may be at most %s %s", phrase.Number(most), plural)}
		}
		items = append(items, *new(T))
		if err := json.UnmarshalDecode(decoder, &items[len(items)-1]); err != nil {
			return err
		}
	}
	*into = items
	_, err := decoder.ReadToken()
	return err
}

// tooMany is a fault of a whole list, found at one of its items.
type tooMany struct{ error }

func (t tooMany) Unwrap() error { return t.error }
