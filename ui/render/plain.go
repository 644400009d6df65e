package render

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Plain returns the Doc as text for a pipe or a file, ending in a line break unless it is empty.
func (d Doc) Plain() string {
	blocks := make([]string, len(d.Blocks))
	for i, block := range d.Blocks {
		blocks[i] = block.plain()
	}
	return strings.Join(blocks, "\n")
}

func (b Block) plain() string {
	var out strings.Builder
	switch b.Kind {
	case VerbatimBlock, MarkdownBlock:
		return strings.TrimRight(Clean(b.Text), "\n") + "\n"
	case TableBlock:
		widths := columnWidths(b.Rows)
		for _, row := range b.Rows {
			var line strings.Builder
			for i, cell := range row {
				cell = CleanLine(cell)
				line.WriteString(cell + strings.Repeat(" ", widths[i]-ansi.StringWidth(cell)+2))
			}
			out.WriteString(strings.TrimRight(line.String(), " ") + "\n")
		}
	case HeadingBlock, ParagraphBlock, BulletBlock, NumberedBlock:
		for i, line := range b.Lines {
			out.WriteString(b.marker(i) + line.Plain() + "\n")
		}
	}
	return out.String()
}

// Plain returns the line without its styles.
func (l Line) Plain() string {
	var out strings.Builder
	for _, span := range l {
		out.WriteString(CleanLine(span.Text))
	}
	return out.String()
}

// marker is what stands before a line of the block, in plain text and in markdown alike.
func (b Block) marker(line int) string {
	if b.Kind == NumberedBlock {
		return fmt.Sprintf("%d. ", line+1)
	}
	if b.Kind == BulletBlock {
		return "- "
	}
	return ""
}

func columnWidths(rows [][]string) []int {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], ansi.StringWidth(CleanLine(cell)))
		}
	}
	return widths
}
