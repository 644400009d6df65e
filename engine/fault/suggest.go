package fault

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// longestTypo bounds the quadratic work that a long unknown name could ask for.
const longestTypo = 200

// Nearest returns the known name that is closest to name, and whether it is close enough to be a slip for it.
func Nearest(name string, known []string) (nearest string, near bool) {
	name = strings.ToLower(name[:min(len(name), longestTypo)])
	best := -1
	for _, candidate := range known {
		lower := strings.ToLower(candidate)
		distance := levenshtein.ComputeDistance(name, lower)
		if len(name) >= 3 && strings.HasPrefix(lower, name) {
			distance = min(distance, 1)
		}
		if best < 0 || distance < best {
			nearest, best = candidate, distance
		}
	}
	return nearest, best >= 0 && best <= max(2, len(name)/3)
}

// DidYouMean returns `; did you mean "x"?` to end a message with, or "" when no known name is near.
func DidYouMean(name string, known []string) string {
	if nearest, near := Nearest(name, known); near {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	return ""
}
