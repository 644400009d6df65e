package render

import "parley/engine/billing"

// Accounts lists keys and allowances with what each has spent this month.
func Accounts(statements ...billing.Statement) Doc {
	var doc Doc
	if len(statements) == 0 {
		doc.Para(Text("There are no keys yet."))
		doc.Try("parley keys create NAME --cap 5")
	}
	var rows [][]string
	for _, s := range statements {
		state := "active"
		switch {
		case s.Revoked():
			state = "revoked"
		case s.Left().IsZero():
			state = "at its cap"
		}
		rows = append(rows, []string{s.Name, string(s.Kind), s.UserID, s.Month.Dollars.Words(), s.Cap.Words(), state})
	}
	doc.Table([]string{"name", "kind", "user", "this month", "cap", "state"}, rows)
	return doc
}
