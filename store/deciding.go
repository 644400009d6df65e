package store

import "parley/engine"

func (db *DB) decidingStores() engine.DecidingStores {
	return engine.DecidingStores{Problems: problems{db}}
}
