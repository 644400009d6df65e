package fault

import "errors"

// forHost is an error whose own words name something of the host's, such as a path or a server.
type forHost struct {
	error
	public string
}

func (e forHost) Unwrap() error { return e.error }

// ForHost marks err as written for the host alone, and gives the sentence that anyone else gets in its place.
func ForHost(err error, public string) error {
	return &Error{Kind: KindOf(err), err: forHost{err, public}}
}

// Public returns what a remote user may be told of err. An error without a kind was written for nobody, and is withheld.
func Public(err error) error {
	if marked, ok := errors.AsType[forHost](err); ok {
		return New(KindOf(err), "%s", marked.public)
	}
	if Is(err, Internal) {
		return New(Internal, "something went wrong on the server; try again, and tell the host if it happens again")
	}
	return err
}
