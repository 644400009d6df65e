package render

import (
	"regexp"
	"strings"

	"charm.land/glamour/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"parley/themes"
)

// Painter draws blocks for a terminal, through glamour. It is not safe for concurrent use.
type Painter struct {
	theme themes.Theme
	// unwrapped draws the app's own lines, which the painter then wraps itself: glamour would break a number at its
	// comma and give a list no hanging indent.
	unwrapped *glamour.TermRenderer
}

// NewPainter returns a painter for a theme.
func NewPainter(theme themes.Theme) *Painter {
	p := &Painter{theme: theme}
	p.unwrapped = p.renderer(0)
	return p
}

func (p *Painter) renderer(width int) *glamour.TermRenderer {
	renderer, _ := glamour.NewTermRenderer( // none of these options can fail
		glamour.WithStyles(p.theme.Glamour()), glamour.WithWordWrap(width), glamour.WithPreservedNewLines())
	return renderer
}

// Paint returns the lines of a block, none wider than width. They hold no escape sequence but colours and styles.
func (p *Painter) Paint(block Block, width int) []string {
	width = max(width, 4)
	switch block.Kind {
	case MarkdownBlock:
		return p.reply(block.Text, width)
	case VerbatimBlock:
		return hang("", strings.TrimRight(Clean(block.Text), "\n"), width)
	case TableBlock:
		return p.table(block, width)
	case HeadingBlock:
		return hang("", p.draw(p.unwrapped, block.markdown(forGlamour())), width)
	case ParagraphBlock, BulletBlock, NumberedBlock:
	}
	var lines []string
	for i, line := range block.Lines {
		lead := strings.Replace(block.marker(i), "-", "•", 1)
		if block.Kind == ParagraphBlock {
			lead, line = p.lead(line)
		}
		lines = append(lines, hang(lead, p.draw(p.unwrapped, line.markdown(forGlamour())), width)...)
	}
	return lines
}

var leadPattern = regexp.MustCompile(`^(?: +|[^\pL\pN\s] )`)

// lead splits off a line's indent or opening sign, under which the rest hangs, and gives a sign its colour.
func (p *Painter) lead(line Line) (string, Line) {
	line = line.merged()
	if len(line) == 0 {
		return "", line
	}
	first := CleanLine(line[0].Text)
	lead := leadPattern.FindString(first)
	line[0].Text = first[len(lead):]
	return SignStyle(p.theme, strings.TrimSpace(lead)).Render(lead), line
}

// SignStyle returns the colour that goes with a sign. The sign and its word carry the meaning; the colour only helps.
func SignStyle(theme themes.Theme, sign string) lipgloss.Style {
	switch sign {
	case "✓", "★", "♥":
		return theme.Good
	case "✗", "⊘":
		return theme.Bad
	case "?", "!":
		return theme.Warn
	}
	return theme.Quiet
}

// Stand-ins from the private use area take characters past glamour that it would act on: it drops <name> as HTML, and
// decodes &#27; into an escape.
const (
	angleStandIn     = "\uF8F0"
	ampersandStandIn = "\uF8F1"
	hyphenStandIn    = "\uF8F2"
)

func (p *Painter) reply(markdown string, width int) []string {
	var source strings.Builder
	var fence fence
	for line := range strings.Lines(strings.ReplaceAll(Clean(markdown), "&#", ampersandStandIn+"#")) {
		if !fence.step(line) {
			line = strings.ReplaceAll(line, "<", angleStandIn)
		}
		source.WriteString(line)
	}
	drawn := p.draw(p.renderer(width), source.String())
	return hang("", strings.NewReplacer(angleStandIn, "<", ampersandStandIn, "&").Replace(drawn), width)
}

var (
	styleSequence = regexp.MustCompile(`\x1b\[[0-9;:]*m`)
	padding       = regexp.MustCompile(`(?m)(?: |\x1b\[[0-9;:]*m)+$`)
)

// draw runs glamour and keeps only text and styles of what it makes, without its padding.
func (p *Painter) draw(renderer *glamour.TermRenderer, markdown string) string {
	drawn, err := renderer.Render(markdown)
	if err != nil {
		return Clean(markdown)
	}
	var out strings.Builder
	from := 0
	for _, style := range styleSequence.FindAllStringIndex(drawn, -1) {
		out.WriteString(Clean(drawn[from:style[0]]) + drawn[style[0]:style[1]])
		from = style[1]
	}
	out.WriteString(Clean(drawn[from:]))
	lines := strings.Split(padding.ReplaceAllLiteralString(out.String(), ""), "\n")
	return strings.Trim(strings.Join(closeStyles(lines), "\n"), "\n")
}

// closeStyles keeps a style from running on past the end of its line.
func closeStyles(lines []string) []string {
	for i, line := range lines {
		if strings.Contains(line, "\x1b") {
			lines[i] += ansi.ResetStyle
		}
	}
	return lines
}

// hang wraps styled text to a width, with lead before its first line and as much space before the others.
func hang(lead, text string, width int) []string {
	indent := ansi.StringWidth(lead)
	if indent >= width-1 {
		lead, indent = "", 0
	}
	// The wrapper would break "ssh -t" at its hyphen, and can then leave a line one cell too long.
	wrapped := lipgloss.Wrap(strings.ReplaceAll(text, "-", hyphenStandIn), width-indent, "")
	lines := strings.Split(strings.ReplaceAll(wrapped, hyphenStandIn, "-"), "\n")
	for i := range lines {
		lines[i], lead = lead+lines[i], strings.Repeat(" ", indent)
	}
	return lines
}

// Hang is hang for someone's own text.
func Hang(lead, text string, width int) []string { return hang(lead, Clean(text), max(width, 1)) }
