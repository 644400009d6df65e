package render_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"parley/themes"
	"parley/ui/render"
)

func paint(doc render.Doc, width int) string {
	painter := render.NewPainter(themes.Get(themes.None, themes.UnknownBackground))
	var lines []string
	for _, piece := range doc.Pieces() {
		lines = append(lines, painter.Paint(piece.Block, width)...)
	}
	return strings.Join(lines, "\n")
}

func TestMarkupInSomeonesTextIsShownAsTyped(t *testing.T) {
	bits := []string{
		"*", "**", "_", "`", "\\", "[a](b)", "<name>", "&amp;", "&#27;", "|", "#", "1. ", "- ", "~~", " ", "x", "é", "日本", "www.a.org", ":", "$",
	}
	styles := []func(string) render.Span{render.Text, render.Strong, render.Quiet, render.Code}
	rapid.Check(t, func(t *rapid.T) {
		line := render.Line{render.Text("a")}
		for range rapid.IntRange(1, 4).Draw(t, "spans") {
			text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(bits), 0, 4).Draw(t, "text"), "")
			line = append(line, rapid.SampledFrom(styles).Draw(t, "style")(text))
		}
		want := strings.TrimSpace(line.Plain())
		var paragraph, table render.Doc
		paragraph.Para(line...)
		table.Table([]string{"h", "i"}, [][]string{{want, "end"}})
		if got := ansi.Strip(paint(paragraph, 500)); got != want {
			t.Fatalf("paragraph: got %q, want %q", got, want)
		}
		if got := ansi.Strip(paint(table, 500)); !strings.Contains(got, want+" │ end") {
			t.Fatalf("table: got %q, want %q in it", got, want)
		}
	})
}

func TestNoEscapeReachesTheTerminalInAnyOutput(t *testing.T) {
	bold := regexp.MustCompile(`\x1b\[[0-4;]*m`)
	for _, text := range []string{
		"a\x1b[2Jb", "a\x1b]0;title\x07b", "a\x1b]52;c;aGk=\x1b\\b", "a\u009b31mb", "a\rb\x08", "a\u202eb", "a\x1b", "a\x9b2J",
		"a&#27;[31mb", "a&#x1B[2Jb", "`&#27;[31m`", "<b>&#27;[31m</b>", "[x](http://a.example/&#27;[31m)", "a&amp;#27;[31m",
		"```\n&#27;[31m\n```", "| a |\n|---|\n| [&amp;#27;[31m](b) |", "a&Tab;b&rlm;",
	} {
		var doc render.Doc
		doc.Heading(text)
		doc.Para(render.Text(text), render.Code(text))
		doc.Table([]string{text}, [][]string{{text}})
		doc.Verbatim(text)
		doc.Markdown(text)
		var encoded bytes.Buffer
		if err := render.JSON(&encoded, text); err != nil {
			t.Fatal(err)
		}
		for mode, out := range map[string]string{
			"painted": bold.ReplaceAllString(paint(doc, 60), ""), "plain": doc.Plain(), "markdown": doc.ToMarkdown(), "json": encoded.String(),
		} {
			if strings.ContainsFunc(out, func(r rune) bool { return r != '\n' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) }) {
				t.Errorf("%q, %s: %q", text, mode, out)
			}
		}
		var decoded string
		if err := json.Unmarshal(encoded.Bytes(), &decoded); err != nil || decoded != strings.ToValidUTF8(text, "\uFFFD") {
			t.Errorf("%q came back from JSON as %q (%v)", text, decoded, err)
		}
	}
}

func TestATableTooWideBecomesAListAndKeepsItsNumbersWhole(t *testing.T) {
	var doc render.Doc
	doc.Table([]string{"option", "price", "note"}, [][]string{{"寿司 🍣", "$1,234,567", "near"}, {"Cafe\u0301", "$20", "far away"}})
	wide := strings.Split(ansi.Strip(paint(doc, 80)), "\n")
	bar := func(line string) int { return ansi.StringWidth(line[:strings.LastIndex(line, "│")]) }
	if bar(wide[0]) != bar(wide[2]) || bar(wide[0]) != bar(wide[3]) {
		t.Errorf("the columns do not line up:\n%s", strings.Join(wide, "\n"))
	}
	narrow := ansi.Strip(paint(doc, 20))
	if !strings.Contains(narrow, "$1,234,567") || strings.Contains(narrow, "│") {
		t.Errorf("got:\n%s", narrow)
	}
}

func TestAReplyKeepsItsMarkupAndItsAngleBrackets(t *testing.T) {
	var doc render.Doc
	doc.Markdown("Use **/side <name>**\nthen:\n\n```go\nif a < b {\n```")
	if got, want := ansi.Strip(paint(doc, 60)), "Use /side <name>\nthen:\n  if a < b {"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestALongReplyIsCutUpWithoutLosingALine(t *testing.T) {
	for _, shape := range []struct{ head, line string }{{"", "w%d\n"}, {"```\n", "w%d\n"}, {"", "- w%d\n"}, {"| h |\n|---|\n", "| w%d |\n"}} {
		text := shape.head
		for i := range 200 {
			text += fmt.Sprintf(shape.line, i)
		}
		var doc render.Doc
		doc.Markdown(text)
		if pieces, words := len(doc.Pieces()), strings.Count(paint(doc, 60), "w"); pieces < 5 || words != 200 {
			t.Errorf("%q: %d pieces show %d of 200 lines", shape.line, pieces, words)
		}
	}
}

func TestAMarkdownFileEscapesWhatWouldBeMarkup(t *testing.T) {
	var doc render.Doc
	doc.Para(render.Text("1. [a](b) <img> "), render.Code("x`y"))
	doc.Table([]string{"a|b"}, [][]string{{"*c*"}})
	want := "1\\. \\[a\\](b) \\<img\\> `` x`y ``\n\n| a\\|b |\n| --- |\n| \\*c\\* |\n"
	if got := doc.ToMarkdown(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWrappingLosesNothingAndFitsEveryWidth(t *testing.T) {
	const line = "or run ssh -t -p 2222 host join psc_0123456789abcdef, for $1,234 or 寿司"
	for width := 4; width < len(line); width++ {
		var doc render.Doc
		doc.Para(render.Text(line))
		painted := ansi.Strip(paint(doc, width))
		for wrapped := range strings.Lines(painted) {
			if ansi.StringWidth(wrapped) > width {
				t.Errorf("at %d: %q is too wide", width, wrapped)
			}
		}
		if strings.Join(strings.Fields(painted), "") != strings.Join(strings.Fields(line), "") {
			t.Errorf("at %d: %q", width, painted)
		}
	}
}
