package diary

import (
	"slices"
	"strings"
	"time"

	"parley/engine/read/side/calendar"
	"parley/engine/read/side/link"
	"parley/engine/read/text"
	"parley/engine/unit"
)

// item is a run of tokens with one meaning. An item with none is a word that was not understood.
type item struct {
	tokens  []text.Token
	classes []string
	piece   *calendar.Piece
	// spans are a stretch that runs over several days: "from Monday noon until Wednesday".
	spans  []calendar.Span
	length time.Duration
}

func (it *item) is(among ...class) bool {
	return it != nil && slices.ContainsFunc(it.classes, func(held string) bool { return slices.Contains(among, class(held)) })
}

func (it *item) says(words ...string) bool {
	return it != nil && slices.Contains(words, it.tokens[0].Word)
}

func (it *item) isHours() bool { return it != nil && it.piece != nil && it.piece.Window != nil }

func (it *item) isDay() bool { return it != nil && it.piece != nil && it.piece.Window == nil }

func (it *item) isTime() bool { return it != nil && (it.piece != nil || it.spans != nil) }

func (it *item) unknown() bool {
	return it != nil && it.classes == nil && !it.isTime() && it.length == 0
}

// stray reports whether the item is a number that is neither a time nor a length.
func (it *item) stray() bool { return it.unknown() && it.tokens[0].Kind != text.Word }

type items []*item

func (its items) has(among ...class) bool { return its.index(among...) >= 0 }

func (its items) index(among ...class) int {
	return slices.IndexFunc(its, func(it *item) bool { return it.is(among...) })
}

func (its items) some(test func(*item) bool) bool { return slices.ContainsFunc(its, test) }

func classed(tokens []text.Token, c class) *item {
	return &item{tokens: tokens, classes: []string{string(c)}}
}

func itemsOf(tokens []text.Token, setting calendar.Setting) items {
	tokens = withClocks(tokens)
	var its items
	for i := 0; i < len(tokens); {
		it := itemAt(tokens, i, its, setting)
		i += len(it.tokens)
		its = append(its, it)
	}
	for i, it := range its {
		settleWord(it, at(its, i-1), at(its, i+1))
	}
	return its
}

// withClocks spells out "0930", "230" and "11a", which can only be times in a diary.
func withClocks(tokens []text.Token) []text.Token {
	tokens = slices.Clone(tokens)
	for i, token := range tokens {
		switch n := len(token.Word); {
		case token.Kind == text.Number && (n == 3 || n == 4) && strings.Trim(token.Word, "0123456789") == "" &&
			slices.Contains([]string{"00", "15", "30", "45"}, token.Word[n-2:]):
			tokens[i].Kind, tokens[i].Word = text.Clock, token.Word[:n-2]+":"+token.Word[n-2:]
		case (token.Word == "a" || token.Word == "p") && i > 0 && token.Glued && tokens[i-1].Kind != text.Symbol:
			tokens[i].Word += "m"
		}
	}
	return tokens
}

func itemAt(tokens []text.Token, i int, before items, setting calendar.Setting) *item {
	match, _ := words().At(tokens, i)
	for inside := i + 1; inside < match.To; inside++ {
		// The "from" of "apart from Monday" belongs to the phrase, and the "on" of "nothing on Monday" may too.
		if piece, ok := setting.At(tokens, inside); ok && piece.To > match.To && !piece.Free && !match.Is(string(except)) &&
			!match.Is(string(busy)) {
			match, _ = words().At(tokens[:inside], i)
		}
	}
	if spans, end, ok := stretchAt(tokens, i, setting); ok {
		return &item{tokens: tokens[i:end], spans: spans}
	}
	if length, end, ok := lengthAt(tokens, i); ok && end > match.To {
		return &item{tokens: tokens[i:end], length: length}
	}
	word := &item{tokens: tokens[i:max(match.To, i+1)], classes: match.Classes}
	piece, ok := pieceAt(tokens, i, before, setting)
	owned := before[max(0, len(before)-3):].some(func(it *item) bool { return it.is(having) || it.says("my", "another", "in", "at") })
	switch plain, _ := link.PlainAt(tokens, i); {
	case ok && (piece.To > match.To || piece.To == match.To && piece.Days != nil) && (!piece.Free || !word.is(ends, leaves, arrives)):
		return &item{tokens: tokens[i:piece.To], piece: &piece}
	case len(word.tokens) == 1 && tokens[i].Kind == text.Word && setting.Topic[tokens[i].Stem] && (word.unknown() || word.is(event)) && !owned:
		return classed(word.tokens, filler)
	case tokens[i].Word == ",":
		return classed(tokens[i:i+1], comma)
	case plain.Is("function") && plain.To > max(match.To, i):
		return classed(tokens[i:plain.To], filler)
	case match.To <= i && tokens[i].Kind == text.Symbol:
		return classed(tokens[i:i+1], filler)
	}
	return word
}

// lengthAt reads how long something lasts: "90 minutes", "half an hour".
func lengthAt(tokens []text.Token, i int) (time.Duration, int, bool) {
	if text.WordAt(tokens, i) == "half" && text.WordAt(tokens, i+1) == "hour" {
		return time.Hour / 2, i + 2, true
	}
	q, ok := text.QuantityAt(tokens, i)
	if !ok || q.Unit.Measure != unit.Time {
		return 0, i, false
	}
	seconds := q.Amount.Mul(q.Unit.Size).InexactFloat64()
	return time.Duration(seconds) * time.Second, q.To, seconds >= time.Minute.Seconds() && seconds < day.Seconds()
}

