// Package config reads the host's settings: the TOML file, overridden by the environment. Flags override both.
package config

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/adrg/xdg"

	"parley/engine"
	"parley/engine/fault"
	"parley/engine/phrase"
	"parley/engine/prefs"
	"parley/engine/tomlfile"
	"parley/themes"
	"parley/ui/hostfiles"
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
		Theme:           themes.Auto,
		UndoWindowHours: prefs.DefaultUndoWindow.Hours(),
		Models:          defaultModels(),
		Folder:          filepath.Join(xdg.ConfigHome, "parley"),
	}
	if err := config.readFile(filepath.Join(config.Folder, "config.toml")); err != nil {
		return config, err
	}
	config.readEnvironment()
	return config, config.check()
}

func (c *Config) readFile(path string) error {
	file, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return fault.Invalidf("the settings can't be read: %w", err)
	}
	defaultDB := c.DB
	if err := tomlfile.Decode(file, c); err != nil {
		return fault.At(err, path)
	}
	c.Theme = strings.ToLower(cmp.Or(c.Theme, themes.Auto))
	// Were the path taken from the working folder, a guard that runs in another would find no rules and allow everything.
	c.DB = hostfiles.Resolve(cmp.Or(c.DB, defaultDB))
	if !filepath.IsAbs(c.DB) {
		c.DB = filepath.Join(c.Folder, c.DB)
	}
	return nil
}

func (c *Config) readEnvironment() {
	c.DB = cmp.Or(hostfiles.Resolve(os.Getenv("PARLEY_DB")), c.DB)
	if hours := os.Getenv("PREFERENCE_HARD_UNDO_WINDOW_HOURS"); hours != "" {
		c.UndoWindowHours, _ = strconv.ParseFloat(hours, 64) // what is no number gives 0, which check refuses
	}
	c.Override(Selection{
		APIKey: os.Getenv("OPENAI_API_KEY"), BaseURL: os.Getenv("OPENAI_BASE_URL"),
		Model: os.Getenv("PARLEY_MODEL"), Reader: os.Getenv("PARLEY_READER"),
	})
}

func (c Config) check() error {
	if inRange := c.UndoWindowHours > 0 && c.UndoWindowHours <= mostUndoHours; !inRange {
		return fault.Invalidf("PREFERENCE_HARD_UNDO_WINDOW_HOURS (undo_window_hours) must be a number of hours above 0, such as 24")
	}
	if !slices.Contains(themes.Names(), c.Theme) {
		return fault.Invalidf("the theme in config.toml must be %s, not %q", phrase.Or(themes.Names()), c.Theme)
	}
	return c.Models.check()
}

// Engine returns the part of the settings that the engine takes.
func (c Config) Engine() engine.Config {
	return engine.Config{
		UndoWindow: time.Duration(c.UndoWindowHours * float64(time.Hour)),
		Extensions: os.DirFS(c.Folder),
		Model:      c.engine(),
	}
}
