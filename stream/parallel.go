package stream

import (
	"io"
	"io/fs"
	"runtime"
	"slices"
	"sync"

	"github.com/jink-json/jink/internal/alloc"
)

const (
	// A job is large enough to hide the cost of handing it over, and small
	// enough that its text and values stay in cache.
	jobBytes      = 32 << 10
	jobRecords    = 512
	jobsPerWorker = 8
)

// A job is a run of records that one goroutine decodes.
type job[T any] struct {
	text    []byte // the frames point into this copy
	frames  []frame
	size    int          // bytes of text in the frames
	results []result[T]  // zero past its length
	arena   *alloc.Arena // of the results, or nil
	panic   any          // what cut the results short; nil for runtime.Goexit
	done    chan struct{}
}

type result[T any] struct {
	value T
	err   error
}

// A pipeline decodes on several goroutines. The loop's own goroutine reads,
// yields, and decodes whenever it would otherwise wait. Since no other
// goroutine is ever inside Read, all of them can be stopped at any time.
type pipeline[T any] struct {
	*config
	yield   func(Record[T], error) bool
	decoder *decoder[T]
	open    *job[T]      // being filled
	queue   chan *job[T] // not yet started
	pending []*job[T]    // not yet yielded, oldest first
	size    int          // bytes of text in pending
	free    []*job[T]
	started int
	running sync.WaitGroup
	stopped error // what ended yielding
}

func runParallel[T any](s *source, split func(emitFunc) error, yield func(Record[T], error) bool) error {
	p := &pipeline[T]{
		config:  s.config,
		yield:   yield,
		decoder: newDecoder[T](s.config),
		queue:   make(chan *job[T], jobsPerWorker*s.workers),
	}
	defer p.stop()
	if !s.readAhead && !canSeek(s.reader.r) {
		s.beforeRead = p.drain
	}
	err := split(p.add)
	if stopped := p.drain(); stopped != nil {
		return stopped
	}
	return err
}

// canSeek tells data at rest from a stream whose next Read may wait for long.
func canSeek(r io.Reader) bool {
	seeker, ok := r.(io.Seeker)
	if !ok {
		return false
	}
	// Some systems let a pipe seek, so a file must also be a regular one.
	if file, ok := r.(interface{ Stat() (fs.FileInfo, error) }); ok {
		info, err := file.Stat()
		return err == nil && info.Mode().IsRegular()
	}
	_, err := seeker.Seek(0, io.SeekCurrent)
	return err == nil
}

func (p *pipeline[T]) stop() {
	close(p.queue)
	for range p.queue { // drop the jobs that nobody has started
	}
	p.running.Wait()
}

// add copies a frame into the open job.
func (p *pipeline[T]) add(f *frame) error {
	if j := p.open; j != nil && (j.size+len(f.text) > jobBytes || len(j.frames) == jobRecords) {
		p.submit()
		// Large records get one job for each worker and no more.
		for len(p.pending) == cap(p.queue) || len(p.pending) >= p.workers && p.size > cap(p.queue)*jobBytes {
			if p.stopped = p.yieldOldest(); p.stopped != nil {
				return p.stopped
			}
		}
	}
	if p.open == nil {
		p.open = p.newJob()
	}
	j := p.open
	// The copy grows with the text, so that a quiet stream holds little. Earlier
	// frames keep the memory that they point into.
	j.text = append(j.text, f.text...)
	text := j.text[j.size:]
	j.frames = append(j.frames, *f)
	j.frames[len(j.frames)-1].text = slices.Clip(text)
	j.size += len(text)
	return nil
}

func (p *pipeline[T]) newJob() *job[T] {
	if n := len(p.free) - 1; n >= 0 {
		j := p.free[n]
		p.free = p.free[:n]
		return j
	}
	j := &job[T]{arena: p.newArena(), done: make(chan struct{}, 1)}
	if len(p.pending) > 0 { // there is text for more than one job
		j.text = make([]byte, 0, jobBytes)
	}
	return j
}

// submit queues the open job. There is always room for it.
func (p *pipeline[T]) submit() {
	j := p.open
	p.open = nil
	p.pending = append(p.pending, j)
	p.size += j.size
	p.queue <- j
	if p.started < min(p.workers, len(p.pending))-1 {
		p.started++
		p.running.Go(func() {
			d := p.decoder
			for j := range p.queue {
				j.decode(d)
			}
		})
	}
}

func (j *job[T]) decode(d *decoder[T]) {
	// Locals, since the job may share a cache line with another goroutine's.
	frames, arena := j.frames, j.arena
	results := slices.Grow(j.results, len(frames))
	defer func() {
		j.results, j.panic = results, recover()
		j.done <- struct{}{}
	}()
	if arena != nil {
		arena.ResetPlain() // a loop that has kept a value could be reading it now
	}
	for i := range frames {
		r := &results[:i+1][i]
		r.err = d.decode(&frames[i], &r.value, arena)
		results = results[:i+1]
	}
}

// drain yields every record that has been read.
func (p *pipeline[T]) drain() error {
	if p.open != nil && p.stopped == nil {
		p.submit()
	}
	for len(p.pending) > 0 && p.stopped == nil {
		p.stopped = p.yieldOldest()
	}
	return p.stopped
}

func (p *pipeline[T]) yieldOldest() error {
	j := p.pending[0]
	p.await(j)
	p.pending = slices.Delete(p.pending, 0, 1)
	p.size -= j.size
	for i := range j.results {
		if err := p.ctx.Err(); err != nil {
			return err
		}
		f, r := &j.frames[i], &j.results[i]
		if !p.yield(Record[T]{r.value, f.start, f.end}, r.err) {
			return errStopped
		}
	}
	if len(j.results) < len(j.frames) {
		if j.panic == nil {
			runtime.Goexit()
		}
		panic(j.panic)
	}
	clear(j.frames)
	clear(j.results)
	j.frames, j.results, j.size = j.frames[:0], j.results[:0], 0
	j.text = j.text[:0]
	if cap(j.text) > 2*jobBytes { // it held one large record
		j.text = nil
	}
	p.free = append(p.free, j)
	return nil
}

// await decodes queued jobs until j is done.
func (p *pipeline[T]) await(j *job[T]) {
	for len(j.done) == 0 {
		select {
		case <-j.done:
			return
		case next := <-p.queue:
			next.decode(p.decoder)
		}
	}
	<-j.done
}
