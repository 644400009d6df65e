package problem

import "testing"

func TestOneOfAUnitIsSingularWhereThatIsPlain(t *testing.T) {
	for unit, want := range map[string]string{"stars": "1 star", "miles": "1 mile", "mbps": "1 mbps", "inches": "1 inches", "kg": "1 kg"} {
		if got := (Attribute{Type: TypeInteger, Unit: unit}).Format(Int(1), ""); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
