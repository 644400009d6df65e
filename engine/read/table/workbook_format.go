package table

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/shopspring/decimal"
	"github.com/xuri/excelize/v2"
)

// format returns a style's number format, or for a built-in one a format of the same kind.
func (w workbook) format(style int) string {
	format, met := w.formats[style]
	if met {
		return format
	}
	if found, err := w.file.GetStyle(style); err == nil {
		switch id := found.NumFmt; {
		case found.CustomNumFmt != nil:
			format, _, _ = strings.Cut(*found.CustomNumFmt, ";")
		case id >= 5 && id <= 8, id == 42, id == 44:
			format = "$0"
		case id == 9 || id == 10:
			format = "0%"
		case id >= 14 && id <= 17, id >= 27 && id <= 31, id >= 50 && id <= 58:
			format = "y-m-d"
		case id >= 18 && id <= 21:
			format = "h:m"
		case id == 22:
			format = "y-m-d h:m"
		case id >= 45 && id <= 47:
			format = "[h]:m"
		}
	}
	w.formats[style] = format
	return format
}

var (
	// formatText is what a number format shows as it stands: [$€-407], "kg", \$ and $. Colours and padding match too, as nothing.
	formatText = regexp.MustCompile(`\[\$([^\]-]*)[^\]]*\]|"([^"]*)"|\\(.)|(\p{Sc})|\[[^\]]{3,}\]|[_*].|(?i:general)`)
	zeroPadded = regexp.MustCompile(`^0{2,20}$`)
	// scaled matches the commas with which a format shows thousands or millions, and scaleMark the letter that says so.
	scaled    = regexp.MustCompile(`[0#],+(?:[^0#,]|$)`)
	scaleMark = regexp.MustCompile(`^(?i)(?:k|mn?|bn?)(\PL|$)`)
)

// shownAround returns the text that a format shows before its digits, and after them.
func shownAround(format string) (before, after string) {
	end, passed := 0, false
	for _, at := range formatText.FindAllStringIndex(format, -1) {
		passed = passed || strings.ContainsAny(format[end:at[0]], "0#")
		shown := strings.Join(formatText.FindStringSubmatch(format[at[0]:at[1]])[1:], "")
		if passed {
			after += shown
		} else {
			before += shown
		}
		end = at[1]
	}
	return strings.TrimSpace(before), strings.TrimSpace(after)
}

func (w workbook) spellNumber(number decimal.Decimal, format string) string {
	if format == "" {
		return unmistakable(number)
	}
	before, after := shownAround(format)
	codes := strings.ToLower(formatText.ReplaceAllString(format, ""))
	if scaled.MatchString(codes) {
		// The number is whole in the file, so the "K" or "M" that it is shown with must not scale it again.
		after = scaleMark.ReplaceAllString(after, "$1")
	}
	dressed := tidy(unmistakable(number) + " " + before + " " + after)
	found, isAmount := scanAmount(dressed)
	seconds := number.Mul(decimal.NewFromInt(secondsPerDay)).Round(0).IntPart()
	switch {
	case strings.ContainsAny(codes, "yd"):
		return spellSerial(number, w.from1904, strings.Contains(codes, "h"))
	case strings.Contains(codes, "h") && !strings.Contains(codes, "[") && seconds >= 0 && seconds < secondsPerDay:
		return strings.TrimSuffix(time.Unix(seconds, 0).UTC().Format(time.TimeOnly), ":00")
	case strings.ContainsAny(codes, "hs"):
		return fmt.Sprintf("%d h %d min %d s", seconds/3600, seconds%3600/60, seconds%60)
	case strings.Contains(codes, "%"):
		return unmistakable(number.Shift(2)) + "%"
	case isAmount && found.shift == 0 && (found.currency != "" || isUnit(found.unit)):
		return dressed
	case isCurrency(before):
		return unmistakable(number) + " " + before
	case zeroPadded.MatchString(codes) && number.IsInteger():
		return fmt.Sprintf("%0*d", len(codes), number.IntPart())
	}
	return unmistakable(number)
}

const secondsPerDay = 24 * 60 * 60

// spellSerial writes a spreadsheet's count of days as a date, with its time if it has one or is shown with one.
func spellSerial(serial decimal.Decimal, from1904, timed bool) string {
	moment, err := excelize.ExcelDateToTime(serial.InexactFloat64(), from1904)
	switch {
	case err != nil:
		return serial.String()
	case timed || !serial.IsInteger():
		return moment.Round(time.Second).Format(time.DateTime)
	}
	return moment.Format(time.DateOnly)
}
