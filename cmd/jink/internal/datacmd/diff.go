package datacmd

import (
	"bytes"
	"errors"
	"iter"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/jink-json/jink/cmd/jink/internal/cli"
	"github.com/jink-json/jink/tree"
)

// A differ holds the flags of diff, and its verdict.
type differ struct {
	*app
	layout   layout
	exitCode bool
	differs  bool
}

func (a *app) diffCommand() *cobra.Command {
	d := &differ{app: a}
	cmd := a.withAnyInput(&cobra.Command{
		Use:        "diff OLD [NEW]",
		SuggestFor: []string{"compare"},
		Short:      "Print the JSON Patch that turns one document into another",
		Long: `Print the JSON Patch (RFC 6902) that turns OLD into NEW, which is standard
input if it is not named. Equal documents give [], whatever their spacing and
order of members. A difference is not a failure: the exit status is 0. With
--exit-code it is 1, and that of every failure is 2.

If either file is NDJSON, both are read as such, and line n of the output is the
patch for record n. A record that only one file has is added or removed whole.
'jink patch' applies such output.`,
		Example: `  jink diff old.json new.json > changes.json
  jink diff monday.ndjson tuesday.ndjson | grep -nvxF '[]'`,
		Args: cobra.MatchAll(needs(1, "two files"), cobra.MaximumNArgs(2)),
		RunE: func(_ *cobra.Command, paths []string) error {
			if paths = append(paths, stdinPath); paths[0] == stdinPath && paths[1] == stdinPath {
				return errors.New("OLD and NEW cannot both be standard input")
			}
			a.colorJSON()
			defer d.setStatus()
			return a.eachFile(paths[:1], func(from *input, out *output) error {
				return blame(paths[1], a.withInput(paths[1], func(to *input) error {
					if from.format.hasRecords() || to.format.hasRecords() {
						return d.diffRecords(out, from, to)
					}
					return d.diffDocuments(out, from, to)
				}))
			})
		},
	})
	cmd.Flags().BoolVar(&d.exitCode, "exit-code", false, "exit with 1 if the files differ, and with 2 for any failure")
	d.layout.addFlags(cmd)
	return cmd
}

// setStatus follows diff(1) under --exit-code, so that a script can tell a difference from bad input.
func (d *differ) setStatus() {
	switch {
	case d.exitCode && d.failures > 0:
		d.status = cli.Trouble
	case d.exitCode && d.differs:
		d.status = cli.Different
	}
}

// blame ties an error to a file, unless it is tied to one already.
func blame(path string, err error) error {
	if _, tied := err.(fileError); tied || err == nil {
		return err
	}
	return fileError{path, err}
}

func (d *differ) diffDocuments(out *output, from, to *input) error {
	// The heap is a few large blocks without pointers, which are cheap to collect often.
	debug.SetGCPercent(10)
	before, err := d.readTree(from)
	if err != nil {
		return blame(from.path, err)
	}
	after, err := d.readTree(to)
	if err != nil {
		return err
	}
	return d.printDiff(out, before, after, formatJSON)
}

// diffRecords stops at a bad record, since the pairs after it are in doubt.
func (d *differ) diffRecords(out *output, from, to *input) error {
	nextBefore, stopBefore := iter.Pull2(d.trees(from))
	defer stopBefore()
	nextAfter, stopAfter := iter.Pull2(d.trees(to))
	defer stopAfter()
	for {
		before, err, moreBefore := nextBefore()
		if err != nil {
			return blame(from.path, err)
		}
		after, err, moreAfter := nextAfter()
		if err != nil || !moreBefore && !moreAfter {
			return err
		}
		if err := d.printDiff(out, before.Value, after.Value, formatNDJSON); err != nil {
			return err
		}
	}
}

// trees reads any input as records.
func (d *differ) trees(in *input) records[tree.Node] {
	if in.format == formatYAML {
		in.Reader = bytes.NewReader(bytes.Join(in.documents, []byte("\n")))
	}
	if !in.format.hasRecords() {
		in.format = formatNDJSON
	}
	return readRecords[tree.Node](d.app, in)
}

// printDiff prints the patch between two values, of which one may be missing.
func (d *differ) printDiff(out *output, before, after tree.Node, f format) (err error) {
	var patch tree.Node
	switch {
	case !before.Exists():
		patch, err = tree.Parse(`[{"op":"add","path":"","value":` + after.String() + `}]`)
	case !after.Exists():
		patch, err = tree.Parse(`[{"op":"remove","path":""}]`)
	default:
		patch, err = tree.Diff(before, after)
	}
	if err != nil {
		return err
	}
	d.differs = d.differs || patch.Len() > 0
	text, err := d.layout.text(patch, f)
	if err != nil {
		return err
	}
	return out.writeLine(text)
}
