package themes

import "charm.land/glamour/v2/ansi"

// Glamour returns the theme as a markdown style, with no margins of its own.
func (t Theme) Glamour() ansi.StyleConfig {
	p := t.palette
	block := func(style ansi.StylePrimitive) ansi.StyleBlock { return ansi.StyleBlock{StylePrimitive: style} }
	return ansi.StyleConfig{
		Heading:        block(ansi.StylePrimitive{Color: colour(p.accent), Bold: new(true), BlockSuffix: "\n"}),
		Strong:         ansi.StylePrimitive{Bold: new(true)},
		Emph:           ansi.StylePrimitive{Color: colour(p.quiet), Italic: new(p.quiet == "")},
		Strikethrough:  ansi.StylePrimitive{CrossedOut: new(true)},
		BlockQuote:     ansi.StyleBlock{Indent: new(uint(1)), IndentToken: new("│ ")},
		List:           ansi.StyleList{LevelIndent: 2},
		Item:           ansi.StylePrimitive{BlockPrefix: "• "},
		Enumeration:    ansi.StylePrimitive{BlockPrefix: ". "},
		Task:           ansi.StyleTask{Ticked: "[✓] ", Unticked: "[ ] "},
		HorizontalRule: ansi.StylePrimitive{Color: colour(p.border), Format: "────────"},
		Link:           ansi.StylePrimitive{Color: colour(p.code), Underline: new(true)},
		Code:           block(ansi.StylePrimitive{Color: colour(p.code), Bold: new(p.code == "")}),
		CodeBlock:      ansi.StyleCodeBlock{StyleBlock: ansi.StyleBlock{Indent: new(uint(2))}, Theme: p.syntax},
	}
}

func colour(name string) *string {
	if name == "" {
		return nil
	}
	return &name
}
