package decide

import (
	"errors"

	"parley/engine/fault"
)

// invalidAt locates a fault of the input. Any other, such as a reader that is down, has no place in it.
func invalidAt(err error, steps ...any) error {
	if fault.Is(err, fault.Invalid) {
		return fault.At(err, steps...)
	}
	return err
}

// below drops the first steps of a fault's path: those into a list of one that the caller did not write.
func below(err error, steps int) error {
	known, ok := errors.AsType[*fault.Error](err)
	if !ok {
		return err
	}
	inner := *known
	inner.Path = known.Path[min(steps, len(known.Path)):]
	return &inner
}
