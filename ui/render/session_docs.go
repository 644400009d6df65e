package render

import "parley/engine/session"

// SessionDocs lays out the participant docs of a session, with the commands of the app.
func SessionDocs(docs session.Docs) Doc {
	var doc Doc
	doc.Heading(docs.Title)
	for _, section := range docs.Sections {
		doc.Heading(section.Heading)
		for _, point := range section.Points {
			doc.Bullet(Text(point))
		}
	}
	doc.Heading("In Parley")
	for _, call := range docs.Calls {
		doc.Bullet(Code(call.Slash), Text(" to "+call.Does))
	}
	return doc
}

// SessionMarkdown is the participant docs as a markdown file, which also says how to take part over HTTP.
func SessionMarkdown(docs session.Docs) string {
	doc := SessionDocs(docs)
	doc.Heading("Over HTTP")
	doc.Para(Text("Send your code in the header "), Code("X-Session-Code"), Text(". No API key is needed."))
	for _, call := range docs.Calls {
		line := Line{Code(call.Line), Text(" to " + call.Does)}
		if call.Body != "" {
			line = append(line, Text(", with a body such as "), Code(call.Body))
		}
		doc.Bullet(line...)
	}
	return doc.ToMarkdown()
}
