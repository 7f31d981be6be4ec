package result

import (
	"math"
	"testing"
)

func TestCompare(t *testing.T) {
	cells := func(jink, a, b float64) []Cell {
		return []Cell{
			{Library: "jink", Family: "v1", Subject: true, Time: jink},
			{Library: "jink-raw", Family: "v1", Subject: true, Time: 1},
			{Library: "a", Family: "v1", Time: a},
			{Library: "b", Family: "v1", Time: b},
			{Library: "loose", Family: "v1", Unchecked: "skips", Time: 1},
			{Library: "broken", Family: "v1", Failure: "wrong: no", Time: 1},
			{Library: "strict", Family: "v2", Time: 5},
		}
	}
	cases := []Case{{Input: "one", Cells: cells(10, 80, 90)}, {Input: "two", Cells: cells(10, 30, 20)}}
	got := Compare(cases, "jink", Peers)
	if math.Abs(got.Mean-4) > 1e-9 || got.Worst != 2 || got.WorstInput != "two" || got.WorstRival != "b" {
		t.Errorf("got %+v, want the mean of 8 and 2, with b on two as the worst", got)
	}
	cases[0].Text = true
	if got := Compare(cases[:1], "jink", Peers); got.Mean != 0.5 {
		t.Errorf("on text the v2 library is a peer: got %+v", got)
	}
	if got := Compare(cases, "broken", Peers); got.Failed != 2 || got.Cases != 0 {
		t.Errorf("a failed library got %+v", got)
	}
}

func TestMiddleMeanIgnoresADisturbedRound(t *testing.T) {
	for _, samples := range [][]float64{{10}, {9, 11}, {10, 500, 9}, {9, 500, 11, 1}, {9, 10, 500, 11, 1}} {
		if got := MiddleMean(samples); got != 10 {
			t.Errorf("MiddleMean(%v) = %v, want 10", samples, got)
		}
	}
}

func TestRough(t *testing.T) {
	for x, want := range map[float64]string{0: "0", 0.0021: "0.0021", 0.954: "0.95", 0.996: "1.0", 1.87: "1.9", 9.96: "10", 2115: "2100"} {
		if got := Rough(x); got != want {
			t.Errorf("Rough(%v) = %s, want %s", x, got, want)
		}
	}
}

func TestSelectMatchesWholeParts(t *testing.T) {
	run := Run{Cases: []Case{{Op: "compact", Set: "docs", Input: "A"}, {Op: "compact-in-place", Set: "docs", Input: "A"}}}
	if got := run.Select("compact"); len(got) != 1 || got[0].Op != "compact" {
		t.Errorf("got %v", got)
	}
}
