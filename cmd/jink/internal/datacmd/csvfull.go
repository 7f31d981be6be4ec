package datacmd

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/jink-json/jink/rawjson"
)

// The limits on the columns that are taken from the records. Past them the names
// are data, such as IDs, and the table would grow with the square of the input.
const (
	maxColumns     = 1 << 16
	maxHeaderBytes = 8 << 20
)

var errTooManyColumns = fmt.Errorf("the records have over %d different members, or %d MiB of names; choose some with --columns", maxColumns, maxHeaderBytes>>20)

// A fullTable has a column for each name that any record has. The header is known
// only after the last record, so the rows wait in a spool. There a row is its
// number of cells, and then the column, the length and the text of each.
type fullTable struct {
	w           *rowWriter
	names       []string // in order of first appearance
	position    map[string]int
	headerBytes int
	rows        int
	spool       spool
	encoded     []byte // the latest row
	err         error  // why the table cannot be printed
}

func (t *fullTable) add(record rawjson.Span) error {
	if t.err == nil {
		t.err = t.store(record)
	}
	return t.err
}

func (t *fullTable) store(record rawjson.Span) error {
	var cells uint64
	for range record.Children() {
		cells++
	}
	row := binary.AppendUvarint(t.encoded[:0], cells)
	for member := range record.Children() {
		column, err := t.columnFor(member.Name())
		if err != nil {
			return err
		}
		cell := t.w.cell(member)
		row = binary.AppendUvarint(row, uint64(column))
		row = binary.AppendUvarint(row, uint64(len(cell)))
		row = append(row, cell...)
	}
	t.encoded = row
	t.rows++
	return t.spool.write(row)
}

func (t *fullTable) columnFor(name string) (int, error) {
	if i, ok := t.position[name]; ok {
		return i, nil
	}
	t.headerBytes += len(name)
	if len(t.names) == maxColumns || t.headerBytes > maxHeaderBytes {
		return 0, errTooManyColumns
	}
	t.position[name] = len(t.names)
	t.names = append(t.names, name)
	return len(t.names) - 1, nil
}

func (t *fullTable) finish() error {
	defer t.spool.close()
	switch {
	case t.err != nil || t.rows == 0: // the error has been reported with its file
		return nil
	case len(t.names) == 0:
		return errors.New("no record has a member to make a column of")
	}
	stored, err := t.spool.reader()
	if err == nil {
		err = t.w.printHeader(t.names)
	}
	row := make([]string, len(t.names))
	for i := 0; i < t.rows && err == nil; i++ {
		clear(row)
		if err := t.load(stored, row); err != nil {
			return spoolTrouble(err)
		}
		err = t.w.print(row)
	}
	return err
}

// load fills row with the next one from the spool.
func (t *fullTable) load(stored *bufio.Reader, row []string) error {
	cells, err := binary.ReadUvarint(stored)
	for ; cells > 0 && err == nil; cells-- {
		column, columnErr := binary.ReadUvarint(stored)
		size, sizeErr := binary.ReadUvarint(stored)
		if err := cmp.Or(columnErr, sizeErr); err != nil {
			return err
		}
		t.encoded = slices.Grow(t.encoded[:0], int(size))[:size]
		_, err = io.ReadFull(stored, t.encoded)
		row[column] = string(t.encoded)
	}
	return err
}
