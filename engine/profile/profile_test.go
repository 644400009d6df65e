package profile_test

import (
	"testing"

	"parley/engine/profile"
)

func TestAConstraintNamesATagAndItsValue(t *testing.T) {
	for statement, want := range map[string]string{
		"Only suggest conservative risks": "risk_profile=conservative",
		"Never take aggressive risks":     "risk_profile=Never take aggressive risks",
		"Only hold large-cap stocks":      "asset_tier=large cap",
		"Never panic sell":                "fud_immunity=Never panic sell",
		"Never eat walnuts":               "",
	} {
		got := ""
		if tag, _, err := profile.Cut(profile.Named(statement)); err == nil {
			got = tag.ID + "=" + tag.ValueIn(statement)
		}
		if got != want {
			t.Errorf("%q gave %q, want %q", statement, got, want)
		}
	}
}

func TestEveryTagIsFoundByIDAndByName(t *testing.T) {
	if len(profile.Tags()) != 11 {
		t.Errorf("there are %d tags", len(profile.Tags()))
	}
	for _, tag := range profile.Tags() {
		for _, name := range []string{tag.ID, tag.Name} {
			if found, rest, err := profile.Cut(name + " very high"); err != nil || found.ID != tag.ID || rest != "very high" {
				t.Errorf("%q gave %s, %q, %v", name, found.ID, rest, err)
			}
		}
	}
}
