package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
)

// rewrite replaces a file with what a task makes of it. The result goes to a
// new file beside it, which takes the name only once it is whole and on disk.
func (a *app) rewrite(path string, do task) error {
	target, err := filepath.EvalSymlinks(path) // a link stays a link
	if err != nil {
		return trouble{fmt.Errorf("cannot open: %w", reason(err))}
	}
	info, err := os.Stat(target)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return trouble{errors.New("cannot rewrite: not a regular file")}
	}
	temp, err := os.CreateTemp(filepath.Dir(target), ".jink-*")
	if err != nil {
		return trouble{fmt.Errorf("cannot create a file beside it: %w", reason(err))}
	}
	discard := func() {
		temp.Close()
		os.Remove(temp.Name())
	}
	defer discard()
	defer onInterrupt(discard)()

	out, failures := newOutput(temp), a.failures
	if err := a.withInput(path, func(in *input) error { return do(in, out) }); err != nil || a.failures > failures {
		return err
	}
	if err := out.Flush(); err != nil {
		return err
	}
	keepOwner(temp, info) // first, since it clears the set-ID bits
	if err := errors.Join(temp.Chmod(info.Mode()), temp.Sync(), temp.Close()); err != nil {
		return trouble{err}
	}
	if err := os.Rename(temp.Name(), target); err != nil {
		return trouble{fmt.Errorf("cannot replace: %w", reason(err))}
	}
	return nil
}

// reason strips the names of files from an error of the file system.
func reason(err error) error {
	switch e := err.(type) {
	case *fs.PathError:
		return e.Err
	case *os.LinkError:
		return e.Err
	}
	return err
}

// onInterrupt runs cleanUp and exits if the command is told to end before stop is called.
func onInterrupt(cleanUp func()) (stop func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		if _, ok := <-signals; ok {
			cleanUp()
			os.Exit(exitTrouble)
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
	}
}
