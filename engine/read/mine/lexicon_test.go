package mine

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"parley/engine/read/vocab"
)

// The code names classes in strings, so a slip on either side would only ever fail to match.
func TestCodeAndLexiconNameTheSameClasses(t *testing.T) {
	names, _ := filepath.Glob("*.go")
	var code strings.Builder
	for _, name := range names {
		content, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.HasSuffix(name, "_test.go") {
			code.Write(content)
		}
	}
	defined := map[string]bool{}
	for _, file := range []string{"clause", "stance", "verbs", "style", "opinion", "restriction", "activation", "meanings"} {
		for class := range vocab.Classes(lexiconFile(file)) {
			defined[class] = true
			if !strings.Contains(class, ":") && !strings.Contains(code.String(), `"`+class+`"`) {
				t.Errorf("nothing uses [%s] of %s.txt", class, file)
			}
		}
	}
	lookUps := regexp.MustCompile(`\.(?:cut|starts|ends|are|has|hasBut|skip|trim|before|is|says|Is)\(("[^)]*")\)`)
	for _, call := range lookUps.FindAllStringSubmatch(code.String(), -1) {
		for class := range strings.SplitSeq(call[1], ", ") {
			if !defined[strings.Trim(class, `"`)] {
				t.Errorf("%s names no class of the lexicon", call[0])
			}
		}
	}
}
