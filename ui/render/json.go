package render

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf8"
)

// JSON writes a value on one line. Characters that a terminal would act on are escaped, which JSON leaves optional for
// some of them; the data is the same.
func JSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(escapingWriter{out})
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// escapingWriter relies on the encoder writing a whole value at a time, so that no character is split.
type escapingWriter struct{ out io.Writer }

func (w escapingWriter) Write(encoded []byte) (int, error) {
	for rest := encoded; ; {
		at := bytes.IndexFunc(rest, func(r rune) bool { return r >= 0x7f && unsafe(r) })
		if at < 0 {
			_, err := w.out.Write(rest)
			return len(encoded), err
		}
		r, size := utf8.DecodeRune(rest[at:])
		if _, err := fmt.Fprintf(w.out, `%s\u%04x`, rest[:at], r); err != nil {
			return 0, err
		}
		rest = rest[at+size:]
	}
}
