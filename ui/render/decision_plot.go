package render

import (
	"math"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"parley/engine/explain"
)

// The size of a plot in cells, without its labels.
const (
	plotHeight    = 9
	widestPlot    = 56
	narrowestPlot = 24
	longestTick   = 18
)

// Plot draws the trade-off on two preferences, with better to the right and up. The Doc is empty when there is no
// trade-off to show, or no room for it.
func Plot(view *explain.View, width int) Doc {
	var doc Doc
	const fewestPoints = 3
	plot, ok := view.Plot()
	if !ok || len(plot.Points) < fewestPoints || view.Count(explain.Picked)+view.Count(explain.Kept) < 2 {
		return doc
	}
	tick := func(text string) string { return ansi.Truncate(CleanLine(text), longestTick, "…") }
	top, bottom, left, right := tick(plot.Y.Best), tick(plot.Y.Worst), tick(plot.X.Worst), tick(plot.X.Best)
	margin := max(ansi.StringWidth(top), ansi.StringWidth(bottom))
	across := min(width-margin-3, widestPlot)
	if across < max(narrowestPlot, ansi.StringWidth(left+right)+2) {
		return doc
	}
	height := min(plotHeight, len(plot.Points)+2)
	grid, legend := plotCells(plot, across, height)

	lines := []string{"↑ " + CleanLine(plot.Y.Title)}
	for i, row := range grid {
		label, edge := "", " │"
		switch i {
		case 0:
			label, edge = top, " ┤"
		case height - 1:
			label, edge = bottom, " ┤"
		}
		lines = append(lines, strings.TrimRight(padLeft(label, margin)+edge+strings.Join(row, ""), " "))
	}
	indent := strings.Repeat(" ", margin+1)
	lines = append(lines,
		indent+"└"+strings.Repeat("─", across),
		indent+" "+left+padLeft(right, across-ansi.StringWidth(left)),
		padLeft(CleanLine(plot.X.Title)+" →", margin+2+across),
		legend, "up and to the right is better")
	if joined := strings.Join(lines[len(lines)-2:], "; "); ansi.StringWidth(joined) <= width {
		lines = append(lines[:len(lines)-2], joined)
	}
	for i := range lines {
		lines[i] = ansi.Truncate(lines[i], width, "…")
	}
	doc.Verbatim(strings.Join(lines, "\n"))
	return doc
}

// plotCells places the points, the best verdict showing where several share a cell, and returns a legend for the signs.
func plotCells(plot explain.Plot, across, height int) (grid [][]string, legend string) {
	// A beaten option is a dot, so that the kept ones stand out from a crowd of them.
	sign := func(verdict explain.Verdict) string {
		if verdict == explain.Beaten {
			return "·"
		}
		return verdict.Sign()
	}
	grid = make([][]string, height)
	for i := range grid {
		grid[i] = strings.Split(strings.Repeat(" ", across), "")
	}
	var keys []string
	for _, verdict := range explain.Verdicts() {
		drawn := false
		for _, point := range plot.Points {
			row, column := int(math.Round((1-point.Y)*float64(height-1))), int(math.Round(point.X*float64(across-1)))
			if point.Verdict == verdict && grid[row][column] == " " {
				grid[row][column], drawn = sign(verdict), true
			}
		}
		if drawn {
			keys = append(keys, sign(verdict)+" "+verdict.Word())
		}
	}
	return grid, strings.Join(keys, "  ")
}

func padLeft(text string, width int) string {
	return strings.Repeat(" ", max(0, width-ansi.StringWidth(text))) + text
}
