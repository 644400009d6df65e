package options_test

import (
	"testing"

	"parley/engine/problem/problemtest"
)

func TestMain(m *testing.M) { problemtest.Seed(m) }
