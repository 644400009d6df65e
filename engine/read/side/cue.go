package side

import (
	_ "embed"
	"sync"

	"parley/engine/read/vocab"
)

//go:embed cues.txt
var cueFile string

var cues = sync.OnceValue(func() *vocab.Lexicon { return vocab.Parse(cueFile) })

// cue is a class of words in cues.txt.
type cue string

// Joints between clauses, and between the things in one.
const (
	cuePause     cue = "pause"
	cueComma     cue = "comma"
	cueColon     cue = "colon"
	cueBut       cue = "but"
	cueSo        cue = "so"
	cueBecause   cue = "because"
	cueIf        cue = "if"
	cueOnlyIf    cue = "only if"
	cueUnless    cue = "unless"
	cueAnd       cue = "and"
	cueOr        cue = "or"
	cueWhere     cue = "where"
	cueRelative  cue = "relative"
	cueWith      cue = "with"
	cueOtherwise cue = "otherwise"
)

// The frame of a statement.
const (
	cueSubject  cue = "subject"
	cueVerb     cue = "verb"
	cueHaving   cue = "having" // what one has is the most that one can spend
	cueAny      cue = "any"    // turns a later "but" into "except"
	cueCleft    cue = "cleft"  // leads from a thing to what is said of it: "thai is the one thing I can't eat"
	cueFunction cue = "function"
	cueCommon   cue = "common"
)

// Denial.
const (
	cueNot         cue = "not"         // denies all that follows
	cueNo          cue = "no"          // denies the thing that follows, with what qualifies it
	cueWithout     cue = "without"     // denies only the next thing
	cueVeto        cue = "veto"        // denies what came before: "sushi is out"
	cueScant       cue = "scant"       // a veto of an amount and of all less
	cueFree        cue = "free"        // denies the word before: "nut free"
	cueDealbreaker cue = "dealbreaker" // a veto, except of something that people want
	cueToo         cue = "too"
	cueBusy        cue = "busy"     // denies times only
	cueEvent       cue = "event"    // makes one busy, in a clause that asks for nothing
	cueActivity    cue = "activity" // makes one busy, where the options are appointments
)

// How much a wish matters.
const (
	cueHard        cue = "hard"
	cueKeeping     cue = "keeping" // a denial of losing something, which asks for it
	cueWant        cue = "want"    // a limit, unless something softens it
	cueSoft        cue = "soft"
	cueLiking      cue = "liking"  // a preference, unless something hardens it
	cueFine        cue = "fine"    // acceptable, which is not the same as wanted
	cueOpening     cue = "opening" // makes a time acceptable, where the options are appointments
	cueIndifferent cue = "indifferent"
	cueEasy        cue = "easy" // softens the wish before it: "but I'm easy"
	cueChat        cue = "chat"
	cueClosing     cue = "closing" // holds only at the end of a clause
	cuePast        cue = "past"
	cueTelling     cue = "telling"    // describes the speaker, and not the options
	cueBeforehand  cue = "beforehand" // makes a deadline of the time just named
)

// Words that the audit looks for.
const (
	cueHedge       cue = "hedge"
	cueHearsay     cue = "hearsay"
	cueSour        cue = "sour"     // a poor opinion; after "is" or "would be" it is a veto
	cueRelation    cue = "relation" // ties one number to another
	cueCorrection  cue = "correction"
	cuePreposition cue = "preposition"
	cueLoaded      cue = "loaded"   // a small word that makes an idiom of its neighbours: "over pizza"
	cuePolite      cue = "polite"   // before a bound, as often a limit as a preference
	cueDistaste    cue = "distaste" // a refusal that is as often a preference as a limit
)

// Ranking.
const (
	cueMatters  cue = "matters"
	cueTop      cue = "top"
	cueNext     cue = "next"
	cueLast     cue = "last"
	cueOutranks cue = "outranks"
	cueYields   cue = "yields"
	cueThan     cue = "than"
	cueGood     cue = "good"
	cueBad      cue = "bad"
)

// Comparators and amounts.
const (
	cueLt         cue = "lt"
	cueLe         cue = "le"
	cueGt         cue = "gt"
	cueGtVerb     cue = "gt verb" // is "more than" only before an amount: "must not top $40"
	cueGe         cue = "ge"
	cueEq         cue = "eq"
	cueAbout      cue = "about"
	cueTrailing   cue = "trailing"
	cueLoose      cue = "loose"
	cueBeyond     cue = "beyond"    // an adjective and "than": strictly toward the adjective's end
	cueOrBeyond   cue = "or beyond" // "or" and an adjective: the same, with the bound included
	cuePer        cue = "per"
	cueOffer      cue = "offer"
	cueSelling    cue = "selling"
	cueAlone      cue = "alone"
	cueCouple     cue = "couple"
	cueBesidesMe  cue = "besides me" // one more than the number after it
	cueInAll      cue = "in all"
	cueEach       cue = "each"
	cueStarting   cue = "starting"
	cueQuantifier cue = "quantifier"
)
