package fault_test

import (
	"fmt"
	"io/fs"
	"testing"

	"parley/engine/fault"
)

func TestPublic(t *testing.T) {
	marked := fault.ForHost(fault.New(fault.Unavailable, "/srv/parley.db is full"), "the disk is full")
	if marked.Error() != "/srv/parley.db is full" {
		t.Errorf("the host is told %q", marked)
	}
	for err, want := range map[error]string{
		marked:                                 "the disk is full",
		fmt.Errorf("saving: %w", marked):       "the disk is full",
		fault.At(marked, "parties", 0):         "the disk is full",
		fault.Invalidf("say what to look for"): "say what to look for",
		&fs.PathError{Op: "open", Path: "/srv", Err: fs.ErrPermission}: "something went wrong on the server; try again, " +
			"and tell the host if it happens again",
	} {
		if got := fault.Public(err); got.Error() != want || fault.KindOf(got) != fault.KindOf(err) {
			t.Errorf("%v became %q, of kind %s", err, got, fault.KindOf(got))
		}
	}
}
