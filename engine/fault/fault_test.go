package fault_test

import (
	"errors"
	"fmt"
	"io"
	"testing"

	"parley/engine/fault"
)

func TestPathsBuildFromTheInsideOut(t *testing.T) {
	err := fault.At(fault.At(fault.Invalidf("not a number"), "facts", "price"), "candidates", 3)
	if got, want := err.Error(), "candidates[3].facts.price: not a number"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestKindAndCauseSurviveWrapping(t *testing.T) {
	err := fmt.Errorf("outer: %w", fault.At(fault.New(fault.Unavailable, "reader: %w", io.EOF), "parties"))
	if !fault.Is(err, fault.Unavailable) || !errors.Is(err, io.EOF) {
		t.Errorf("lost the kind or the cause of %v", err)
	}
	if kind := fault.KindOf(io.EOF); kind != fault.Internal {
		t.Errorf("a plain error is %q", kind)
	}
}

func TestDidYouMean(t *testing.T) {
	known := []string{"visibility", "decide", "preferences"}
	for name, want := range map[string]string{
		"visibilty": `; did you mean "visibility"?`,
		"pref":      `; did you mean "preferences"?`,
		"banana":    "",
	} {
		if got := fault.DidYouMean(name, known); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
