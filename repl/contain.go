package repl

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"parley/engine/fault"
)

// contained is handle for a process that serves others too: a panic fails this input alone, and a remote user is told
// nothing that was written for the host.
func (r *REPL) contained(ctx context.Context, input Input) (err error) {
	log := r.engine.Env.Log
	defer func() {
		if cause := recover(); cause != nil {
			// The value may quote the user, so the log gets only its type.
			log.ErrorContext(ctx, "a command panicked", "type", fmt.Sprintf("%T", cause), "stack", string(debug.Stack()))
			err = fmt.Errorf("this is a fault in Parley, so please report it: %v", cause)
		} else if fault.Is(err, fault.Unavailable) || fault.Is(err, fault.Internal) && ctx.Err() == nil {
			log.WarnContext(ctx, "a command failed", "user", r.actor.UserID, "error", err)
		}
		if !errors.Is(err, context.Canceled) {
			err = r.shown(err)
		}
	}()
	return r.handle(ctx, input)
}

// shown is an error as this user may see it.
func (r *REPL) shown(err error) error {
	if err != nil && r.actor.Remote {
		return fault.Public(err)
	}
	return err
}
