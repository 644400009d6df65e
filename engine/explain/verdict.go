package explain

// Verdict is what a viewer is told became of an option.
type Verdict uint8

// The verdicts, in the order that options are listed. A picked option is a kept one too, but counts only as Picked.
const (
	Picked Verdict = iota
	Kept
	CantTell
	// Unexamined is a feasible option that the budget did not reach.
	Unexamined
	// Sealed stands for any verdict that the viewer may not know.
	Sealed
	// Pending stands for one that does not exist yet, or has not gone out.
	Pending
	Beaten
	CrossedOut
	// NoDeal marks the outside option.
	NoDeal
	verdictCount
)

// Verdicts lists every verdict in order.
func Verdicts() []Verdict {
	return []Verdict{Picked, Kept, CantTell, Unexamined, Sealed, Pending, Beaten, CrossedOut, NoDeal}
}

// Sign is the verdict's one-cell mark. It is always shown with Word.
func (v Verdict) Sign() string {
	return [...]string{"★", "✓", "?", "…", "○", "·", "↓", "✗", "–"}[v]
}

// Word is the verdict as a person reads it.
func (v Verdict) Word() string {
	return [...]string{"picked", "kept", "can't tell", "not compared", "sealed", "not decided", "beaten", "crossed out", "no deal"}[v]
}

// String is the sign and the word.
func (v Verdict) String() string { return v.Sign() + " " + v.Word() }

// MarshalText writes the verdict's name in JSON.
func (v Verdict) MarshalText() ([]byte, error) {
	names := [...]string{"picked", "kept", "cant_tell", "unexamined", "sealed", "pending", "beaten", "crossed_out", "outside_option"}
	return []byte(names[v]), nil
}

func (v Verdict) kept() bool { return v == Picked || v == Kept }
