package front

// lookUp settles rows on any number of axes, by indexing one contender of each point and looking every row up.
func (s *search) lookUp(rows []int32) {
	// Contenders go first, so that the first row of a point is a contender if any is.
	byRole := make([]int32, 0, len(rows))
	for _, role := range []Role{Contender, Target} {
		for _, row := range rows {
			if s.roles[row] == role {
				byRole = append(byRole, row)
			}
		}
	}
	indexed, others := rows[:0], []int32(nil)
	for at, first := range s.points.Firsts(byRole) {
		if row := byRole[at]; int(first) == at && s.roles[row] == Contender {
			indexed = append(indexed, row)
		} else {
			others = append(others, row)
		}
	}
	index := NewIndex(s.points, indexed)

	// In the index's own order, one look-up visits much the same nodes as the last, and finds them in the cache.
	targets := s.affordable(append(indexed, others...))
	proceed := func(done int) bool { return s.proceed(len(rows) - done) }
	s.Comparisons += int64(inParallel(len(targets), batch, proceed, func(from, to int) {
		for i, witness := range index.Find(targets[from:to], func(row, target int32) bool { return !s.points.Equal(row, target) }) {
			s.Witnesses[targets[from+i]] = witness
		}
	}))
}
