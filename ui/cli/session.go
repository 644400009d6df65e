package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"parley/engine"
	"parley/engine/session"
	"parley/repl"
	"parley/ui/line"
	"parley/ui/render"
)

// sessionVerb is a subcommand that runs a slash command.
type sessionVerb struct {
	use, slash, short, example string
	// outside is true for one that needs no session of the user's to start from.
	outside bool
}

func sessionVerbs() []sessionVerb {
	return []sessionVerb{
		{"new [TOPIC] [with NAMES] [; SETTING]...", "/session new", "Start a session from your draft, or from a JSON request",
			"parley session new 'Friday dinner with Ana and Bo; by thursday 5pm'\n" +
				"  parley session new 'Car deal with Seller; Dana signs off for me'\n  parley session new --request session.json --json", true},
		{"invite [NAMES | observer NAMES | me]", "/session invite", "Add someone, or replace a lost code", "parley session invite Cy", false},
		{"join CODE", "/session join", "Accept an invitation", "parley --user ana session join psc_...", true},
		{"decline [CODE] [REASON]", "/session decline", "Leave a session for good", "parley session decline --yes away that week", true},
		{"list", "/session list", "List your sessions", "parley session list --json", true},
		{"open [NAME]", "/session open", "Choose the session that later commands use", "parley session open dinner", true},
		{"status", "/session status", "Show who is in and who is awaited", "parley session status --json", false},
		{"docs", "/session docs", "Show how the session works, and who sees what", "parley session docs", false},
		{"options [load | add | grid | list | ...]", "/options", "List or add options",
			"parley session options add 'Lotus: thai, $28'\n  parley session options load cars.csv", false},
		{"fact OPTION COLUMN VALUE", "/fact", "Set one fact about an option", "parley session fact Lotus parking yes", false},
		{"side [NAME] [TEXT]", "/side", "Add to your side, or show what was read", "parley session side 'at most $30, closer is better'", false},
		{"submit [TEXT]", "/session submit", "Submit your side, which a sealed session needs",
			"parley session submit --yes 'at most $400'", false},
		{"rule [TEXT]", "/rule", "Declare a limit that binds everyone", "parley session rule must be step-free", false},
		{"pick [TEXT]", "/pick", "Declare how to pick among the kept options", "parley session pick most balanced", false},
		{"result", "/decide", "Show the result as you may see it", "parley session result --json", false},
		{"why [OPTION]", "/why", "Show the proof of one option's verdict", "parley session why Lotus", false},
		{"questions", "/questions", "List what is worth asking", "parley session questions", false},
		{"as NAME", "/as", "Preview the result as a participant gets it", "parley session as Ana", false},
		{"decide", "/session decide", "Go ahead without the missing sides, after the deadline", "parley session decide", false},
		{"signoff [approve | reject] [ID] [: NOTE]", "/signoff", "Show or answer requests for sign-off",
			"parley session signoff approve 3fa1c2", false},
		{"record", "/record", "Show the audit record", "parley session record --json", false},
		{"export FILE", "/export", "Write the result as .md, .csv or .json", "parley session export dinner.md", false},
		{"next [TOPIC] [; by DEADLINE]", "/session next", "Start the next round", "parley session next 'Week 2; by friday'", false},
	}
}

func (a *app) sessionCommand() *cobra.Command {
	var name, requestFile string
	root := &cobra.Command{
		Use:   "session",
		Short: "Decide with others, who keep their limits to themselves",
		Long: `Decide with others. Each side joins with its own code and sends its own limits,
and is shown only what the session's permissions allow.

A subcommand works on the session that the user last made, joined or opened,
unless --session names another. Each does what its slash command does in the app.`,
		Example: `  parley --user mia session new 'Friday dinner with Ana and Bo'
  parley --user mia session options add 'Lotus: thai, $28; Forno: pizza, $22'
  parley --user ana session join psc_...
  parley --user ana session side 'at most $25'
  parley --user ana session result`,
		Args: noSuchSubcommand,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	root.PersistentFlags().StringVar(&name, "session", "", "the session to work on, by its `NAME` or id")
	for _, verb := range sessionVerbs() {
		cmd := &cobra.Command{Use: verb.use, Short: verb.short, Example: "  " + verb.example}
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			started, err := a.engine(cmd.Context())
			if err != nil {
				return err
			}
			if requestFile != "" {
				return a.createSession(cmd.Context(), started, requestFile)
			}
			pass, err := started.Sessions.Find(cmd.Context(), a.actor(), name)
			if err != nil && (!verb.outside || name != "") {
				return err
			}
			return a.relaySession(cmd.Context(), started, pass.SessionID, verb.slash+" "+strings.Join(args, " "))
		}
		if cmd.Name() == "new" {
			cmd.Flags().StringVar(&requestFile, "request", "", "make the session from the JSON in `FILE`, as POST /v1/sessions does")
		}
		root.AddCommand(cmd)
	}
	return root
}

func (a *app) createSession(ctx context.Context, started *engine.Engine, file string) error {
	var request session.Request
	if err := a.decode(file, &request); err != nil {
		return err
	}
	created, err := started.Sessions.Create(ctx, a.actor(), &request)
	if err != nil {
		return err
	}
	return a.print(created, func() render.Doc {
		return render.Event(repl.SessionStarted{Created: created, Options: len(request.Candidates)})
	})
}

// relaySession runs a slash command in a session, so that the shell and the app can't come to differ.
func (a *app) relaySession(ctx context.Context, started *engine.Engine, sessionID, command string) error {
	frontend, config := &gatherer{Frontend: a.lineFrontend()}, a.replConfig(started)
	config.Frontend, config.Scribe, config.Session = frontend, nil, sessionID
	r, err := repl.New(ctx, config)
	if err != nil {
		return err
	}
	failure := r.Handle(ctx, repl.Input{Text: command})
	data := sessionData(frontend.events)
	// A command with no data of its own gives the session as it left it.
	if id := r.Seat().Session; data == nil && failure == nil && id != "" && a.flags.json {
		view, err := started.Sessions.View(ctx, session.Pass{SessionID: id, Actor: a.actor()})
		if err != nil {
			return err
		}
		data = view.Report()
	}
	if data != nil || !a.flags.json {
		err = a.print(data, func() render.Doc { return sessionShellDoc(frontend.events) })
	}
	if failure != nil {
		return line.ErrReported
	}
	return err
}

func sessionData(events []repl.Event) any {
	for _, event := range events {
		if event, ok := event.(repl.SessionEvent); ok {
			return event.Data()
		}
	}
	return nil
}

// sessionShellDoc writes the commands that the events suggest for the shell. The line in an invitation stays as it is.
func sessionShellDoc(events []repl.Event) render.Doc {
	doc := shellDoc(events)
	for _, block := range doc.Blocks {
		for _, spans := range block.Lines {
			for i, span := range spans {
				for _, verb := range sessionVerbs() {
					rest, found := strings.CutPrefix(span.Text+" ", verb.slash+" ")
					if name, _, _ := strings.Cut(verb.use, " "); found && span.Style == render.CodeStyle && len(spans) > 1 {
						spans[i].Text = strings.TrimSpace("parley session " + name + " " + rest)
					}
				}
			}
		}
	}
	return doc
}
