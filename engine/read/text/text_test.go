package text_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"parley/engine/read/text"
)

func TestWords(t *testing.T) {
	for source, want := range map[string]string{
		"I cant, won’t & wouldn't":  "i can not , will not and would not",
		"id rather not show my id":  "i would rather not show my id",
		"Zoë's café w/o Wi-Fi pls":  "zoe 's cafe without wi fi please",
		"9:30-11 on 2027-03-04 <=3": "9:30 - 11 on 2027-03-04 <= 3",
	} {
		if got := strings.Join(text.Words(text.Tokenize(source)), " "); got != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}

func TestSentences(t *testing.T) {
	var got []string
	for _, sentence := range text.Sentences("Rated 4.5, e.g. Dr. Lee's. Max $1,200. ok?!\n- by 5 p.m. Friday") {
		got = append(got, sentence.Text)
	}
	if diff := cmp.Diff([]string{"Rated 4.5, e.g. Dr. Lee's.", "Max $1,200.", "ok?!", "by 5 p.m. Friday"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestQuantities(t *testing.T) {
	for source, want := range map[string]string{
		"$1.2k": "1200 USD", "1.200,50 €": "1200.5 EUR", "₹1,20,000": "120000 INR", "$2m": "2000000 USD", "forty-five bucks": "45 USD",
		"two thousand five hundred": "2500", "a hundred and ten": "110", "15%": "15 %", "3x": "3", "half an hour": "0.5 h",
		"an hour and a half": "1.5 h", "1h30": "90 min", "2 hours and 15 minutes": "135 min", "60 m2": "60 m²", "4 in the car": "4",
	} {
		q, _ := text.QuantityAt(text.Tokenize(source), 0)
		if got := strings.TrimSpace(fmt.Sprint(q.Amount, " ", string(q.Currency)+q.Unit.Symbol)); got != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}

func TestClocks(t *testing.T) {
	for source, want := range map[string]string{
		"5pm": "17h0m0s", "12am": "0s", "12:15 p.m.": "12h15m0s", "7.30 pm": "19h30m0s", "quarter to nine": "8h45m0s", "midnight": "24h0m0s",
	} {
		if clock, ok := text.ClockAt(text.Tokenize(source), 0); !ok || clock.Since.String() != want {
			t.Errorf("%s: got %v, want %s", source, clock.Since, want)
		}
	}
}

func TestNear(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"balcny", "balcony"}: true, {"suhsi", "sushi"}: true, {"walk", "wall"}: false, {"tuesday", "thursday"}: false,
	} {
		if text.Near(pair[0], pair[1]) != want {
			t.Errorf("%v: want %v", pair, want)
		}
	}
}

// FuzzTokenize holds that every token is a part of the source, and that the readers of numbers and times accept any.
func FuzzTokenize(f *testing.F) {
	f.Add("I can’t pay $1,200.50 - half past 9:30 p.m. 1h30 \xff'x")
	f.Fuzz(func(t *testing.T, source string) {
		for _, sentence := range text.Sentences(source) {
			for i, token := range sentence.Tokens {
				if source[token.Start:token.End] != token.Text {
					t.Fatalf("%q is not at its offsets", token.Text)
				}
				text.QuantityAt(sentence.Tokens, i)
				text.ClockAt(sentence.Tokens, i)
			}
		}
	})
}
