package cli

import (
	"cmp"
	"context"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"golang.org/x/term"

	"parley/engine"
	"parley/engine/access"
	"parley/engine/fault"
	"parley/engine/secret"
	"parley/repl"
	"parley/themes"
	"parley/ui/config"
	"parley/ui/hostfiles"
	"parley/ui/line"
	"parley/ui/render"
	"parley/ui/tui"
)

// Parts is what main builds for the command line.
type Parts struct {
	Version        string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Open starts an engine on the database at path.
	Open func(ctx context.Context, path string, config engine.Config) (*engine.Engine, Database, error)
}

// Database is the file under an engine.
type Database interface {
	Backup(ctx context.Context, path string) error
	Close() error
}

// app is one run of the command line, with what its commands share.
type app struct {
	parts Parts
	flags struct {
		db, user  string
		json, yes bool
		model     config.Selection
	}
	opened  []Database
	started []*engine.Engine
	// log is set only while serving.
	log *slog.Logger
}

// config returns the settings with the flags applied.
func (a *app) config() (config.Config, error) {
	settings, err := config.Load()
	if a.flags.db != "" {
		settings.DB = hostfiles.Resolve(a.flags.db)
	}
	settings.Override(a.flags.model)
	return settings, cmp.Or(err, settings.Engine().Model.Check())
}

// engine starts the engine on the user's database, which stays open until the run ends.
func (a *app) engine(ctx context.Context) (*engine.Engine, error) {
	if strings.TrimSpace(a.flags.user) == "" {
		return nil, fault.Invalidf("--user needs a name")
	}
	if strings.HasPrefix(a.flags.user, access.SSHPrefix) {
		return nil, fault.Invalidf("names that start with %q are for SSH users; give --user another", access.SSHPrefix)
	}
	settings, err := a.config()
	if err != nil {
		return nil, err
	}
	chosen := settings.Engine()
	chosen.Log = a.log
	started, database, err := a.parts.Open(ctx, settings.DB, chosen)
	if err == nil {
		a.opened, a.started = append(a.opened, database), append(a.started, started)
	}
	return started, err
}

func (a *app) close() {
	for _, started := range a.started {
		started.Close()
	}
	for _, database := range a.opened {
		_ = database.Close() // every write has been committed
	}
}

func (a *app) actor() access.Actor { return access.User(a.flags.user) }

// open opens a FILE argument; "-" is stdin.
func (a *app) open(name string) (io.ReadCloser, error) {
	if name == "-" {
		return io.NopCloser(a.parts.Stdin), nil
	}
	return hostfiles.Files{}.Open(name)
}

// print writes data as JSON under --json, and otherwise what layout makes.
func (a *app) print(data any, layout func() render.Doc) error {
	if a.flags.json {
		return render.JSON(a.parts.Stdout, data)
	}
	_, err := io.WriteString(a.parts.Stdout, layout().Plain())
	return err
}

// note writes a line that is not data.
func (a *app) note(line string) {
	_, _ = io.WriteString(a.parts.Stderr, render.CleanLine(secret.Redact(line))+"\n") // there is nowhere left to report to
}

func (a *app) lineFrontend() *line.Frontend {
	return &line.Frontend{Out: a.parts.Stdout, Err: a.parts.Stderr, Yes: a.flags.yes}
}

// replConfig seats the host's own user at an engine.
func (a *app) replConfig(started *engine.Engine) repl.Config {
	return repl.Config{
		Engine: started, Actor: a.actor(), Files: hostfiles.Files{}, Exporter: render.Export,
		Scribe: render.Scribe, Themes: themes.Names(), Sandbox: a.sandbox,
	}
}

// interactive reports whether someone sits at a terminal that can show the app.
func (a *app) interactive() bool {
	return isTerminal(a.parts.Stdin) && isTerminal(a.parts.Stdout) && os.Getenv("TERM") != "dumb"
}

func (a *app) runApp(ctx context.Context) error {
	started, err := a.engine(ctx)
	if err != nil {
		return err
	}
	config := a.replConfig(started)
	if a.interactive() {
		return a.runTUI(ctx, config)
	}
	return line.Run(ctx, config, a.lineFrontend(), a.parts.Stdin)
}

func (a *app) runTUI(ctx context.Context, config repl.Config, opening ...string) error {
	settings, err := a.config()
	if err != nil {
		return err
	}
	// Bubble Tea restores the terminal on an interrupt or a termination by itself, but not on a hang-up.
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGHUP)
	defer stop()
	return tui.Run(ctx, tui.Config{REPL: config, Theme: settings.Theme, Opening: opening})
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
