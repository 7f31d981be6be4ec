// Command draw reads a JSON array of charts on standard input and writes them as SVG files to a folder.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/color"
	"io"
	"os"
	"path/filepath"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/jink-json/jink/bench/internal/chart"
	"github.com/jink-json/jink/bench/internal/result"
)

const (
	width       vg.Length = 660
	margin      vg.Length = 12
	headHeight  vg.Length = 46
	panelChrome vg.Length = 34 // a panel's title and the space below it
	barPitch    vg.Length = 14
)

var (
	ink    = color.RGBA{0x1f, 0x23, 0x28, 0xff}
	faint  = color.RGBA{0x59, 0x63, 0x6e, 0xff}
	colors = map[chart.Kind]color.Color{
		chart.Subject:   color.RGBA{0x09, 0x69, 0xda, 0xff},
		chart.Peer:      color.RGBA{0x8c, 0x95, 0x9f, 0xff},
		chart.Unchecked: color.RGBA{0xe6, 0xcf, 0xa3, 0xff},
	}
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: draw FOLDER < charts.json")
		os.Exit(2)
	}
	if err := drawAll(os.Stdin, os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "draw:", err)
		os.Exit(1)
	}
}

func drawAll(in io.Reader, dir string) error {
	var charts []chart.Chart
	if err := json.NewDecoder(in).Decode(&charts); err != nil {
		return err
	}
	for _, c := range charts {
		svg, err := render(c)
		if err != nil {
			return fmt.Errorf("%s: %w", c.Name, err)
		}
		if err := os.WriteFile(filepath.Join(dir, c.Name+".svg"), svg, 0o644); err != nil {
			return err
		}
	}
	return nil
}

func style(size vg.Length, c color.Color) text.Style {
	return text.Style{Color: c, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}, Handler: plot.DefaultTextHandler}
}

func render(c chart.Chart) ([]byte, error) {
	rows := (len(c.Panels) + c.Columns - 1) / c.Columns
	bars := make([]int, rows) // the most in any panel of each row
	for i, p := range c.Panels {
		bars[i/c.Columns] = max(bars[i/c.Columns], len(p.Bars))
	}
	height := margin + headHeight
	for _, n := range bars {
		height += panelChrome + barPitch*vg.Length(n)
	}

	svg := vgsvg.New(width, height)
	canvas := draw.New(svg)
	canvas.SetColor(color.White) // the text would be lost on a dark page
	canvas.Fill(canvas.Path())
	canvas.FillText(style(14, ink), vg.Point{X: margin, Y: height - margin - 14}, c.Title)
	canvas.FillText(style(9, faint), vg.Point{X: margin, Y: height - margin - 30}, c.Note)

	top, column := height-margin-headHeight, (width-margin)/vg.Length(c.Columns)
	for i, p := range c.Panels {
		if i > 0 && i%c.Columns == 0 {
			top -= panelChrome + barPitch*vg.Length(bars[i/c.Columns-1])
		}
		left := margin + column*vg.Length(i%c.Columns)
		canvas.FillText(style(11, ink), vg.Point{X: left, Y: top - 11}, p.Title)
		area := draw.Canvas{Canvas: svg, Rectangle: vg.Rectangle{
			Min: vg.Point{X: left, Y: top - 16 - barPitch*vg.Length(len(p.Bars))},
			Max: vg.Point{X: left + column - margin, Y: top - 16},
		}}
		if err := drawPanel(area, p); err != nil {
			return nil, err
		}
	}
	var out bytes.Buffer
	_, err := svg.WriteTo(&out)
	// Few machines have the font that the text was measured in; these have its widths.
	return bytes.ReplaceAll(out.Bytes(), []byte("font-family:Liberation Sans"), []byte("font-family:Liberation Sans,Arial,Helvetica,sans-serif")), err
}

func drawPanel(area draw.Canvas, panel chart.Panel) error {
	const labelWidth, valueWidth = 68, 30
	bars := draw.Crop(area, labelWidth, -valueWidth, 0, 0)
	p := plot.New()
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, 1, -0.5, float64(len(panel.Bars))-0.5
	for _, bar := range panel.Bars {
		p.X.Max = max(p.X.Max, bar.Value)
	}
	x, y := p.Transforms(&bars)
	for i, bar := range panel.Bars {
		row := float64(len(panel.Bars) - 1 - i)
		b, err := plotter.NewBarChart(plotter.Values{bar.Value}, barPitch-3)
		if err != nil {
			return err
		}
		b.Horizontal, b.XMin, b.Color, b.LineStyle.Width = true, row, colors[bar.Kind], 0
		b.Plot(bars, p)

		words := style(9, faint)
		if bar.Kind == chart.Subject {
			words.Color = colors[chart.Subject]
		}
		words.YAlign = draw.YCenter
		area.FillText(words, vg.Point{X: x(bar.Value) + 3, Y: y(row)}, result.Number(bar.Value)+"×")
		words.XAlign = draw.XRight
		area.FillText(words, vg.Point{X: x(0) - 4, Y: y(row)}, bar.Label)
	}
	return nil
}
