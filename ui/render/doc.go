// Package render turns the engine's values into markdown and plain text. It is the one place that escapes and
// sanitises: everything is first laid out as a Doc, in which text is only ever text.
package render

import "fmt"

// Doc is a run of blocks. Its zero value is empty and ready to use.
type Doc struct {
	Blocks []Block `json:"blocks"`
}

// BlockKind says how a block is laid out.
type BlockKind string

// The kinds of block.
const (
	HeadingBlock   BlockKind = "heading"
	ParagraphBlock BlockKind = "paragraph"
	BulletBlock    BlockKind = "bullets"
	NumberedBlock  BlockKind = "numbered"
	TableBlock     BlockKind = "table"
	VerbatimBlock  BlockKind = "verbatim"
	MarkdownBlock  BlockKind = "markdown"
)

// Block is one part of a Doc.
type Block struct {
	Kind BlockKind `json:"kind"`
	// Lines holds a heading, the lines of a paragraph, or the items of a list.
	Lines []Line `json:"lines,omitempty"`
	// Rows holds a table, its header first.
	Rows [][]string `json:"rows,omitempty"`
	// Spare is how many of a table's last columns a narrow screen may leave out.
	Spare int `json:"spare,omitempty"`
	// Text holds a verbatim or markdown block.
	Text string `json:"text,omitempty"`
}

// Line is a run of spans.
type Line []Span

// Span is text in one style.
type Span struct {
	Style Style  `json:"style,omitempty"`
	Text  string `json:"text"`
}

// Style is how a span stands out.
type Style string

// The styles. Plain text shows none of them.
const (
	StrongStyle Style = "strong"
	QuietStyle  Style = "quiet"
	CodeStyle   Style = "code"
)

// Text returns a span with no style.
func Text(text string) Span { return Span{Text: text} }

// Textf is Text with fmt.Sprintf.
func Textf(format string, args ...any) Span { return Text(fmt.Sprintf(format, args...)) }

// Strong returns a span that stands out.
func Strong(text string) Span { return Span{Style: StrongStyle, Text: text} }

// Quiet returns a span that stands back.
func Quiet(text string) Span { return Span{Style: QuietStyle, Text: text} }

// Code returns a span for something to type.
func Code(text string) Span { return Span{Style: CodeStyle, Text: text} }

// Heading adds a heading.
func (d *Doc) Heading(text string) { d.add(Block{Kind: HeadingBlock, Lines: []Line{{Text(text)}}}) }

// Para starts a paragraph.
func (d *Doc) Para(spans ...Span) { d.add(Block{Kind: ParagraphBlock, Lines: []Line{spans}}) }

// Line adds a line to the paragraph that the Doc ends in, or starts one.
func (d *Doc) Line(spans ...Span) { d.extend(ParagraphBlock, spans) }

// Bullet adds an item to the list that the Doc ends in, or starts one.
func (d *Doc) Bullet(spans ...Span) { d.extend(BulletBlock, spans) }

// Numbered is Bullet for a list that counts from 1.
func (d *Doc) Numbered(spans ...Span) { d.extend(NumberedBlock, spans) }

// Table adds a table. Where it would not fit, it becomes a list with an item for each row.
func (d *Doc) Table(header []string, rows [][]string) {
	if len(rows) > 0 {
		d.add(Block{Kind: TableBlock, Rows: append([][]string{header}, rows...)})
	}
}

// Verbatim adds text whose spaces and line breaks are kept.
func (d *Doc) Verbatim(text string) { d.add(Block{Kind: VerbatimBlock, Text: text}) }

// Markdown adds a model's reply, the only text whose markup takes effect.
func (d *Doc) Markdown(text string) { d.add(Block{Kind: MarkdownBlock, Text: text}) }

// Try adds lines that the user might send next.
func (d *Doc) Try(lines ...string) {
	for _, line := range lines {
		d.Line(Quiet("try "), Code(line))
	}
}

// Append adds another Doc's blocks.
func (d *Doc) Append(other Doc) { d.Blocks = append(d.Blocks, other.Blocks...) }

// Empty reports whether there is nothing to show.
func (d Doc) Empty() bool { return len(d.Blocks) == 0 }

func (d *Doc) add(block Block) { d.Blocks = append(d.Blocks, block) }

func (d *Doc) extend(kind BlockKind, line Line) {
	if last := len(d.Blocks) - 1; last < 0 || d.Blocks[last].Kind != kind {
		d.add(Block{Kind: kind})
	}
	last := &d.Blocks[len(d.Blocks)-1]
	last.Lines = append(last.Lines, line)
}
