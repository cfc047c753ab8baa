package report

import (
	"strings"
	"testing"

	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"

	"github.com/lashley/lashley"
)

func TestLongLabelsLeaveRoomForTheCellsOfAMatrix(t *testing.T) {
	for _, label := range []string{"chain", strings.Repeat("W", 100)} {
		cell := &MatrixCell{Passes: "1/1", Grade: "most"}
		m := Matrix{
			Columns: []MatrixColumn{{Check: lashley.Check{Name: "plain"}}, {Check: lashley.Check{Name: "repeat"}}},
			Rows:    []MatrixRow{{Label: label, Cells: []*MatrixCell{cell, cell}}},
		}
		panel := m.sheet().panels[0]
		cells := panel.DataCanvas(draw.NewCanvas(new(recorder.Canvas), 720, panel.height))
		if height := cells.Size().Y; height < 2*14 {
			t.Errorf("with a label of %d letters, two rows of cells are %.0f points high", len(label), height)
		}
	}
}
