package render

// Welcome is what an empty transcript shows.
func Welcome() Doc {
	var doc Doc
	doc.Para(Strong("Parley"), Text(" learns what you want, and finds what a group can agree on."))
	doc.Heading("Tell it something lasting")
	doc.Line(Code("I never trade meme coins. Also, reply concisely"))
	doc.Heading("Decide with others")
	doc.Line(Code("/options add Lotus: thai, $28, 12 min walk"))
	doc.Line(Code("/options add Forno: pizza, $22, 20 min walk"))
	doc.Line(Code("/side Ana at most $30, closer is better"))
	doc.Line(Code("/decide"))
	doc.Heading("Or watch it work")
	doc.Line(Code("/demo"))
	return doc
}

// Keys lists the keys of the app.
func Keys() Doc {
	var doc Doc
	doc.Heading("Keys")
	for _, key := range [][2]string{
		{"Enter", "send; Alt+Enter or Ctrl+J starts a new line"},
		{"Tab", "complete a command, or move to the next pane"},
		{"Shift+Tab", "next tab; F1, F2 and F3 go straight to one"},
		{"↑ ↓", "input history, or move in a pane"},
		{"PgUp PgDn", "scroll; so does the mouse wheel, and Shift+drag selects text"},
		{"Esc", "stop what is running, or go back"},
		{"Ctrl+Y", "copy the last output"},
		{"Ctrl+C", "stop, clear the input, or quit"},
	} {
		doc.Bullet(Code(key[0]), Text(" "+key[1]))
	}
	return doc
}
