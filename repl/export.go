package repl

import (
	"context"
	"io"
	"path"
	"strings"

	"parley/engine/fault"
)

// Format is a kind of file that a decision can be exported as, named by its ending.
type Format string

// The formats.
const (
	Markdown Format = ".md"
	CSV      Format = ".csv"
	JSON     Format = ".json"
)

// Exporter writes a decision to a file. data is the decision for programs, and is set only for JSON.
type Exporter func(out io.Writer, format Format, board Board, data any) error

func (r *REPL) export(ctx context.Context, name string) error {
	format := Format(strings.ToLower(path.Ext(strings.Trim(name, `"'`))))
	if format != Markdown && format != CSV && format != JSON {
		return fault.Invalidf("name a file that ends in .md, .csv or .json, as in /export result.md")
	}
	files, err := r.hostFiles()
	if err != nil {
		return err
	}
	board, err := r.withOptions(ctx)
	if err != nil {
		return err
	}
	if files.Exists(name) {
		if yes, err := r.frontend.Confirm(ctx, name+" exists. Replace it?"); err != nil || !yes {
			return err
		}
	}
	var data any
	if format == JSON {
		if data, err = r.desk().data(ctx); err != nil {
			return err
		}
	}
	if err := files.Write(name, func(out io.Writer) error { return r.exporter(out, format, board, data) }); err != nil {
		return err
	}
	wrote := "✓ Wrote " + name + "."
	if board.Own != "" {
		wrote += " It shows your limits, so it is not for the other sides."
	}
	r.say(ctx, wrote)
	return nil
}
