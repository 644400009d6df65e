package render

import (
	"slices"
	"strings"
)

// table draws a table at its natural width. Where that is too wide it closes up the columns, then leaves out those that
// can be spared, and at last becomes a list: a squeezed table would split its numbers.
func (p *Painter) table(block Block, width int) []string {
	widths := columnWidths(block.Rows)
	needed := func(columns, gap int) int {
		total := -gap
		for _, column := range widths[:columns] {
			total += max(column, 1) + gap
		}
		return total
	}
	if ruled := needed(len(widths), 3) + 2; ruled <= width {
		return p.colourSigns(strings.Split(p.draw(p.renderer(ruled), block.markdown(forGlamour())), "\n"))
	}
	for columns := len(widths); columns >= len(widths)-block.Spare; columns-- {
		if needed(columns, 2) <= width {
			closed := Block{Kind: TableBlock}
			for _, row := range block.Rows {
				closed.Rows = append(closed.Rows, row[:columns])
			}
			lines := strings.Split(strings.TrimSuffix(closed.plain(), "\n"), "\n")
			lines[0] = p.theme.Quiet.Render(lines[0])
			return p.colourSigns(lines)
		}
	}
	return p.Paint(asList(block.Rows), width)
}

// colourSigns gives its colour to a sign that opens a row.
func (p *Painter) colourSigns(rows []string) []string {
	for i, row := range rows {
		if lead := leadPattern.FindString(strings.TrimLeft(styleSequence.ReplaceAllString(row, ""), " ")); i > 0 && lead != "" {
			rows[i] = strings.Replace(row, lead, SignStyle(p.theme, strings.TrimSpace(lead)).Render(lead), 1)
		}
	}
	return rows
}

// asList gives each row a line that opens with its name. After a verdict, which opens with a sign, the name comes second.
func asList(rows [][]string) Block {
	list := Block{Kind: ParagraphBlock}
	for _, row := range rows[1:] {
		line, named := Line{Strong("• " + row[0])}, 1
		if leadPattern.MatchString(row[0]) && len(row) > 1 {
			line, named = Line{Text(row[0] + " "), Strong(row[1])}, 2
		}
		for i := named; i < len(row); i++ {
			if row[i] != "" {
				line = slices.Concat(line, Line{Quiet(" · " + strings.TrimLeft(rows[0][i]+" ", " ")), Text(row[i])})
			}
		}
		list.Lines = append(list.Lines, line)
	}
	return list
}
