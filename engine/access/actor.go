// Package access says who is acting and what a viewer may see.
package access

// DefaultUser is the user when none is named.
const DefaultUser = "default"

// SSHPrefix starts the id of everyone who comes in over SSH, and no local user's.
const SSHPrefix = "ssh:"

// Actor is who a use case runs for. Every use case takes one, and every stored row of theirs carries UserID.
type Actor struct {
	UserID string
	// KeyID names the spending account that pays for model calls: an API key, or the allowance of a remote user.
	// It is empty for the host's own user, who has no cap.
	KeyID string
	// Remote is true for anyone but the person at the host's keyboard. They reach none of the host's tools.
	Remote bool
}

// User returns the actor for someone at the host's own keyboard.
func User(id string) Actor { return Actor{UserID: id} }
