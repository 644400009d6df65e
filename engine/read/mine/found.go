package mine

import "parley/engine/guard"

// Kind says how a preference takes effect.
type Kind string

// The kinds of preference.
const (
	PersonalStyle  Kind = "personal_style"
	Behavioral     Kind = "behavioral_preference"
	HardConstraint Kind = "hard_constraint"
)

// Kinds lists every kind.
func Kinds() []Kind { return []Kind{PersonalStyle, Behavioral, HardConstraint} }

// Dimension says what a preference is about.
type Dimension string

// The dimensions. Constraint stands for whatever the others do not fit.
const (
	Risk        Dimension = "risk"
	Chain       Dimension = "chain"
	AssetClass  Dimension = "asset_class"
	Timing      Dimension = "timing"
	Methodology Dimension = "methodology"
	Style       Dimension = "style"
	Constraint  Dimension = "constraint"
)

// Dimensions lists every dimension.
func Dimensions() []Dimension {
	return []Dimension{Risk, Chain, AssetClass, Timing, Methodology, Style, Constraint}
}

// Found is one durable preference.
type Found struct {
	Kind      Kind      `json:"kind"`
	Dimension Dimension `json:"dimension"`
	// Statement stands without the message around it: "Never trade meme coins".
	Statement string `json:"statement"`
	// Structured is nil unless the guard can enforce the statement.
	Structured *guard.Structure `json:"structured"`
	// Quote is a verbatim part of the message.
	Quote string `json:"quote"`
	// AutoActivate marks an unmistakable standing prohibition of the user's own.
	AutoActivate bool `json:"auto_activate"`
}
