// Package config reads the host's settings: the TOML file, overridden by the environment. Flags override both.
package config

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/adrg/xdg"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"parley/engine"
	"parley/engine/fault"
)

// Config is the settings of one run.
type Config struct {
	DB string `toml:"db"`
	// Theme is used until a user chooses their own.
	Theme           string  `toml:"theme"`
	UndoWindowHours float64 `toml:"undo_window_hours"`
	Models

	// Folder holds config.toml and the files that extend the vocabularies.
	Folder string `toml:"-"`
}

// mostUndoHours keeps the window within what a time.Duration can hold.
const mostUndoHours = 1_000_000

// Load reads the settings. A missing file is no error.
func Load() (Config, error) {
	config := Config{
		DB:              filepath.Join(xdg.DataHome, "parley", "parley.db"),
		UndoWindowHours: 24,
		Models:          defaultModels(),
		Folder:          filepath.Join(xdg.ConfigHome, "parley"),
	}
	if err := config.readFile(filepath.Join(config.Folder, "config.toml")); err != nil {
		return config, err
	}
	if path := os.Getenv("PARLEY_DB"); path != "" {
		config.DB = path
	}
	var err error
	if hours := os.Getenv("PREFERENCE_HARD_UNDO_WINDOW_HOURS"); hours != "" {
		config.UndoWindowHours, err = strconv.ParseFloat(hours, 64)
	}
	if inRange := config.UndoWindowHours > 0 && config.UndoWindowHours <= mostUndoHours; err != nil || !inRange {
		return config, fault.Invalidf("PREFERENCE_HARD_UNDO_WINDOW_HOURS (undo_window_hours) must be a number of hours above 0, such as 24")
	}
	config.readEnvironment()
	return config, config.check()
}

func (c *Config) readFile(path string) error {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return fault.Invalidf("the settings can't be read: %w", err)
	}
	defer file.Close()
	err = toml.NewDecoder(transform.NewReader(file, unicode.BOMOverride(transform.Nop))).DisallowUnknownFields().Decode(c)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		key := unknown.Errors[0].Key()
		return fault.Invalidf("%s, line %d: there is no setting called %q", path, line, key[len(key)-1])
	}
	if malformed, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := malformed.Position()
		return fault.Invalidf("%s, line %d: %w", path, line, err)
	}
	return fault.At(err, path)
}

// Engine returns the part of the settings that the engine takes.
func (c Config) Engine() engine.Config {
	return engine.Config{
		UndoWindow: time.Duration(c.UndoWindowHours * float64(time.Hour)),
		Extensions: os.DirFS(c.Folder),
		Model:      c.engine(),
	}
}
