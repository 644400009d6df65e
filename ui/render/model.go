package render

import (
	"cmp"
	"strings"

	"parley/engine"
	"parley/engine/billing"
	"parley/engine/phrase"
	"parley/engine/tools"
	"parley/repl"
)

// WhoReads names the reader, and the model that chats where that is another.
func WhoReads(roles engine.Roles) string {
	switch {
	case roles.Reads != "":
		return roles.Reads
	case roles.Chats != "":
		return "built-in reader · chat " + roles.Chats
	}
	return "built-in reader"
}

func modelStatus(status engine.ModelStatus) Doc {
	var doc Doc
	doc.Line(Text("Reads: "), Strong(cmp.Or(status.Reads, "the built-in reader")))
	doc.Line(Text("Chats: "), Strong(cmp.Or(status.Chats, "no model; replies come from your own preferences")))
	if status.Server != "" {
		doc.Line(Text("Server: " + status.Server))
	}
	switch spent := status.Spending; {
	case status.Withheld && spent.Cap.IsZero():
		doc.Para(Text("The host has a model, and has given you no allowance to spend on it."))
	case status.Withheld:
		doc.Para(Text("Your allowance for the host's model is used up, until the month turns or the host raises it."))
	case status.Chats == "" && !spent.Capped():
		doc.Para(Text("Nothing leaves this machine. To use a model, start with "), Code("OPENAI_API_KEY"), Text(" set, or "),
			Code("OPENAI_BASE_URL"), Text(" and "), Code("PARLEY_MODEL"), Text(" for a server of your own."))
	}
	if status.Chats != "" || status.Spending.Month.Calls > 0 {
		doc.spending(status.Spending)
	}
	if prices := status.Prices; status.Chats != "" {
		doc.Line(Quiet("Counted at " + prices.Input.Words() + " a million tokens read, " + prices.Output.Words() +
			" a million written and " + prices.Search.Words() + " a search."))
	}
	return doc
}

func (d *Doc) spending(statement billing.Statement) {
	month, cost := statement.Month, statement.Month.Dollars.Words()
	if statement.Capped() {
		cost += " of " + statement.Cap.Words()
	}
	d.Para(Text("This month: "), Strong(cost), Textf(" for %s, with %s tokens read and %s written.",
		phrase.Count(month.Calls, "call"), phrase.Number(int(month.InputTokens)), phrase.Number(int(month.OutputTokens))))
	if month.Calls > 0 && !month.TokensAvailable {
		d.Line(Text("! The server gave no count for some calls, whose cost is reckoned from their length."))
	}
}

func toolList(list repl.ToolsShown) Doc {
	var doc Doc
	served := false
	for _, tool := range list.Tools {
		served = served || tool.Server != ""
		doc.Bullet(Code(tool.Name), Quiet(" ("+cmp.Or(tool.Server, "built in")+") "), Text(firstLine(tool.Description)))
	}
	doc.Para(Text("Every call is checked against your constraints before it runs."))
	if list.Unused {
		doc.Line(Text("No model is connected, so nothing calls them."))
	}
	if !served && !list.Remote {
		doc.Line(Text("Add an MCP server's tools under "), Code("[mcp.NAME]"), Text(" in config.toml."))
	}
	return doc
}

func toolUse(use tools.Use) Doc {
	var doc Doc
	call := Line{Code(firstLine(use.Call.Name)), Quiet(" " + firstLine(strings.Join(strings.Fields(use.Call.Arguments), " ")))}
	lead := map[tools.Outcome]string{
		tools.Ran: "✓ Ran ", tools.Failed: "! Failed: ", tools.Blocked: "⊘ Blocked ",
		tools.Declined: "✗ Not run, on your word: ", tools.Refused: "! Not run: ",
	}
	doc.Line(append(Line{Text(lead[use.Outcome])}, call...)...)
	switch {
	case use.Outcome == tools.Blocked:
		doc.Line(Text("  " + use.Text))
	case use.Outcome != tools.Declined && use.Text != "":
		doc.Line(Text("  "), Quiet(firstLine(use.Text)))
	}
	return doc
}

// firstLine is as much of a text as belongs in a transcript.
func firstLine(text string) string {
	const longest = 240
	line, _, more := strings.Cut(strings.TrimSpace(text), "\n")
	if runes := []rune(line); more || len(runes) > longest {
		return string(runes[:min(len(runes), longest)]) + " …"
	}
	return line
}
