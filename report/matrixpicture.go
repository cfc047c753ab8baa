package report

import (
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// gradeColours are those of the table in the page.
var gradeColours = map[string]color.Color{
	"most": color.RGBA{0xb9, 0xdc, 0xf2, 0xff}, "some": color.RGBA{0xf1, 0xf1, 0xe6, 0xff}, "few": color.RGBA{0xf8, 0xd3, 0xb8, 0xff},
}

// mostPictured is the most conditions that a picture has room for.
const mostPictured = 24

// sheet draws the matrix with a row for each check. It leaves out the conditions that have no verdict at all.
func (m *Matrix) sheet() *sheet {
	s := new(sheet)
	rows := slices.DeleteFunc(slices.Clone(m.Rows), func(row MatrixRow) bool {
		return !slices.ContainsFunc(row.Cells, func(cell *MatrixCell) bool { return cell.Grade != "" })
	})
	if len(rows) == 0 || len(rows) > mostPictured {
		return s
	}
	s.explain("Each number counts the seeds that pass. Blue means that most do, and orange that few do. A blank has no verdict, and the table below says why.")
	var ticks plot.ConstantTicks
	var longest vg.Length // of the conditions' labels, which stand upright beneath the cells
	for x, row := range rows {
		label := short(row.Label)
		ticks = append(ticks, plot.Tick{Value: float64(x), Label: label})
		longest = max(longest, lettering(9.5).Width(label))
	}
	p := s.addPanel("", "", longest+vg.Length(20+16*len(m.Columns)))
	var names []string
	for _, column := range m.Columns {
		names = append(names, column.Name)
	}
	nameRows(p, names)
	p.X.Tick.Marker, p.X.Tick.Length, p.X.Width = ticks, 0, 0
	p.X.Tick.Label.Rotation, p.X.Tick.Label.XAlign, p.X.Tick.Label.YAlign = math.Pi/2, text.XRight, text.YCenter
	const leastColumns = 8 // so that a few are not drawn wide
	include(&p.X, -0.5, float64(max(len(rows), leastColumns))-0.5)
	letters := lettering(8)
	letters.XAlign, letters.YAlign = text.XCenter, text.YCenter
	p.Add(drawing(func(c draw.Canvas, at func(x, y float64) vg.Point) {
		const half = 0.46
		for i, row := range rows {
			for j, cell := range row.Cells {
				x, y := float64(i), float64(-j)
				if cell.Grade == "" {
					continue
				}
				c.FillPolygon(gradeColours[cell.Grade], []vg.Point{at(x-half, y-half), at(x+half, y-half), at(x+half, y+half), at(x-half, y+half)})
				count, _, _ := strings.Cut(cell.Passes, "/")
				c.FillText(letters, at(x, y), count)
			}
		}
	}))
	return s
}
