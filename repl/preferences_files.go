package repl

import (
	"context"
	"io"
	"path/filepath"
	"strings"

	"parley/engine/fault"
)

func (r *REPL) importRows(ctx context.Context, name string) error {
	files, err := r.hostFiles()
	if err != nil {
		return err
	}
	if name == "" {
		return fault.Invalidf("name the file, as in /preferences import preferences.json")
	}
	file, err := files.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	imported, err := r.engine.Prefs.Import(ctx, r.actor, file)
	if err == nil {
		r.send(ctx, PreferencesImported{Imported: imported})
	}
	return err
}

func (r *REPL) exportRows(ctx context.Context, args string) error {
	name, markdown := args, isMarkdown(args)
	if option, format, rest := cutOption(args); option == "format" {
		if format != "json" && format != "markdown" && format != "md" {
			return fault.Invalidf("--format must be json or markdown, not %q", format)
		}
		name, markdown = rest, format != "json"
	}
	if name == "" {
		block, err := r.engine.Prefs.Markdown(ctx, r.actor, "")
		if err == nil {
			r.send(ctx, PreferencesExported{Text: block})
		}
		return err
	}
	files, err := r.hostFiles()
	if err != nil {
		return err
	}
	export := r.exportJSON
	if markdown {
		export = r.exportMarkdown
	}
	if err := export(ctx, files, name); err != nil {
		return err
	}
	r.send(ctx, PreferencesExported{File: name})
	return nil
}

func isMarkdown(name string) bool {
	ending := strings.ToLower(filepath.Ext(strings.Trim(name, `"'`)))
	return ending == ".md" || ending == ".markdown"
}

func (r *REPL) exportJSON(ctx context.Context, files Files, name string) error {
	if files.Exists(name) {
		agreed, err := r.frontend.Confirm(ctx, "Replace "+name+"?")
		if err != nil {
			return err
		}
		if !agreed {
			return fault.New(fault.Conflict, "%s is there already and was left as it is; name another file", name)
		}
	}
	archive, err := r.engine.Prefs.Export(ctx, r.actor)
	if err != nil {
		return err
	}
	return files.Write(name, archive.Encode)
}

// exportMarkdown needs no confirmation, since it keeps all of the file but its own block.
func (r *REPL) exportMarkdown(ctx context.Context, files Files, name string) error {
	var old []byte
	if files.Exists(name) {
		file, err := files.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		if old, err = io.ReadAll(file); err != nil {
			return err
		}
	}
	merged, err := r.engine.Prefs.Markdown(ctx, r.actor, string(old))
	if err != nil {
		return err
	}
	return files.Write(name, func(out io.Writer) error {
		_, err := io.WriteString(out, merged)
		return err
	})
}
