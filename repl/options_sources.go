package repl

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"strings"

	"parley/engine/billing"
	"parley/engine/decide"
	"parley/engine/fault"
	"parley/engine/options"
	"parley/engine/problem"
	"parley/engine/read/table"
	"parley/engine/session"
)

func (r *REPL) loadOptions(ctx context.Context, name string) error {
	if name == "" {
		return fault.Invalidf("name the file: /options load FILE")
	}
	files, err := r.hostFiles()
	if err != nil {
		return err
	}
	file, err := files.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	r.frontend.Send(Progress{Text: "reading " + name})
	// One byte past the limit is enough for the reader to refuse it.
	if r.deciding.source, err = io.ReadAll(io.LimitReader(file, table.MaxBytes+1)); err != nil {
		return fault.Invalidf("%s can't be read: %w", name, err)
	}
	return r.readTable(ctx, table.Hints{})
}

func (r *REPL) rereadOptions(ctx context.Context, words string) error {
	if r.deciding.source == nil {
		return fault.New(fault.Conflict, "no table has been loaded or pasted in this run; /options load FILE first")
	}
	hints, err := table.ParseHints(words)
	if err != nil {
		return err
	}
	return r.readTable(ctx, hints)
}

func (r *REPL) readTable(ctx context.Context, hints table.Hints) error {
	if hints.Zone == "" {
		hints.Zone = r.zone()
	}
	read, err := table.Read(bytes.NewReader(r.deciding.source), hints)
	if err != nil {
		if strings.Contains(err.Error(), "read it as") {
			err = fault.Invalidf("%w, with /options read-as", err)
		}
		return err
	}
	return r.changeOptions(ctx, true, func(*problem.Table) (OptionsChanged, error) {
		loaded := OptionsChanged{Table: read.Table, Loaded: true}
		for _, warning := range read.Warnings {
			loaded.Notes = append(loaded.Notes, warning.Message)
		}
		return loaded, nil
	})
}

func (r *REPL) pasteOptions(ctx context.Context, text string) error {
	if text == "" {
		r.deciding.pasting = []string{}
		r.say(ctx, "Paste the table or list and send it. If it arrives a line at a time, end it with a line that holds only a dot.")
		return nil
	}
	r.deciding.source = []byte(text)
	return making(func(r *REPL, current *problem.Table, text string) (options.Result, error) {
		return options.Paste(current, text, r.zone())
	})(r, ctx, text)
}

// collectPaste takes an input while a table is awaited, and reports whether it was part of the table. A command ends the
// table too, and is then run as usual.
func (r *REPL) collectPaste(ctx context.Context, text string) (taken bool, err error) {
	line := strings.TrimSpace(text)
	taken = !IsCommand(line)
	if taken && line != "." {
		r.deciding.pasting = append(r.deciding.pasting, text)
		if !strings.Contains(line, "\n") {
			return true, nil
		}
	}
	whole := strings.Join(r.deciding.pasting, "\n")
	r.deciding.pasting, r.line = nil, "/options paste"
	if whole == "" {
		return taken, nil
	}
	return taken, r.pasteOptions(ctx, whole)
}

// EndInput tells the REPL that no more input will come, which ends a table that is arriving a line at a time.
func (r *REPL) EndInput(ctx context.Context) error {
	if r.deciding.pasting == nil {
		return nil
	}
	return r.Handle(ctx, Input{Text: "."})
}

func (r *REPL) searchOptions(ctx context.Context, query string) error {
	r.frontend.Send(Progress{Text: "searching the web"})
	var spent billing.Usage
	err := r.changeOptions(ctx, false, func(current *problem.Table) (OptionsChanged, error) {
		pool := &decide.Pool{Table: current, Open: true}
		search, err := decide.Options{Search: decide.SearchSettings{QueryHint: query}}.SearchFor("", current)
		if err == nil {
			var searched decide.Found
			searched, err = r.engine.Decisions.SearchWeb(ctx, r.actor, pool, search)
			spent = spent.Plus(searched.Usage)
		}
		found := OptionsChanged{Table: pool.Table, Columns: pool.Table.Attributes[len(current.Attributes):]}
		for option := len(current.Options); option < len(pool.Table.Options); option++ {
			found.Touched = append(found.Touched, option)
		}
		for _, diagnostic := range pool.Diagnostics {
			found.Notes = append(found.Notes, diagnostic.Message)
		}
		return found, err
	})
	if seat := r.Seat(); seat.Session != "" {
		// A search that was stopped, or whose options were refused, has been paid for all the same.
		err = cmp.Or(err, r.engine.Sessions.Bill(context.WithoutCancel(ctx), seat.pass(), session.ForSearch, spent))
	}
	return err
}
