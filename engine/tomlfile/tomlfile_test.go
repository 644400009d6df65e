package tomlfile_test

import (
	"strings"
	"testing"

	"parley/engine/tomlfile"
)

type settings struct {
	Name  string   `toml:"name"`
	Hours float64  `toml:"hours"`
	Words []string `toml:"words"`
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	for _, file := range []string{"name='é'\n", "\ufeffname = \"é\"\r\n", "\xff\xfen\x00a\x00m\x00e\x00=\x00'\x00\xe9\x00'\x00"} {
		var got settings
		if err := tomlfile.Decode([]byte(file), &got); err != nil || got.Name != "é" {
			t.Errorf("%q gave %+v, %v", file, got, err)
		}
	}
}

func TestAFaultNamesItsLineAndItsCause(t *testing.T) {
	for line, want := range map[string]string{
		`title = "a"`:          `no setting called "title"`,
		`hours = "12"`:         "a number, with no quotes",
		`name = 7`:             "text in quotes",
		`words = "sow"`:        "a list",
		`name = “a”`:           "curly quote",
		"name\u00a0= 'a'":      "no-break space",
		"name = 'a'\rhours=1":  "carriage return",
		"# note\rname = 'a'\r": "carriage return",
	} {
		err := tomlfile.Decode([]byte("# settings\n"+line+"\n"), &settings{})
		if err == nil || !strings.HasPrefix(err.Error(), "line 2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want line 2 and %q", line, err, want)
		}
	}
}
