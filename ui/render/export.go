package render

import (
	"cmp"
	"encoding/csv"
	"io"
	"strings"
	"time"

	"parley/engine/explain"
	"parley/engine/problem"
	"parley/repl"
)

// Export is the repl.Exporter: it writes a decision as Markdown, as CSV, or as the JSON of its data.
func Export(out io.Writer, format repl.Format, board repl.Board, data any) error {
	switch format {
	case repl.JSON:
		return JSON(out, data)
	case repl.CSV:
		return exportCSV(out, board.View)
	case repl.Markdown:
	}
	_, err := io.WriteString(out, report(board).ToMarkdown())
	return err
}

func report(board repl.Board) Doc {
	view := board.View
	var doc Doc
	doc.Heading(cmp.Or(board.Title, "Decision"))
	doc.Append(Standing(board))
	doc.Append(findings(view, Layout{Width: 100}))
	if board.Session != nil {
		doc.Heading("Who took part")
		doc.Append(participants(board.Session.Overview))
		doc.Append(signOffReport(board.Session))
	}
	doc.Heading("What each side said")
	doc.Append(echoes(view.Echoes(), Layout{}))
	if len(board.Rules) > 0 {
		doc.Heading("House rules")
		for _, rule := range board.Rules {
			doc.Bullet(Text(rule))
		}
	}
	doc.Heading("Every option")
	rows := make([][]string, 0, view.Len())
	for _, option := range view.Ranked() {
		rows = append(rows, []string{view.Name(option), view.Verdict(option).String(), view.Reason(option)})
	}
	doc.Table([]string{"option", "verdict", "reason"}, rows)
	return doc
}

func exportCSV(out io.Writer, view *explain.View) error {
	writer := csv.NewWriter(out)
	columns := view.AllColumns()
	header := []string{"name", "verdict", "reason"}
	for _, column := range columns {
		header = append(header, spreadsheetText(column.Title))
	}
	// The byte order mark is what makes a spreadsheet read the file as UTF-8.
	if _, err := io.WriteString(out, "\uFEFF"); err != nil {
		return err
	}
	_ = writer.Write(header) // a failure is kept until Flush
	for _, option := range view.Ranked() {
		row := []string{spreadsheetText(view.Name(option)), view.Verdict(option).Word(), spreadsheetText(view.Reason(option))}
		for _, column := range columns {
			row = append(row, spreadsheetFact(view, option, column))
		}
		_ = writer.Write(row)
	}
	writer.Flush()
	return writer.Error()
}

func spreadsheetFact(view *explain.View, option int, column explain.Column) string {
	cell := view.Fact(option, column)
	switch value := cell.Value.(type) {
	case problem.Number:
		if kind := column.Attribute.Type; column.Attribute.Unit == "" && (kind == problem.TypeInteger || kind == problem.TypeDecimal) {
			return value.String()
		}
	case problem.Instant:
		if value.DateOnly {
			return value.Time.Format(time.DateOnly)
		}
	}
	if cell.State == problem.Unknown {
		return ""
	}
	return spreadsheetText(view.Cell(option, column))
}

// spreadsheetText keeps a cell that starts like a formula from being run as one.
func spreadsheetText(text string) string {
	text = CleanLine(text)
	if trimmed := strings.TrimSpace(text); trimmed != "" && strings.ContainsRune("=+-@＝＋－＠", []rune(trimmed)[0]) {
		return "'" + text
	}
	return text
}
