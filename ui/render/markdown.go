package render

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// dialect is a way to keep text from being read as markup.
type dialect struct{ text, code func(string) string }

// forFile is for markdown that people and other programs will read.
func forFile() dialect { return dialect{text: backslashed, code: fencedSpan} }

// forGlamour spells punctuation as entities, which glamour decodes once, after parsing, even in a code span.
// It then strips backslash escapes from text, so a backslash there goes in twice.
func forGlamour() dialect {
	return dialect{
		text: func(text string) string { return entities(strings.ReplaceAll(text, `\`, `\\`)) },
		code: func(text string) string { return "`" + entities(text) + "`" },
	}
}

// ToMarkdown returns the Doc as a markdown file.
func (d Doc) ToMarkdown() string {
	blocks := make([]string, len(d.Blocks))
	for i, block := range d.Blocks {
		blocks[i] = block.markdown(forFile())
	}
	return strings.Join(blocks, "\n")
}

func (b Block) markdown(d dialect) string {
	var out strings.Builder
	switch b.Kind {
	case MarkdownBlock:
		return b.plain()
	case VerbatimBlock:
		fence := backticksAround(b.Text, 3)
		return fence + "\n" + b.plain() + fence + "\n"
	case TableBlock:
		for i, row := range b.Rows {
			for _, cell := range row {
				out.WriteString("| " + d.text(CleanLine(cell)) + " ")
			}
			out.WriteString("|\n")
			if i == 0 {
				out.WriteString(strings.Repeat("| --- ", len(row)) + "|\n")
			}
		}
	case HeadingBlock:
		return "## " + b.Lines[0].markdown(d) + "\n"
	case ParagraphBlock, BulletBlock, NumberedBlock:
		for i, line := range b.Lines {
			out.WriteString(b.marker(i) + line.markdown(d))
			if b.Kind == ParagraphBlock && i < len(b.Lines)-1 {
				out.WriteString("  ") // a hard line break
			}
			out.WriteString("\n")
		}
	}
	return out.String()
}

func (l Line) markdown(d dialect) string {
	var out strings.Builder
	for _, span := range l.merged() {
		text := CleanLine(span.Text)
		core := strings.TrimSpace(text)
		if span.Style == "" || core == "" {
			out.WriteString(d.text(text))
			continue
		}
		// Emphasis may not begin or end with a space.
		before, after, _ := strings.Cut(text, core)
		out.WriteString(d.text(before))
		switch span.Style {
		case StrongStyle:
			out.WriteString("**" + d.text(core) + "**")
		case QuietStyle:
			out.WriteString("_" + d.text(core) + "_")
		case CodeStyle:
			out.WriteString(d.code(core))
		}
		out.WriteString(d.text(after))
	}
	return out.String()
}

// merged joins neighbours of one style, whose delimiters would otherwise run together.
func (l Line) merged() Line {
	var merged Line
	for _, span := range l {
		last := len(merged) - 1
		switch {
		case CleanLine(span.Text) == "":
		case last >= 0 && merged[last].Style == span.Style:
			merged[last].Text += span.Text
		default:
			merged = append(merged, span)
		}
	}
	return merged
}

// entities also spells out the first and last character: with punctuation on both sides, a delimiter always counts.
func entities(text string) string {
	var out strings.Builder
	for at, r := range text {
		edge := at == 0 || at+utf8.RuneLen(r) == len(text)
		if edge || r < utf8.RuneSelf && r != ' ' && !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			fmt.Fprintf(&out, "&#%03d;", r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

var (
	inlineMarkup = regexp.MustCompile("[\\\\`*_\\[\\]<>|~&#$]")
	listMarker   = regexp.MustCompile(`^(\s*\d*)([-+=.)])(\s|$|[-=])`)
	backticks    = regexp.MustCompile("`+")
)

func backslashed(text string) string {
	return listMarker.ReplaceAllString(inlineMarkup.ReplaceAllString(text, `\$0`), `$1\$2$3`)
}

func fencedSpan(text string) string {
	fence := backticksAround(text, 1)
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

// backticksAround returns a run of backticks that is longer than any in the text.
func backticksAround(text string, least int) string {
	for _, run := range backticks.FindAllString(text, -1) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}
