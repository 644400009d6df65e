// Package hostfiles is the capability to read and write this machine's files, with errors that say what to do.
package hostfiles

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"parley/engine/fault"
)

// Files implements repl.Files. It takes each name as Resolve does.
type Files struct{}

// Open opens a file for reading.
func (Files) Open(name string) (io.ReadCloser, error) {
	path := Resolve(name)
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		folder, _ := os.Getwd() // only for the message
		return nil, fault.New(fault.NotFound, "there is no file %s; give its full path, or one from %s", name, folder)
	case err == nil && info.IsDir():
		return nil, fault.Invalidf("%s is a folder; name a file in it", name)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fault.Invalidf("%s can't be read: %w", name, cause(err))
	}
	return file, nil
}

// Write fills a new file beside the old and then renames it, so that a failure leaves the old one whole.
func (Files) Write(name string, fill func(io.Writer) error) error {
	path := Resolve(name)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	file, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+"-*")
	if err != nil {
		return fault.Invalidf("%s can't be written: %w", name, cause(err))
	}
	defer os.Remove(file.Name())
	// A new file stays private, since it may hold someone's limits; one that exists keeps its mode.
	if old, err := os.Stat(path); err == nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	buffered := bufio.NewWriter(file)
	if err := errors.Join(fill(buffered), buffered.Flush(), file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Rename(file.Name(), path); err != nil {
		return fault.Invalidf("%s can't be written: %w", name, cause(err))
	}
	return nil
}

// Exists reports whether anything has that name.
func (Files) Exists(name string) bool {
	_, err := os.Lstat(Resolve(name))
	return err == nil
}

// Complete returns the paths that start with prefix, hidden ones only when it asks for them.
func (Files) Complete(prefix string) []string {
	folder, start := filepath.Split(prefix)
	entries, _ := os.ReadDir(Resolve(folder + ".")) // a folder that can't be read offers nothing
	var paths []string
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasPrefix(name, start) || start == "" && strings.HasPrefix(name, ".") {
			continue
		}
		if entry.IsDir() {
			name += "/"
		}
		paths = append(paths, folder+name)
	}
	return paths
}

// Resolve returns the path for a name as it would be typed or dragged into a terminal: quotes around it and a backslash
// before a space are dropped, and ~ is the home folder.
func Resolve(name string) string {
	name = strings.ReplaceAll(strings.Trim(name, `"'`), `\ `, " ")
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(name, "~/") {
		return filepath.Join(home, name[2:])
	}
	return name
}

// cause drops the operation and the path, which the message has already.
func cause(err error) error {
	if inner := errors.Unwrap(err); inner != nil {
		return inner
	}
	return err
}
