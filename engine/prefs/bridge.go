package prefs

import (
	"context"

	"parley/engine/playbook"
	"parley/engine/profile"
	"parley/engine/read/mine"
)

// BridgeLog is the name under which a failure of the bridge is logged.
const BridgeLog = "learning/preference-bridge"

// Writes is what one row puts into the four stores.
type Writes struct {
	Tag         *TagValue         `json:"user_tag,omitempty"`
	Memory      *Memory           `json:"memory,omitempty"`
	Boosts      []playbook.Weight `json:"scenario_boosts,omitempty"`
	Multipliers []playbook.Weight `json:"methodology_multipliers,omitempty"`
}

// TagValue is one tag of a user's profile.
type TagValue struct {
	Tag   string `json:"tag"`
	Value string `json:"value"`
	// From is the id of the row that set it, or "" when it was set by hand.
	From string `json:"-"`
}

// Memory is a personal style, mirrored where it can be searched.
type Memory struct {
	// From is the id of the row that it mirrors.
	From string `json:"-"`
	Text string `json:"text"`
	// Terms are what it is found by.
	Terms []string `json:"-"`
}

// implied returns what the four stores should hold for a row. It depends on nothing but the row and the catalog, so
// the bridge can run any number of times, in any order.
func implied(row Row, catalog playbook.Catalog) Writes {
	var writes Writes
	if row.State != Active {
		return writes
	}
	switch row.Kind {
	case mine.HardConstraint:
		if tag, _, err := profile.Cut(string(row.BridgesUserTag)); err == nil {
			writes.Tag = &TagValue{Tag: tag.ID, Value: tag.ValueIn(row.Statement), From: row.ID}
		}
	case mine.PersonalStyle:
		writes.Memory = &Memory{From: row.ID, Text: row.Statement, Terms: subjectsOf(row.Statement)}
	case mine.Behavioral:
		writes.Boosts = catalog.Boosts(row.Statement)
	}
	writes.Multipliers = catalog.Multipliers(row.Statement)
	return writes
}

// Repair finishes what the bridge left undone when a process last failed or died, and applies playbooks that have
// changed since. With nothing dirty it is one look at an index.
func (s *Service) Repair(ctx context.Context) {
	users, err := s.store.DirtyUsers(ctx, s.playbooks.Edition)
	s.logBridge(ctx, err)
	for _, userID := range users {
		s.reconcile(ctx, userID)
	}
}

// reconcile brings the four stores up to the current state of each dirty row. After a failure they stay dirty.
func (s *Service) reconcile(ctx context.Context, userID string) {
	s.logBridge(ctx, s.store.Write(ctx, userID, func(w Writer) error {
		rows, err := w.Dirty(s.playbooks.Edition)
		if err != nil || len(rows) == 0 {
			return err
		}
		// A fault in the user's file is reported by /context. Mending it makes a new edition, and every row dirty again.
		catalog, _ := s.playbooks.Catalog()
		for _, row := range rows {
			if err := w.Bridge(row.ID, s.playbooks.Edition, implied(row, catalog)); err != nil {
				return err
			}
		}
		return nil
	}))
}

func (s *Service) logBridge(ctx context.Context, err error) {
	if err != nil {
		s.env.Log.WarnContext(ctx, "the bridge is behind, and will try again at the next change or start", "logger", BridgeLog, "error", err)
	}
}
