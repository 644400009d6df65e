package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"parley/engine/access"
	"parley/engine/decide"
	"parley/engine/fault"
	"parley/engine/read/table"
	"parley/engine/spec"
	"parley/engine/wire"
)

// requestFlags are the parts of a request that can be given without JSON.
type requestFlags struct {
	options, context            string
	sides, picks, rules, readAs []string
	types                       []string
}

func (f *requestFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.options, "options", "", "a `TABLE` of options: CSV, TSV, XLSX or Markdown")
	flags.StringArrayVar(&f.sides, "side", nil, "what one side says, as `'NAME: TEXT'`; repeat it for each")
	flags.StringArrayVar(&f.rules, "rule", nil, "a limit that binds everyone, in `WORDS`")
	flags.StringArrayVar(&f.picks, "pick", nil, "how to pick among the kept options, in `WORDS` such as cheapest")
	flags.StringVar(&f.context, "context", "", "what is being decided, in `WORDS`")
	flags.StringArrayVar(&f.types, "type", nil, "correct the type of a column of the table, as `COLUMN=TYPE`")
	flags.StringArrayVar(&f.readAs, "read-as", nil, "how to read the table, in `WORDS` such as 'day-first, sheet Flats'")
}

// requestFile is a request with the fields that only a server can act on.
type requestFile struct {
	decide.Request
	Approvals []spec.Literal `json:"approvals"`
	Webhook   *spec.Literal  `json:"webhook"`
}

// request puts together the request in the FILE argument, if there is one, and what the flags add to it.
func (a *app) request(cmd *cobra.Command, args []string, flags requestFlags) (*decide.Request, error) {
	var file requestFile
	switch {
	case len(args) == 0 && flags.options == "":
		return nil, fault.Invalidf("give a JSON request as FILE (- for stdin), or a table with --options; see %s --help", cmd.CommandPath())
	case flags.options == "" && len(flags.types)+len(flags.readAs) > 0:
		return nil, fault.Invalidf("--type and --read-as are about the table of --options; in a request, declare its attributes")
	case len(args) == 0:
	case args[0] == "-" && flags.options == "-":
		return nil, fault.Invalidf("stdin can hold the request or the table, not both")
	case slices.Contains([]string{".csv", ".tsv", ".xlsx", ".md"}, strings.ToLower(filepath.Ext(args[0]))):
		return nil, fault.Invalidf("FILE is a JSON request; give a table as --options %s", args[0])
	default:
		if err := a.decode(args[0], &file); err != nil {
			return nil, err
		}
	}
	if len(file.Approvals) > 0 || file.Webhook != nil {
		fmt.Fprintln(a.parts.Stderr, "parley: approvals and webhook take effect only over HTTP (parley serve); nobody is asked to sign this off")
	}
	request := &file.Request
	for _, side := range flags.sides {
		name, words, _ := strings.Cut(side, ":")
		name, words = strings.TrimSpace(name), strings.TrimSpace(words)
		if name == "" || words == "" || len(strings.Fields(name)) > longestName {
			return nil, fault.Invalidf("--side takes a name, a colon and what they say, as in --side 'Ana: at most $40'")
		}
		request.Say(name, words)
	}
	if flags.context != "" {
		request.Context = flags.context
	}
	request.Typed.Rules, request.Typed.Picks = flags.rules, flags.picks
	return request, a.readOptions(request, flags)
}

// longestName is the most words that a side's name may have; more is a sentence whose colon is in a time of day.
const longestName = 4

func (a *app) decode(name string, into any) error {
	file, err := a.open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	return wire.Decode(file, into)
}

func (a *app) readOptions(request *decide.Request, flags requestFlags) error {
	if flags.options == "" {
		return nil
	}
	words := slices.Clone(flags.readAs)
	for _, typed := range flags.types {
		column, kind, ok := strings.Cut(typed, "=")
		if !ok {
			return fault.Invalidf("--type takes a column, an equals sign and a type, as in --type zip=text")
		}
		words = append(words, column+" as "+kind)
	}
	hints, err := table.ParseHints(strings.Join(words, ", "))
	if err != nil {
		return err
	}
	if hints.Declared, err = spec.CheckAttributes(request.Attributes); err != nil {
		return fault.At(err, "attributes")
	}
	file, err := a.open(flags.options)
	if err != nil {
		return err
	}
	defer file.Close()
	read, err := table.Read(file, hints)
	request.Typed.Table, request.Typed.Warnings = read.Table, read.Warnings
	return err
}

// viewerNamed returns the side with that name, or else the role.
func viewerNamed(request *decide.Request, name string) *access.Viewer {
	if index, ok := request.Party(name); ok {
		return new(access.Side(request.Parties[index].ID))
	}
	if role := access.Role(strings.ToLower(name)); role == access.Initiator || role == access.Host || role == access.Observer {
		return &access.Viewer{Role: role}
	}
	return new(access.Side(name))
}
