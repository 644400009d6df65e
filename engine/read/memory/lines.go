package memory

import (
	"regexp"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"
)

// line is a heading, whose level is above 0, or a line of notes without its bullet and its time stamp.
type line struct {
	number, level int
	text          string
	// written is the day that the line is stamped with, if any.
	written time.Time
}

var (
	lead      = regexp.MustCompile(`^\s*(?:[-*•>]\s+|\d+[.)]\s+)?(?:\[[ xX]\]\s+)?(?:\[?\d{4}-\d\d-\d\d[T\d:.Z]*(?:\]\s*[-:.]?|\s*[-:.])\s+)?`)
	isoDate   = regexp.MustCompile(`\d{4}-\d\d-\d\d`)
	boldTitle = regexp.MustCompile(`^\*\*[^*]+\*\*:?$`)
)

// plainHeading is the level of "Food:" and "**Food**", below every Markdown heading.
const plainHeading = 7

func lines(file string) []line {
	if document := jsontext.Value(file); (document.Kind() == '{' || document.Kind() == '[') && document.IsValid() {
		return jsonLines(file)
	}
	var found []line
	number, open := 0, false
	for written := range strings.Lines(file) {
		number++
		written = strings.TrimSpace(written)
		title := strings.TrimLeft(written, "#")
		switch {
		case written == "" && open:
			// An empty line ends what a plain heading covers.
			found, open = append(found, line{number: number, level: plainHeading}), false
		case written == "":
		case title != written && strings.HasPrefix(title, " "):
			found = append(found, line{number, len(written) - len(title), title, dateIn(title)})
		case strings.HasSuffix(written, ":") || boldTitle.MatchString(written):
			found, open = append(found, line{number, plainHeading, written, dateIn(written)}), false
		default:
			stamp := lead.FindString(written)
			found, open = append(found, line{number: number, text: written[len(stamp):], written: dateIn(stamp)}), true
		}
	}
	return found
}

func dateIn(words string) time.Time {
	date, _ := time.Parse(time.DateOnly, isoDate.FindString(words)) // without one it is the zero time
	return date
}

// jsonLines returns each string value of an export that is words, and not an id or a time.
func jsonLines(file string) []line {
	var found []line
	decoder := jsontext.NewDecoder(strings.NewReader(file))
	number, counted := 1, 0
	for {
		token, err := decoder.ReadToken()
		if err != nil {
			return found
		}
		container, length := decoder.StackIndex(decoder.StackDepth())
		if isName := container == '{' && length%2 == 1; token.Kind() == '"' && !isName && strings.Contains(token.String(), " ") {
			offset := int(decoder.InputOffset())
			number, counted = number+strings.Count(file[counted:offset], "\n"), offset
			found = append(found, line{number: number, text: token.String()})
		}
	}
}
