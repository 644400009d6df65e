package solve

import (
	"iter"
	"math/bits"
	"slices"
)

// bitset is a set of options. The nil bitset is empty, and can be read but not added to.
type bitset []uint64

func newBitset(options int) bitset { return make(bitset, (options+63)/64) }

func (b bitset) add(option int) { b[option>>6] |= 1 << (option & 63) }

func (b bitset) remove(option int) { b[option>>6] &^= 1 << (option & 63) }

func (b bitset) has(option int) bool { return b != nil && b[option>>6]>>(option&63)&1 != 0 }

func (b bitset) count() (options int) {
	for _, word := range b {
		options += bits.OnesCount64(word)
	}
	return options
}

func (b bitset) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range b {
			for ; word != 0; word &= word - 1 {
				if !yield(i*64 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// or returns the union, which is nil only if both are. It may change b, but never other.
func (b bitset) or(other bitset) bitset {
	if b == nil {
		return slices.Clone(other)
	}
	for i, word := range other {
		b[i] |= word
	}
	return b
}

// and returns the intersection, in b.
func (b bitset) and(other bitset) bitset {
	for i := range b {
		b[i] &= other[i]
	}
	return b
}

// complement returns the options below the count that b does not hold, in b.
func (b bitset) complement(options int) bitset {
	for i := range b {
		b[i] = ^b[i]
	}
	if spare := len(b)*64 - options; spare > 0 {
		b[len(b)-1] &= ^uint64(0) >> spare
	}
	return b
}

func everyOption(options int) bitset { return newBitset(options).complement(options) }
