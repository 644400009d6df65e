package mine

// isAboutReplies reports whether words name the assistant's output or a way of talking.
func isAboutReplies(w words) bool { return w.has("replies", "manner") }

// isAboutStyle reports whether an order says how to talk in general. "Explain things simply" does, and "explain
// inflation simply" has a subject of its own.
func isAboutStyle(w words, in scene) bool {
	if !w.starts("speech", "replies", "manner", "vague manner") {
		return false
	}
	manner, vague := w.has("manner"), w.has("vague manner")
	if w.has("replies") && !w[1:].starts("definite") && (w.hasPlural() || manner || vague || w.starts("reply verb") && w.at(3) != "about") {
		return true
	}
	// "Make it shorter" is about one text; so is "keep it short", once there is a text to mean.
	pointed := w.index("it") >= 0 || w[1:].starts("definite") && w.at(1) != "the"
	if in.afterTask && (pointed || !w.starts("reply verb")) || pointed && !w.starts("convention") || pointed && w.starts("task") {
		return false
	}
	subject := wordsBesidesStyle(w)
	if w.starts("task") {
		return subject == 0 && (manner || vague && !w.starts("give verb"))
	}
	return manner && subject <= 2 || vague && subject == 0
}

func wordsBesidesStyle(w words) int {
	n := 0
	for at := 0; at < len(w); at++ {
		if match, ok := grammar().At(w, at, "speech", "replies", "manner", "vague manner", "plain"); ok {
			at = match.To - 1
		} else if isWord(w[at]) {
			n++
		}
	}
	return n
}

// naming reads "call me Cap" and "treat me as a beginner".
func naming(w words) (stance, bool) {
	name, ok := w.cut("naming")
	if !ok || len(name) == 0 {
		return stance{}, false
	}
	if w.at(0) == "treat" || w.at(1) == "pronouns" {
		return stance{body: w, order: true}, true
	}
	isName := isWord(name[0]) && !name.starts("not a name", "occasion") && (name[0].Capital() || len(topicsOf(name[:1])) == 0)
	return stance{lead: "Call me", body: name, order: true}, isName
}

// grievance reads "you're too wordy" and "your answers are too long".
func grievance(w words) (stance, bool) {
	too := w.index("too")
	if too < 2 || !w[too+1:].starts("manner", "vague manner") || !w[:too].has("copula") || w.starts("self") {
		return stance{}, false
	}
	if w.at(0) == "you" {
		return stance{lead: "Don't be", body: w[too:], order: true}, true
	}
	return stance{lead: "Don't make replies", body: w[too:], order: true}, w[:too].has("replies") && w[:too].hasPlural()
}