// pieceAt reads a day or a time, with the forms that need a diary around them.
func pieceAt(tokens []text.Token, i int, before items, setting calendar.Setting) (calendar.Piece, bool) {
	piece, ok := setting.At(tokens, i)
	if !ok {
		return impliedPieceAt(tokens, i, before, setting)
	}
	// The hours in "lunchtime (12:30-1:30)" and "after lunch (2pm)" say what the name means.
	gloss, glossed := setting.At(tokens, piece.To+1)
	if clock, ok := text.ClockAt(tokens, piece.To+1); ok && !glossed {
		gloss, glossed = setting.Moment(clock), true
	}
	if glossed && piece.Window != nil && gloss.Window != nil && text.WordAt(tokens, piece.To) == "(" &&
		(gloss.To == len(tokens) || tokens[gloss.To].Word == ")") && piece.Named {
		switch piece.To, piece.Named = min(gloss.To+1, len(tokens)), false; {
		case !gloss.Window.Moment:
			piece.Window = gloss.Window
		case piece.Window.From > 0 && piece.Window.To < day:
			piece.Window = gloss.Window
		case piece.Window.To == day:
			piece.Window.From = gloss.Window.From
		default:
			piece.Window.To = gloss.Window.From
		}
	}
	return piece, true
}

// impliedPieceAt reads the bare hours of "at 9, 11 and 2" and "I can do 3", and the initials of "M/W/F".
func impliedPieceAt(tokens []text.Token, i int, before items, setting calendar.Setting) (calendar.Piece, bool) {
	initial := slices.Index([]string{"Su", "M", "T", "W", "Th", "F", "Sa"},
		strings.TrimSuffix(strings.Replace(tokens[i].Text, "Tu", "T", 1), "/"))
	if initial >= 0 && (text.WordAt(tokens, i+1) == "/" || strings.HasSuffix(tokens[i].Text, "/") ||
		i > 0 && strings.HasSuffix(tokens[i-1].Text, "/")) {
		return calendar.Piece{To: i + 1, Days: []time.Weekday{time.Weekday(initial)}}, true
	}
	n := len(before)
	for at(before, n-1).is(and, comma) {
		n--
	}
	previous := at(before, n-1)
	listed := n < len(before) && previous.isHours() && previous.piece.Window.Moment
	if clock, ok := text.ClockAt(tokens, i); ok && tokens[i].Kind == text.Number {
		next, _ := link.PlainAt(tokens, clock.To)
		closed := clock.To == len(tokens) || tokens[clock.To].Kind == text.Symbol || next.Is("function")
		if closed && (listed || n == len(before) && (previous.is(free, leaves, copula, not) || previous.isDay() ||
			previous.says("(") && at(before, n-2).isDay() ||
			previous.says("around", "about"))) {
			return setting.Moment(clock), true
		}
	}
	return calendar.Piece{}, false
}

// settleWord gives a word the meaning that it has between its neighbours.
func settleWord(it, previous, next *item) {
	closes := next == nil || next.is(comma, pause, but, and, so)
	become := func(c class) { it.classes = []string{string(c)} }
	switch {
	case it.is(present) && !next.isTime() && !closes:
		it.classes = []string{string(whereabout), string(copula)}
	case it.is(present) && slices.Contains(text.Words(it.tokens), "not"):
		become(busy)
	case it.says("after") && len(it.tokens) == 1 && (closes || next.is(free, busy)):
		become(afterThat)
	case it.says("before") && len(it.tokens) == 1 && (closes || next.is(free, busy)):
		become(beforeThat)
	case it.says("nothing") && len(it.tokens) == 1 && previous.is(then):
		become(idle)
	case it.says("then") && closes:
		become(thatDay)
	case it.says("/") && !previous.isTime():
		become(pause)
	case it.says("in") && len(it.tokens) == 1 && previous.is(comma, pause) && next.isDay() && next.piece.Days != nil:
		become(free)
	case it.says("just") && (next.unknown() || next.is(having, void)):
		become(filler)
	case it.says("is", "are") && len(it.tokens) == 1 && previous.isTime() && closes:
		become(same)
	case it.says("do", "does") && len(it.tokens) == 1 && previous.isTime() && closes:
		become(free)
	case it.says("will", "should") && next.says("run", "last", "go", "take"), it.says("since") && next.isHours(),
		it.says("run", "runs", "running") && next.isHours() && next.says("until", "from", "through"):
		become(filler)
	case it.is(afterMy) && it.says("after") && previous.says("look", "looking", "looks"):
		become(event)
	case it.says("work") && len(it.tokens) == 1 && (previous.isTime() || previous.is(not, everyDay, rest)) && !next.isTime():
		become(free)
	case it.says("meeting") && (next.isTime() && !previous.is(filler, not, busy, soft, want) || previous.isHours() || previous.unknown()):
		become(event)
	case it.says("so") && len(it.tokens) == 1 && previous.is(not, copula), it.says("schedule", "book") && previous.is(person, filler),
		it.is(free) && it.says("yes", "yeah", "ok", "sure", "great", "cool", "alright") && previous == nil && next != nil,
		it.says("left") && previous.is(person), it.is(label) && previous.isHours() && next.isHours():
		become(filler)
	}
}
