package cli_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/lashley/lashley/internal/testkit"
)

// testdata/released holds experiment files, each with the results that lashley 0.1.0 made of it.
func TestAnExperimentOfFormat1KeepsItsResultsThoughDefaultsChange(t *testing.T) {
	samples := os.DirFS(filepath.Join(repository, "cli/testdata/released"))
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", samples); err != nil {
		t.Fatal(err)
	}
	for _, model := range []string{"gated", "action-net", "hybrid"} {
		succeed(t, "run "+model+".yaml --out "+model)
		if read(t, model+"/results.csv") != read(t, model+".csv") {
			t.Errorf("%s gives other results than it did", model)
		}
	}
	// This model has since come to round otherwise, which its learning magnifies.
	succeed(t, "run leabra-ti.yaml --out leabra-ti")
	got, want := lines(t, "leabra-ti/results.csv"), lines(t, "leabra-ti.csv")
	isSameRow := func(a, b []string) bool {
		return slices.Equal(a[:5], b[:5]) && testkit.Near(number(t, a[5]), number(t, b[5]), 1e-3)
	}
	if !slices.EqualFunc(got[1:], want[1:], isSameRow) {
		t.Error("leabra-ti gives other results than it did")
	}
}
