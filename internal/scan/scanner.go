package scan

// Status is how far a Scanner has come.
type Status uint8

// The results of Feed and Finish.
const (
	More Status = iota // the value goes on
	Done               // the value is complete and valid
	Bad                // see Fault
)

// A Scanner validates one value that arrives in chunks, which may be cut
// anywhere. Its memory is constant, except with CheckNames. Reset it before use,
// and do not copy it while it is in use.
type Scanner struct {
	machine machine
	status  Status
	offset  int64 // of the next chunk
	deep    spill
}

// Reset prepares s for a new value.
func (s *Scanner) Reset(mode Mode, maxDepth int) {
	s.end(More)
	s.machine, s.offset = machine{}, 0
	s.machine.reset(mode, maxDepth)
}

// Feed scans the next chunk. With More it has used all of it. With Done the
// value ended just before chunk[n]: white space before the value is skipped, and
// nothing after it is read. Done and Bad last until Reset.
func (s *Scanner) Feed(chunk []byte) (n int, st Status) {
	if n, st = s.feed(chunk, 0, true); st == More {
		if m := &s.machine; m.inName && m.names != nil {
			m.names.carry(chunk)
		}
		s.offset += int64(n)
	}
	return n, st
}

// Extend is Feed for a caller that keeps the whole value, of which value[from:] is new.
// n counts from the start of value. No name is copied, which makes CheckNames faster.
func (s *Scanner) Extend(value []byte, from int) (n int, st Status) {
	return s.feed(value, from, false)
}

func (s *Scanner) feed(src []byte, from int, chunked bool) (n int, st Status) {
	if s.status != More {
		return 0, s.status
	}
	m := &s.machine
	if m.mode&CheckNames != 0 && m.names == nil {
		m.names = newNames(m.mode, chunked)
	}
	if m.held > 0 {
		n, st = m.resumeUnit(src[from:])
	}
	if n += from; st == More && m.held == 0 {
		n, st = m.runChunk(src, n, &s.deep)
	}
	if st != More {
		s.end(st)
	}
	return n, st
}

// Finish marks the end of the input. It returns Done or Bad.
func (s *Scanner) Finish() Status {
	if s.status == More {
		_, st := s.machine.finish(0)
		s.end(st)
	}
	return s.status
}

// Fault describes the fault after Bad. Its offset counts from Reset.
func (s *Scanner) Fault() Fault {
	fault := s.machine.fault
	fault.Offset += s.offset
	return fault
}

func (s *Scanner) end(st Status) Status {
	if m := &s.machine; m.names != nil {
		m.names.release()
		m.names = nil
	}
	s.status = st
	return st
}
