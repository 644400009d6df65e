package render

import (
	"regexp"
	"slices"
	"strings"
)

// pieceLines is about how many lines a piece holds, and so bounds the cost of drawing any part of a long Doc.
const pieceLines = 40

// Piece is a small block that can be painted alone.
type Piece struct {
	Block
	// Continues is true when no empty line belongs between it and the piece before.
	Continues bool
}

// Pieces cuts the Doc up so that a screen need paint only what shows, and a growing reply only its tail.
func (d Doc) Pieces() []Piece {
	var pieces []Piece
	for i, block := range d.Blocks {
		first := len(pieces)
		switch block.Kind {
		case MarkdownBlock:
			pieces = append(pieces, markdownPieces(block.Text)...)
		case VerbatimBlock:
			for lines := range slices.Chunk(strings.SplitAfter(strings.TrimRight(block.Text, "\n"), "\n"), pieceLines) {
				pieces = append(pieces, Piece{Block{Kind: block.Kind, Text: strings.Join(lines, "")}, len(pieces) > first})
			}
		case TableBlock:
			for rows := range slices.Chunk(block.Rows[1:], pieceLines) {
				pieces = append(pieces, Piece{Block: Block{Kind: block.Kind, Rows: slices.Concat(block.Rows[:1], rows), Spare: block.Spare}})
			}
		case ParagraphBlock, BulletBlock:
			for lines := range slices.Chunk(block.Lines, pieceLines) {
				pieces = append(pieces, Piece{Block{Kind: block.Kind, Lines: lines}, len(pieces) > first})
			}
		case HeadingBlock, NumberedBlock:
			pieces = append(pieces, Piece{Block: block})
		}
		if first < len(pieces) && i > 0 && d.Blocks[i-1].leadsInto(block) {
			pieces[first].Continues = true
		}
	}
	return pieces
}

// leadsInto reports whether next belongs right under b: anything under a heading, and a list under its paragraph.
func (b Block) leadsInto(next Block) bool {
	return b.Kind == HeadingBlock || b.Kind == ParagraphBlock && (next.Kind == BulletBlock || next.Kind == NumberedBlock)
}

// markdownPieces cuts a reply at each empty line before a new top-level block, and a long block every pieceLines lines.
// Appending to the text changes only the last piece.
func markdownPieces(text string) []Piece {
	var (
		pieces    []Piece
		lines     []string
		size      int
		continues bool
		fence     fence
	)
	cut := func(next ...string) {
		if size > 0 {
			pieces = append(pieces, Piece{Block{Kind: MarkdownBlock, Text: strings.Join(lines, "")}, continues})
		}
		lines, size, continues = next, 0, len(next) > 0
	}
	afterEmpty := false
	for line := range strings.Lines(text) {
		empty := strings.TrimSpace(line) == ""
		long := len(lines) >= pieceLines || size > pieceLines*100
		switch {
		case fence.opener != "" && long && !empty && !afterEmpty && !fence.closedBy(line):
			cut(fence.opener)
		case fence.opener != "" || empty:
		case afterEmpty && line[0] != ' ' && line[0] != '\t':
			cut()
		case long && line[0] == '|' && len(lines) > 1 && lines[0][0] == '|':
			cut(lines[0], lines[1])
		case long:
			cut("\n")
		}
		fence.step(line)
		lines, afterEmpty = append(lines, line), empty
		if !empty {
			size += len(line)
		}
	}
	cut()
	return pieces
}

var fenceMark = regexp.MustCompile("^\\s*(```+|~~~+)[^`]*$")

// fence follows whether markdown is inside a fenced block of code.
type fence struct{ opener, mark string }

// step takes the next line and reports whether it belongs to a fenced block.
func (f *fence) step(line string) bool {
	if f.opener != "" {
		if f.closedBy(line) {
			*f = fence{}
		}
		return true
	}
	if !strings.ContainsAny(line, "`~") {
		return false
	}
	if found := fenceMark.FindStringSubmatch(line); found != nil {
		*f = fence{opener: line, mark: found[1]}
	}
	return f.opener != ""
}

func (f *fence) closedBy(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, f.mark) && strings.Trim(line, f.mark[:1]) == ""
}
