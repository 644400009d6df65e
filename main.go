// Parley learns what you want, and finds what a group can agree on.
package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"runtime/debug"

	"parley/engine"
	"parley/engine/env"
	"parley/store"
	"parley/ui/cli"
)

// version is set by the linker in a release archive.
var version string

func main() {
	os.Exit(cli.Run(context.Background(), os.Args[1:], cli.Parts{
		Version: buildVersion(),
		Stdin:   os.Stdin,
		Stdout:  os.Stdout,
		Stderr:  os.Stderr,
		Open:    open,
	}))
}

func open(ctx context.Context, path string, config engine.Config) (*engine.Engine, cli.Database, error) {
	system := env.System()
	db, err := store.Open(ctx, path, system)
	if err != nil {
		return nil, nil, err
	}
	started, err := engine.New(ctx, db.Stores(), system, config)
	if err != nil {
		return nil, nil, errors.Join(err, db.Close())
	}
	return started, db, nil
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return cmp.Or(version, "unreleased")
}
