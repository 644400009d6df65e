package themes

import (
	"math"
	"testing"

	"charm.land/lipgloss/v2"
)

// luminance and contrast are as WCAG 2 defines them.
func luminance(colour string) float64 {
	linear := func(channel uint32) float64 {
		if c := float64(channel) / 0xffff; c > 0.04045 {
			return math.Pow((c+0.055)/1.055, 2.4)
		}
		return float64(channel) / 0xffff / 12.92
	}
	r, g, b, _ := lipgloss.Color(colour).RGBA()
	return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b)
}

func contrast(a, b string) float64 {
	x, y := luminance(a)+0.05, luminance(b)+0.05
	return max(x, y) / min(x, y)
}

func TestTextIsReadableOnItsBackground(t *testing.T) {
	for _, c := range []struct {
		name       string
		background Background
		on         string
		least      float64
	}{
		{Auto, DarkBackground, "#1E1E1E", 4.5},
		{Auto, LightBackground, "#FFFFFF", 4.5},
		{Auto, UnknownBackground, "#000000", 4},
		{Auto, UnknownBackground, "#FFFFFF", 4},
		{HighContrast, DarkBackground, "#000000", 7},
		{HighContrast, LightBackground, "#FFFFFF", 7},
	} {
		p := paletteFor(c.name, c.background)
		for _, colour := range []string{p.accent, p.quiet, p.good, p.bad, p.warn, p.code} {
			if got := contrast(colour, c.on); colour != "" && got < c.least {
				t.Errorf("%s: %s on %s has a contrast of %.2f, under %v", c.name, colour, c.on, got, c.least)
			}
		}
	}
}
