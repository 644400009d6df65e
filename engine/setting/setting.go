// Package setting keeps the small choices of each user, such as their theme.
package setting

import (
	"context"

	"parley/engine/access"
)

// Name names a setting.
type Name string

// Theme is the colour theme of the app.
const Theme Name = "theme"

// Store keeps each user's settings. One that was never set is "".
type Store interface {
	Get(ctx context.Context, actor access.Actor, name Name) (string, error)
	Set(ctx context.Context, actor access.Actor, name Name, value string) error
}
