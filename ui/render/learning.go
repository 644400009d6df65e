package render

import "parley/repl"

func learningEvent(repl.LearningEvent) Doc { return Doc{} }
