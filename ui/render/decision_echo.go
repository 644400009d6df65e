package render

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"parley/engine/explain"
	"parley/engine/problem"
)

// Echo lays out what was understood from a side, numbered, and what was not, with a way to say it that would work.
func Echo(echo explain.Echo, layout Layout) Doc {
	var doc Doc
	title := Line{Strong(echo.Name)}
	if echo.Zone != "" {
		title = append(title, Quiet(" ("+explain.ZoneName(echo.Zone)+")"))
	}
	switch {
	case len(echo.Rules)+len(echo.Wishes) > 0:
	case echo.Private:
		title = append(title, Text(": not shown to you"))
	default:
		title = append(title, Text(": no limit or preference yet"))
	}
	doc.Para(title...)
	// The lines stay in one paragraph, and count by hand, so that a side reads as one block.
	digits := len(fmt.Sprint(len(echo.Rules)))
	for i, rule := range echo.Rules {
		doc.Line(slices.Concat(Line{Textf("  %*d. ", digits, i+1)}, ruleLine(rule))...)
		if rule.Doubt != "" {
			doubt := Line{Text(strings.Repeat(" ", digits+4) + "Needs confirming: " + strings.TrimSuffix(rule.Doubt, ".") + ".")}
			if layout.Hints == SlashHints {
				confirm, drop := fmt.Sprintf("%sconfirm %d", SideCommand(echo), i+1), fmt.Sprintf("drop %d", i+1)
				doubt = append(doubt, Quiet(" Send "), Code(confirm), Quiet(", or "), Code(drop))
			}
			doc.Line(doubt...)
		}
	}
	for _, wish := range echo.Wishes {
		doc.Line(Text("  hopes for: " + wish))
	}
	for _, rule := range echo.Dropped {
		doc.Line(Quiet("  no longer: " + rule.Words))
	}
	for _, unread := range echo.Unsupported {
		doc.Line(Text("! Not counted: “" + unread.Text + "”. " + Sentence(unread.Reason)))
		if unread.Suggestion != "" {
			doc.Line(Text("  "), Quiet(Sentence(unread.Suggestion)))
		}
	}
	return doc
}

// plainName is a name that a command can be trusted to read back whole.
var plainName = regexp.MustCompile(`^[\pL\d]+(?:[ '’-][\pL\d]+)*$`)

// sideName is how a side is named in a slash command.
func sideName(echo explain.Echo) string {
	if plainName.MatchString(echo.Name) {
		return echo.Name
	}
	return echo.PartyID
}

func ruleLine(rule explain.Worded) Line {
	label := "wants"
	switch {
	case rule.Kind == problem.Limit:
		label = "limit"
	case rule.Priority > 0:
		label = fmt.Sprintf("wants (priority %d)", rule.Priority)
	}
	if rule.Doubt != "" {
		label += "?"
	}
	line := Line{Quiet(label + " · "), Text(rule.Words)}
	if rule.New {
		line[1] = Strong(rule.Words + " (new)")
	}
	if rule.Quote != "" {
		line = append(line, Quiet(" ← “"+problem.Excerpt(rule.Quote)+"”"))
	}
	return line
}
