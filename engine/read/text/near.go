package text

import "github.com/agnivade/levenshtein"

// Near reports whether one lower-case word can be a slip for the other. Short words must be equal, since most of their
// neighbours are words too; so must first letters, which people seldom get wrong.
func Near(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	switch {
	case a == b:
		return true
	case len(a) < 4 || len(b) < 5 || len(b) > longestStemmed || len(b)-len(a) > 2 || a[0] != b[0]:
		return false
	case len(a) >= 7 && len(b) >= 9:
		return levenshtein.ComputeDistance(a, b) <= 2
	}
	return swapped(a, b) || len(b) >= 6 && levenshtein.ComputeDistance(a, b) == 1
}

// swapped reports whether the words differ only in the order of two neighbouring letters.
func swapped(a, b string) bool {
	for i := 0; i+1 < len(a) && len(a) == len(b); i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}
