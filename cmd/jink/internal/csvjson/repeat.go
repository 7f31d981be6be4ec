package csvjson

import (
	"fmt"
	"slices"
	"strings"
)

// Repeats says what becomes of a row that repeats the header, as in files that were joined.
type Repeats string

// With neither of these such a row is refused, since it may also be a record.
const (
	SkipRepeats Repeats = "skip"
	KeepRepeats Repeats = "keep"
)

// checkRepeat reports whether a row is a repeat of the header that is to be skipped.
func (r *Reader) checkRepeat(cells []string) (skip bool, _ error) {
	if r.Repeats == KeepRepeats || !r.hasOnlyNames(cells) && !r.isSeparatorLine(cells) {
		return false, nil
	}
	names := asNames(cells)
	isRepeat := slices.Equal(names, r.names) || r.isSeparatorLine(cells)
	switch {
	case isRepeat && r.Repeats == SkipRepeats:
		return true, nil
	case isRepeat:
		return false, r.fault(0, fmt.Sprintf("the header on line %d is repeated here, as when files are joined; "+
			"use --repeated-header skip, or if this is a record, --repeated-header keep", r.headerLine))
	case slices.Equal(slices.Sorted(slices.Values(names)), slices.Sorted(slices.Values(r.names))):
		return false, r.fault(0, fmt.Sprintf("the header on line %d is repeated here in another order, as when files are joined; "+
			"read each file by itself, or if this is a record, use --repeated-header keep", r.headerLine))
	}
	return false, nil
}

// hasOnlyNames reports whether each cell is a name in the header. Most rows fail at their first.
func (r *Reader) hasOnlyNames(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return !r.isName[asName(cell)] })
}

// asName drops what may stand around a name in a header without being a part of it.
func asName(cell string) string {
	return strings.TrimSpace(strings.TrimPrefix(cell, byteOrderMark))
}

func asNames(cells []string) []string {
	names := make([]string, len(cells))
	for i, cell := range cells {
		names[i] = asName(cell)
	}
	return names
}

// isSeparatorLine reports whether a row repeats the line such as "sep=;" that the file starts with.
func (r *Reader) isSeparatorLine(cells []string) bool {
	if !r.hasSeparatorLine || len(cells) > 2 {
		return false
	}
	line := strings.TrimPrefix(strings.Join(cells, string(r.Separator)), byteOrderMark)
	return strings.EqualFold(line, "sep="+string(r.Separator))
}

// endsInHeader reports whether the header follows the cells of a row on the same line.
func (r *Reader) endsInHeader(cells []string) bool {
	width := len(r.names)
	if width < 2 || len(cells) != 2*width-1 {
		return false
	}
	return strings.HasSuffix(cells[width-1], r.names[0]) && slices.Equal(asNames(cells[width:]), r.names[1:])
}
