package datacmd

import (
	"os"
	"os/signal"
	"sync"

	"github.com/jink-json/jink/cmd/jink/internal/cli"
)

// A tempFile is removed unless it is renamed, even if a signal ends the command.
type tempFile struct {
	*os.File
	mu      sync.Mutex // orders the creation, the renaming and the removal
	signals chan os.Signal
	watcher sync.WaitGroup
}

func createTemp(dir string) (_ *tempFile, err error) {
	t := &tempFile{signals: make(chan os.Signal, 1)}
	t.mu.Lock()
	for _, s := range cli.FatalSignals {
		if !signal.Ignored(s) { // as under nohup
			signal.Notify(t.signals, s)
		}
	}
	t.watcher.Go(func() {
		if s, ok := <-t.signals; ok {
			t.mu.Lock() // for good
			t.remove()
			cli.DieBy(s)
		}
	})
	t.File, err = os.CreateTemp(dir, ".jink-*")
	t.mu.Unlock()
	if err != nil {
		t.discard()
		return nil, err
	}
	return t, nil
}

func (t *tempFile) rename(path string) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return os.Rename(t.Name(), path)
}

// discard removes the file if it is still there. After a signal it does not return.
func (t *tempFile) discard() {
	t.mu.Lock()
	t.remove()
	t.mu.Unlock()
	signal.Stop(t.signals)
	close(t.signals)
	t.watcher.Wait()
}

func (t *tempFile) remove() {
	if t.File != nil {
		t.Close() // Windows does not remove an open file
		os.Remove(t.Name())
	}
}
