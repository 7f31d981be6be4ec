package datacmd

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
)

// spoolMemory is how much a spool holds before it needs a file.
const spoolMemory = 1 << 20

// A spool keeps bytes for one later reading, in fixed memory. The zero spool is empty.
type spool struct {
	file *os.File // the older bytes; nil while all fit in memory
	tail []byte
}

func (s *spool) write(p []byte) (err error) {
	s.tail = append(s.tail, p...)
	if len(s.tail) < spoolMemory {
		return nil
	}
	if s.file == nil {
		if s.file, err = os.CreateTemp("", "jink-*"); err != nil {
			return spoolTrouble(err)
		}
		// Without a name it is gone however the command ends. Windows refuses, and close tries again.
		os.Remove(s.file.Name())
	}
	if _, err := s.file.Write(s.tail); err != nil {
		return spoolTrouble(err)
	}
	s.tail = s.tail[:0]
	return nil
}

func (s *spool) reader() (*bufio.Reader, error) {
	var r io.Reader = bytes.NewReader(s.tail)
	if s.file != nil {
		if _, err := s.file.Seek(0, io.SeekStart); err != nil {
			return nil, spoolTrouble(err)
		}
		r = io.MultiReader(s.file, r)
	}
	return bufio.NewReaderSize(r, outputSize), nil
}

func (s *spool) close() {
	if s.file != nil {
		s.file.Close()
		os.Remove(s.file.Name())
	}
}

func spoolTrouble(err error) error {
	return trouble{fmt.Errorf("cannot keep the rows in %s until the columns are known: %w; set TMPDIR, or name them with --columns", os.TempDir(), reason(err))}
}
