package act

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"parley/engine/guard/shell"
	"parley/engine/guard/terms"
)

var (
	sqlStart = regexp.MustCompile(`(?is)^\s*(--[^\n]*\n\s*|/\*.*?\*/\s*)*(select\s.*\bfrom\b|select\s+\d|insert\s+into|update\s.+\sset\s|` +
		`delete\s+from|(drop|alter|create)\s+(table|database|schema|index|view|user|role|unique|or|materialized)\b|truncate\s|` +
		`with\s.+\sas\s*\(|begin\b|explain\s|(show|describe)\s+\w+\s*;?\s*$|grant\s|merge\s+into)`)
	// sqlText is what a statement says without doing: its strings and comments.
	sqlText = regexp.MustCompile(`(?s)'(?:[^']|'')*'|--[^\n]*|/\*.*?\*/`)
	sqlVerb = regexp.MustCompile(`(?i)\b(insert\s+into|merge\s+into|update\s+\S+\s+(?:\S+\s+){0,2}set|` +
		`delete\s+from|drop|truncate\s+\w+|alter|create|grant)\b`)
	// sqlNoFilter is a WHERE clause that every row passes.
	sqlNoFilter = regexp.MustCompile(`(?i)\bwhere\s+(1\s*=\s*1|true|1)\s*$`)
)

// sqlFields reads the statements among a call's arguments, which say what it does better than the tool's name.
func (r reader) sqlFields(call *Act) (acts []*Act) {
	if call.Look && !call.Words["queri"] && !call.Has(terms.Item, "database") {
		return nil
	}
	isSQL := func(f field) bool {
		return slices.Contains(f.words, "sql") ||
			sqlStart.MatchString(f.value) && (f.is("sql") || call.Has(terms.Item, "database") || call.Vague && !f.is("prose"))
	}
	all := call.fields
	if !slices.ContainsFunc(all, isSQL) {
		return nil
	}
	call.fields = slices.DeleteFunc(slices.Clone(all), isSQL)
	call.readValues()
	for _, f := range all {
		if isSQL(f) {
			acts = append(acts, r.statements(f.value, call)...)
		}
	}
	return acts
}

// mongoCall is a method of the Mongo shell that removes something.
var mongoCall = regexp.MustCompile(`\.(drop|dropDatabase|deleteMany|deleteOne|remove)\(`)

func (a *Act) readMongo(script string) {
	if call := mongoCall.FindStringSubmatch(script); call != nil {
		a.readSQLVerb(map[bool]string{true: "drop", false: "delete"}[strings.HasPrefix(call[1], "drop")])
		a.Vague = false
	}
}

// sqlArguments reads the statements that a database's client is given.
func (r reader) sqlArguments(command shell.Command, client *Act) (acts []*Act) {
	if strings.HasPrefix(command.Args[0], "mongo") {
		client.readMongo(strings.Join(command.Args, " "))
	}
	if !slices.Contains([]string{"psql", "mysql", "mariadb", "sqlite3", "duckdb", "sqlcmd", "clickhouse-client", "bq"}, command.Args[0]) {
		return nil
	}
	context := r.blank()
	context.Certainty = client.Certainty
	var scripts []string
	for _, arg := range slices.Concat(command.Args, command.Env, []string{command.Input}) {
		if _, value, joined := strings.Cut(arg, "="); joined && strings.HasPrefix(arg, "--") {
			arg = value
		}
		if sqlStart.MatchString(arg) {
			scripts = append(scripts, arg)
		} else {
			context.hear(terms.Stems(arg))
		}
	}
	for _, script := range scripts {
		acts = append(acts, r.statements(script, context)...)
	}
	if scripts == nil {
		client.do(terms.Maybe, "drop", "truncate", "write")
		client.involve(terms.Maybe, terms.Item, "table")
	} else {
		// The statements speak for the client.
		client.Look, client.Vague, client.Things = true, false, terms.Set{}
	}
	return acts
}

func (r reader) statements(script string, context *Act) (acts []*Act) {
	for statement := range strings.SplitSeq(sqlText.ReplaceAllString(script, " ? "), ";") {
		if strings.TrimSpace(statement) == "" {
			continue
		}
		a := r.blank()
		a.Certainty, a.Names = context.Certainty, slices.Clone(context.Names)
		a.Things, a.Words = maps.Clone(context.Things), maps.Clone(context.Words)
		a.involve(terms.Yes, terms.Item, "database")
		a.hear(terms.Stems(sqlNoFilter.ReplaceAllString(statement, "")))
		if context.Does("migrate") {
			a.do(terms.Yes, "migrate")
		}
		for _, verb := range sqlVerb.FindAllString(statement, -1) {
			a.readSQLVerb(strings.ToLower(strings.Fields(verb)[0]))
		}
		if a.Look = len(a.Actions) == 0; a.Look {
			a.do(terms.Yes, "read")
			a.involve(terms.Yes, terms.Item, "table")
		}
		a.leaveOpen()
		acts = append(acts, a)
	}
	return acts
}

func (a *Act) readSQLVerb(verb string) {
	a.do(terms.Yes, "write")
	switch verb {
	case "delete", "truncate":
		a.do(terms.Yes, verb)
		a.involve(terms.Yes, terms.Item, "row")
		a.involve(terms.Yes, terms.Item, "table")
	case "drop":
		a.do(terms.Yes, verb)
		if !a.Words["index"] && !a.Words["view"] && !a.Words["column"] && !a.Words["constraint"] {
			a.involve(terms.Yes, terms.Item, "table")
			a.involve(terms.Yes, terms.Item, "row")
		}
	case "create", "grant":
		a.do(terms.Yes, verb)
	case "alter":
		a.do(terms.Yes, "alter_table")
		a.involve(terms.Yes, terms.Item, "table")
		a.involve(terms.Yes, terms.Item, "schema")
	default:
		a.involve(terms.Yes, terms.Item, "row")
		a.involve(terms.Yes, terms.Item, "table")
	}
}
