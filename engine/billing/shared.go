package billing

import (
	"context"

	"parley/engine/access"
)

// SharedAllowance names the allowance that SSH users draw on together, however many of them there are.
const SharedAllowance = access.SSHPrefix + "shared"

// Sharer returns the actor for a remote user who spends their own allowance if they have one, and else the shared one.
func (a *Accounts) Sharer(ctx context.Context, userID string) (access.Actor, error) {
	actor := RemoteUser(userID)
	own, err := a.Statement(ctx, actor)
	if own.Cap.IsZero() {
		actor.KeyID = allowanceOf(SharedAllowance).ID
	}
	return actor, err
}
