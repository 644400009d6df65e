// Package playbook knows the scenarios that a message can be about and the methodologies for going about them. It picks
// and ranks them, leaning the way that a user's preferences do.
package playbook

import (
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"parley/engine/fault"
	"parley/engine/keyword"
	"parley/engine/tomlfile"
)

// File is the name of the file in the config folder that extends the catalog.
const File = "playbooks.toml"

//go:embed playbooks.toml
var embedded []byte

// Entry is what scenarios and methodologies have in common.
type Entry struct {
	ID   string `toml:"id"`
	Name string `toml:"name"`
	// Field ties methodologies to the scenarios that they serve, such as "trading".
	Field    string            `toml:"field"`
	Keywords []keyword.Keyword `toml:"keywords"`
}

// Scenario is a named intent, with advice on handling it.
type Scenario struct {
	Entry
	Playbook string `toml:"playbook"`
}

// Methodology is a way of working.
type Methodology struct {
	Entry
	Guidance string `toml:"guidance"`
}

// Catalog is every scenario and methodology.
type Catalog struct {
	Scenarios     []Scenario    `toml:"scenario"`
	Methodologies []Methodology `toml:"methodology"`
}

// Library is the playbooks of one run.
type Library struct {
	// Edition changes whenever the embedded playbooks or the user's file do.
	Edition string
	// Catalog parses on first use. It returns the embedded catalog with the user's file laid over it, in which an entry
	// with a known id takes that one's place. With an error in that file it returns the embedded catalog alone.
	Catalog func() (Catalog, error)
}

// Open reads the user's file, if the folder has one. The folder may be nil.
func Open(extensions fs.FS) *Library {
	var own []byte
	var unreadable error
	if extensions != nil {
		own, unreadable = fs.ReadFile(extensions, File)
		if errors.Is(unreadable, fs.ErrNotExist) {
			unreadable = nil
		}
	}
	digest := sha256.Sum256(slices.Concat(embedded, own))
	return &Library{Edition: hex.EncodeToString(digest[:6]), Catalog: sync.OnceValues(func() (Catalog, error) {
		var builtin Catalog
		if err := builtin.read(embedded); err != nil {
			return builtin, err
		}
		extended := Catalog{slices.Clone(builtin.Scenarios), slices.Clone(builtin.Methodologies)}
		if err := cmp.Or(unreadable, extended.read(own)); err != nil {
			return builtin, fault.Invalidf("%s in the config folder can't be used: %w", File, err)
		}
		return extended, nil
	})}
}

func (c *Catalog) read(file []byte) error {
	var more Catalog
	if err := tomlfile.Decode(file, &more); err != nil {
		return err
	}
	return cmp.Or(overlay(&c.Scenarios, more.Scenarios, "scenario"), overlay(&c.Methodologies, more.Methodologies, "methodology"))
}

func (e Entry) entry() Entry { return e }

type listed interface{ entry() Entry }

func overlay[T listed](known *[]T, more []T, noun string) error {
	for i, item := range more {
		added := item.entry()
		if added.ID == "" || added.Name == "" || len(added.Keywords) == 0 {
			return fmt.Errorf("%s %d needs an id, a name and keywords", noun, i+1)
		}
		if at := slices.IndexFunc(*known, func(other T) bool { return other.entry().ID == added.ID }); at >= 0 {
			(*known)[at] = item
		} else {
			*known = append(*known, item)
		}
	}
	return nil
}

// IDs returns the id of each scenario or methodology.
func IDs[T listed](items []T) []string {
	ids := make([]string, len(items))
	for i, item := range items {
		ids[i] = item.entry().ID
	}
	return ids
}
