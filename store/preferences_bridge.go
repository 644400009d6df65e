package store

import (
	"strings"
	"time"

	"parley/engine/change"
	"parley/engine/playbook"
	"parley/engine/prefs"
)

// The two stores of weights, which have one shape.
const (
	boostTable      = "scenario_boosts"
	multiplierTable = "methodology_priorities"
)

func (u userRows) Bridge(id, edition string, writes prefs.Writes) error {
	seq, err := single[int64](u.row(
		`UPDATE preferences SET bridged = iif(state = 'active', ?3, NULL) WHERE user_id = ?1 AND id = ?2 RETURNING seq`, u.user, id, edition))
	if err != nil {
		return err
	}
	for _, held := range []string{
		`user_tags WHERE preference`, `memories WHERE docid`, boostTable + ` WHERE preference`, multiplierTable + ` WHERE preference`,
	} {
		if err := u.exec(`DELETE FROM `+held+` = ?`, seq); err != nil {
			return err
		}
	}
	if tag := writes.Tag; tag != nil {
		err := u.exec(`INSERT INTO user_tags (user_id, preference, target, value) VALUES (?, ?, ?, ?)`, u.user, seq, tag.Tag, tag.Value)
		if err != nil {
			return err
		}
	}
	if memory := writes.Memory; memory != nil {
		err := u.exec(`INSERT INTO memories (docid, text, terms) VALUES (?, ?, ?)`, seq, memory.Text, strings.Join(memory.Terms, " "))
		if err != nil {
			return err
		}
	}
	for table, weights := range map[string][]playbook.Weight{boostTable: writes.Boosts, multiplierTable: writes.Multipliers} {
		for _, w := range weights {
			err := u.exec(`INSERT INTO `+table+` (user_id, preference, target, weight) VALUES (?, ?, ?, ?)`, u.user, seq, w.Target, w.Amount)
			if err != nil {
				return err
			}
		}
	}
	return u.announce(change.Preference, u.user, id, "bridged")
}

func (u userRows) Writes(id string) (writes prefs.Writes, err error) {
	tags, err := collect(u.tx, scanTag, `SELECT target, value, ?2 FROM user_tags WHERE preference = `+seqOf, u.user, id)
	if err != nil {
		return writes, err
	}
	memories, err := collect(u.tx, scanMemory, `SELECT ?2, text, terms FROM memories WHERE docid = `+seqOf, u.user, id)
	if err != nil {
		return writes, err
	}
	if len(tags) > 0 {
		writes.Tag = &tags[0]
	}
	if len(memories) > 0 {
		writes.Memory = &memories[0]
	}
	weights := func(table string) ([]playbook.Weight, error) {
		return collect(u.tx, scanWeight, `SELECT target, weight FROM `+table+` WHERE preference = `+seqOf+` ORDER BY seq`, u.user, id)
	}
	if writes.Boosts, err = weights(boostTable); err != nil {
		return writes, err
	}
	writes.Multipliers, err = weights(multiplierTable)
	return writes, err
}

func (u userRows) SetTag(tag, value string) error {
	err := u.exec(`DELETE FROM user_tags WHERE user_id = ?1 AND target = ?2 AND preference IS NULL`, u.user, tag)
	if err == nil && value != "" {
		err = u.exec(`INSERT INTO user_tags (user_id, target, value) VALUES (?1, ?2, ?3)`, u.user, tag, value)
	}
	if err != nil {
		return err
	}
	return u.announce(change.Preference, u.user, tag, "tagged")
}

func (u userRows) Tag(tag string, now time.Time) (prefs.TagValue, error) {
	values, err := collect(u.tx, scanTag, `
		SELECT target, value, '' FROM user_tags INDEXED BY user_tags_by_hand WHERE user_id = ?1 AND target = ?3 AND preference IS NULL
		UNION ALL
		SELECT * FROM (
			SELECT t.target, t.value, p.id FROM user_tags t CROSS JOIN preferences p ON p.seq = t.preference
			WHERE t.user_id = ?1 AND t.target = ?3 AND `+inEffect+` ORDER BY t.seq DESC LIMIT 1)`,
		u.user, stamp{&now}, tag)
	if len(values) == 0 {
		return prefs.TagValue{Tag: tag}, err
	}
	return values[0], nil
}

func (u userRows) Recall(terms []string, now time.Time, limit int) ([]prefs.Memory, error) {
	condition, args := "", []any{u.user, stamp{&now}, limit}
	if len(terms) > 0 {
		// In quotes nothing is an operator, and FTS4 has no way to escape a quote.
		phrases := make([]string, len(terms))
		for i, term := range terms {
			phrases[i] = `"` + strings.NewReplacer(`"`, " ", "*", " ", "^", " ").Replace(term) + `"`
		}
		condition, args = `memories MATCH ?4 AND `, append(args, strings.Join(phrases, " OR "))
	}
	return collect(u.tx, scanMemory, `
		SELECT p.id, memories.text, memories.terms FROM memories CROSS JOIN preferences p ON p.seq = memories.docid
		WHERE `+condition+`p.user_id = ?1 AND `+inEffect+` ORDER BY memories.docid DESC LIMIT ?3`, args...)
}

func (u userRows) Boosts(scenarios []string, now time.Time, each int) ([]playbook.Weight, error) {
	return u.weights(boostTable, scenarios, now, each)
}

func (u userRows) Multipliers(methodologies []string, now time.Time, each int) ([]playbook.Weight, error) {
	return u.weights(multiplierTable, methodologies, now, each)
}

func (u userRows) weights(table string, targets []string, now time.Time, each int) ([]playbook.Weight, error) {
	return collect(u.tx, scanWeight, `
		SELECT chosen.target, chosen.weight FROM json_each(?3) wanted CROSS JOIN `+table+` chosen ON chosen.seq IN (
			SELECT w.seq FROM `+table+` w CROSS JOIN preferences p ON p.seq = w.preference
			WHERE w.user_id = ?1 AND w.target = wanted.value AND `+inEffect+` ORDER BY w.seq DESC LIMIT ?4)`,
		u.user, stamp{&now}, asJSON{targets}, each)
}

func scanTag(row scanner) (tag prefs.TagValue, err error) {
	err = row.Scan(&tag.Tag, &tag.Value, &tag.From)
	return tag, err
}

func scanMemory(row scanner) (memory prefs.Memory, err error) {
	var terms string
	err = row.Scan(&memory.From, &memory.Text, &terms)
	memory.Terms = strings.Fields(terms)
	return memory, err
}

func scanWeight(row scanner) (weight playbook.Weight, err error) {
	err = row.Scan(&weight.Target, &weight.Amount)
	return weight, err
}
