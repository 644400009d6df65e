package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"parley/engine"
	"parley/engine/access"
	"parley/engine/fault"
	"parley/engine/guard"
	"parley/engine/phrase"
	"parley/engine/read/mine"
	"parley/ui/line"
	"parley/ui/render"
)

// longestMinedLine is the size of the longest line that parley mine reads, in bytes.
const longestMinedLine = 4 << 20

func (a *app) mineCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "mine FILE",
		Short: "Show the preferences in some messages, and store nothing",
		Long: `Show the durable preferences in some messages, and store nothing.

Each line of FILE is one message: a JSON object {"id", "text"}, or plain text.
A message without an id gets its line number. A FILE of - is stdin.
With --json, each message gives one line {"id", "preferences"}.`,
		Example: `  echo "I never trade meme coins. Also, reply concisely" | parley mine -
  parley mine messages.jsonl --json`,
		Args: oneFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			reader, err := a.miner(cmd.Context())
			if err != nil {
				return err
			}
			file, err := a.open(args[0])
			if err != nil {
				return err
			}
			defer file.Close()
			return a.mineLines(cmd.Context(), reader, file)
		},
	}
}

// miner opens the database only for a model, whose cost is counted there.
func (a *app) miner(ctx context.Context) (mine.Reader, error) {
	settings, err := a.config()
	if chosen := settings.Engine(); err != nil || !chosen.Model.Reads() {
		return mine.Miner{Vocabulary: guard.NewVocabulary(chosen.Extensions)}, err
	}
	started, err := a.engine(ctx)
	if err != nil {
		return nil, err
	}
	return modelMiner{started.Models, a.actor()}, nil
}

type modelMiner struct {
	models *engine.Models
	actor  access.Actor
}

func (m modelMiner) Mine(ctx context.Context, message string) ([]mine.Found, error) {
	return m.models.Mine(ctx, m.actor, message)
}

// minedLine is what one message gave. Its id is echoed as it came, be it a string or a number.
type minedLine struct {
	ID          json.RawMessage `json:"id"`
	Preferences []mine.Found    `json:"preferences"`
}

// mineLines answers each line as it arrives. A bad line is named and the rest still run.
func (a *app) mineLines(ctx context.Context, reader mine.Reader, file io.Reader) error {
	lines := line.NewScanner(file, longestMinedLine)
	var failed error
	number, messages, preferences := 0, 0, 0
	for lines.Scan() && ctx.Err() == nil {
		number++
		written := strings.TrimSpace(lines.Text())
		if written == "" {
			continue
		}
		id, message, err := parseMessage(written, number)
		if err != nil {
			failed = exitError(1)
			a.note("parley: line " + strconv.Itoa(number) + ": " + err.Error())
			continue
		}
		found, err := reader.Mine(ctx, message)
		if err != nil {
			return err
		}
		messages, preferences = messages+1, preferences+len(found)
		mined := minedLine{ID: id, Preferences: append([]mine.Found{}, found...)}
		if err := a.print(mined, mined.layout); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fault.Invalidf("line %d is over %d MB; put each message on a line of its own", number+1, longestMinedLine>>20)
	}
	if err := errors.Join(lines.Err(), ctx.Err()); err != nil {
		return err
	}
	if !a.flags.json {
		a.note(phrase.Count(preferences, "preference") + " in " + phrase.Count(messages, "message") + ". Nothing was stored.")
	}
	return failed
}

// parseMessage reads a line as JSON if it looks like a piece of JSON, and otherwise as the message itself.
func parseMessage(line string, number int) (id json.RawMessage, message string, err error) {
	const shape = `write each message as {"id": "a", "text": "…"} on one line`
	id = json.RawMessage(strconv.Quote(strconv.Itoa(number)))
	if strings.ContainsRune(line, 0) {
		return nil, "", fault.Invalidf("this is not UTF-8 text; save the file as UTF-8")
	}
	if !looksLikeJSON(line) {
		return id, line, nil
	}
	var row struct {
		ID   json.RawMessage `json:"id"`
		Text *string         `json:"text"`
	}
	err = json.Unmarshal([]byte(line), &row)
	if _, broken := errors.AsType[*json.SyntaxError](err); broken {
		return nil, "", fault.Invalidf("the JSON is broken (%v); %s", err, shape)
	}
	if err != nil || row.Text == nil {
		return nil, "", fault.Invalidf(`there is no "text" string; %s`, shape)
	}
	if row.ID != nil {
		id = row.ID
	}
	return id, *row.Text, nil
}

// looksLikeJSON is also true of the inner lines of an indented document, which would be misread as plain text.
func looksLikeJSON(line string) bool {
	rest := strings.TrimLeft(line, "[], ")
	return rest == "" || rest[0] == '{' || rest[0] == '}' || rest[0] == '"' && strings.Contains(rest, `":`)
}

func (m minedLine) layout() render.Doc {
	var doc render.Doc
	for _, found := range m.Preferences {
		effect := "proposed"
		if found.AutoActivate {
			effect = "active at once"
		}
		doc.Line(render.Textf("%s: ", strings.Trim(string(m.ID), `"`)), render.Strong(found.Statement),
			render.Quiet("  ("+strings.ReplaceAll(string(found.Kind)+", "+string(found.Dimension), "_", " ")+", "+effect+")"))
	}
	return doc
}
