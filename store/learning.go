package store

import "parley/engine"

func (db *DB) learningStores() engine.LearningStores {
	return engine.LearningStores{Prefs: preferences{db}, Rules: rules{db}}
}
