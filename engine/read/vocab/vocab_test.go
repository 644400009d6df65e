package vocab_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"parley/engine/read/text"
	"parley/engine/read/vocab"
)

func TestLongestPhraseWins(t *testing.T) {
	lexicon := vocab.Parse("# comment\n[denial]\nno, can't\n[ceiling]\n{no|not} more than, [a] maximum [of]\n[liking]\nenjoy*\n")
	source := "cant say, no more than a maximum of 3, enjoying it"
	tokens := text.Tokenize(source)
	var got []string
	for _, match := range lexicon.All(tokens) {
		got = append(got, match.Classes[0]+": "+text.Quote(source, tokens[match.From:match.To]))
	}
	if diff := cmp.Diff([]string{"denial: cant", "ceiling: no more than", "ceiling: a maximum of", "liking: enjoying"}, got); diff != "" {
		t.Error(diff)
	}
	if match, _ := lexicon.At(tokens, 4, "denial"); match.To != 5 {
		t.Errorf("a class's own phrase should win over a longer one of another class: %+v", match)
	}
}
