package side

import (
	"slices"
)

// clause is a part of a sentence that takes one stance toward the things in it.
type clause struct {
	marks marks
	// joint is how the clause is attached to the one before, or "" at the start of a sentence. opener is its word.
	joint  cue
	opener *mark
	// joints are all the marks between the clause before and this one.
	joints marks
	// owner is the party whose columns "the rent" and "the big room" mean.
	owner string
	terms []*term
	// number is a bound that had no comparator, which a later "that" can stand for.
	number *term
	stance stance
	// leads says that a comma or a conjunction stands before the clause's own joint.
	leads bool
	// heads says that a colon or a dash follows, and headed that a heading gave the clause its stance.
	heads, headed bool
	// questions says that its sentence is a question, and asking that it is one of yes or no.
	questions, asking bool
	// understood says that the clause has changed a neighbour, or has had its firmness settled by one.
	understood bool
	// explanatory says that it gives the reason for a neighbour, and conceded that a "but" with a wish of its own follows.
	explanatory, conceded bool
	// inList says that another clause of its sentence has terms too.
	inList bool
	// confirmed says that the next clause softened it, which shows that it was a wish.
	confirmed bool
}

// longestClause bounds the work on one clause, whose marks are compared with one another.
const longestClause = 120

// cut divides a sentence into clauses.
func cut(sentence marks) []*clause {
	clauses := []*clause{{}}
	for i, m := range sentence {
		current := clauses[len(clauses)-1]
		rest := sentence[i+1 : min(i+1+longestClause, len(sentence))]
		retag(sentence.part(i-longestClause, i), current.marks, m, rest)
		joint, keep := jointAt(current, m, rest)
		switch {
		case joint == "" && len(current.marks) < longestClause:
			current.marks = append(current.marks, m)
			continue
		case len(current.marks) > 0 || isCondition(current.joint):
			current.heads = joint == cueColon || m.word() == "-"
			current = &clause{joint: joint, opener: m}
			clauses = append(clauses, current)
		case joint != cueComma && joint != cueAnd && joint != cuePause:
			current.joint, current.opener, current.leads = joint, m, true
		}
		if keep || joint == "" {
			current.marks, current.opener = append(current.marks, m), nil
		} else {
			current.joints = append(current.joints, m)
		}
	}
	return slices.DeleteFunc(clauses, func(c *clause) bool { return len(c.marks) == 0 })
}

func isCondition(joint cue) bool { return joint == cueIf || joint == cueOnlyIf || joint == cueUnless }

// takesStance reports whether the marks are more than a list of things.
func takesStance(ms marks) bool {
	return ms.has(cueSubject, cueVerb, cueHard, cueSoft, cueLiking, cueFine, cueIndifferent, cueTop, cueLast) ||
		ms.has(cueNot, cueNo, cueVeto, cueBusy) || ms.some(func(m *mark) bool { return m.is(cueWant) && !m.says("please") })
}

func isMoney(m *mark) bool { return m.amount != nil && m.amount.last().Currency != "" }
