// Package themes holds the colour tokens of the app, each set with a matching glamour style. Body text always keeps
// the terminal's own colour, so that no theme can make it unreadable.
package themes

import "charm.land/lipgloss/v2"

// The names of the themes. Auto follows the terminal's background once that is known.
const (
	Auto         = "auto"
	Dark         = "dark"
	Light        = "light"
	HighContrast = "high-contrast"
	None         = "none"
)

// Names lists the themes that a user can choose.
func Names() []string { return []string{Auto, Dark, Light, HighContrast, None} }

// Background is what is known of the terminal's background.
type Background int

// The backgrounds. Some terminals never say.
const (
	UnknownBackground Background = iota
	DarkBackground
	LightBackground
)

// palette holds colours as lipgloss spells them; "" is the terminal's own.
type palette struct {
	accent, quiet, border, good, bad, warn, code string
	// syntax names the chroma style for code in replies.
	syntax string
}

// Theme is the styles that the app draws with.
type Theme struct {
	Accent, Strong, Quiet, Border, Good, Bad, Warn, Code, Selected lipgloss.Style

	palette palette
}

// Get returns the named theme for a background; an unknown name is Auto.
func Get(name string, background Background) Theme {
	p := paletteFor(name, background)
	return Theme{
		Accent: coloured(p.accent).Bold(true), Strong: lipgloss.NewStyle().Bold(true), Selected: lipgloss.NewStyle().Reverse(true),
		Quiet: coloured(p.quiet), Border: coloured(p.border), Code: coloured(p.code),
		Good: coloured(p.good), Bad: coloured(p.bad), Warn: coloured(p.warn),
		palette: p,
	}
}

func paletteFor(name string, background Background) palette {
	switch {
	case name == None:
		return palette{}
	case name == HighContrast && background == LightBackground:
		return palette{accent: "#0000AF", good: "#005F00", bad: "#AF0000", warn: "#5F3F00", code: "#00005F"}
	case name == HighContrast && background == DarkBackground:
		return palette{accent: "#00FFFF", good: "#00FF87", bad: "#FF8787", warn: "#FFFF00", code: "#AFFFFF"}
	case name == HighContrast:
		return palette{}
	case name == Light || name != Dark && background == LightBackground:
		return palette{
			accent: "#5B3CC4", quiet: "#626262", border: "#A8A8A8", good: "#0A7A1F", bad: "#B4232C", warn: "#8A5A00", code: "#0B6285",
			syntax: "github",
		}
	case name == Dark || background == DarkBackground:
		return palette{
			accent: "#B7A3FF", quiet: "#9E9E9E", border: "#585858", good: "#6FD6A0", bad: "#FF8A8A", warn: "#F2C56B", code: "#7CCBEB",
			syntax: "catppuccin-mocha",
		}
	}
	// Mid-tones, which keep a contrast of about 4 to 1 against both black and white.
	return palette{accent: "#8468E0", quiet: "#7C7C7C", border: "#7C7C7C", good: "#25895A", bad: "#D2454D", warn: "#A36F0A", code: "#2382AB"}
}

func coloured(colour string) lipgloss.Style {
	if colour == "" {
		return lipgloss.NewStyle()
	}
	return lipgloss.NewStyle().Foreground(lipgloss.Color(colour))
}
