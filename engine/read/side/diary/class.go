package diary

import (
	_ "embed"
	"sync"

	"parley/engine/read/vocab"
)

//go:embed words.txt
var wordFile string

var words = sync.OnceValue(func() *vocab.Lexicon { return vocab.Parse(wordFile) })

// class is a class of words in words.txt.
type class string

// What parts one entry from the next.
const (
	and      class = "and"
	comma    class = "comma"
	label    class = "label" // leads from a day or a heading to what is said of it
	but      class = "but"
	so       class = "so"
	then     class = "then"
	pause    class = "pause"
	except   class = "except"
	provided class = "provided"
	afterMy  class = "after my" // places one part by the engagement in the next
	beforeMy class = "before my"
)

// Whether a time is free or taken.
const (
	busy      class = "busy"
	crowded   class = "crowded" // busy, unless the hours are then spelled out
	free      class = "free"
	idle      class = "idle"    // free for want of plans, which rules out no other day
	anytime   class = "anytime" // free, unless something denies it
	not       class = "not"
	event     class = "event"
	long      class = "long" // an event that takes the rest of the day
	work      class = "work" // free for a meeting, and busy for anything after hours
	present   class = "present"
	keep      class = "keep" // makes "free" mean that it must stay so
	want      class = "want"
	only      class = "only"
	soft      class = "soft"
	reluctant class = "reluctant"
	same      class = "same" // takes the status of the entry before
)

// Where a time begins or ends.
const (
	leaves     class = "leaves"
	departs    class = "departs" // leaves for the days after as well
	arrives    class = "arrives"
	returns    class = "returns" // arrives after days away as well
	starts     class = "starts"
	ends       class = "ends"
	afterThat  class = "after that"
	beforeThat class = "before that"
	thatDay    class = "that day"
	allDay     class = "all day"
	everyDay   class = "every day"
	rest       class = "rest"
	restOfWeek class = "rest of week"
)

// The frame of an entry.
const (
	person     class = "person"
	having     class = "having"
	copula     class = "copula"
	whereabout class = "whereabout" // makes an event of the word after it: "at the vet"
	condition  class = "condition"
	correction class = "correction"
	hedge      class = "hedge"
	void       class = "void" // the time is not, or no longer, in the diary
	chat       class = "chat"
	filler     class = "filler"
)
