package main

import (
	"errors"
	"iter"

	"github.com/spf13/cobra"

	"github.com/jink-json/jink/stream"
	"github.com/jink-json/jink/tree"
)

func (a *app) diffCommand() *cobra.Command {
	var l layout
	cmd := a.withInputFlags(&cobra.Command{
		Use:        "diff OLD [NEW]",
		SuggestFor: []string{"compare"},
		Short:      "Print the JSON Patch that turns one document into another",
		Long: `Print the JSON Patch (RFC 6902) that turns OLD into NEW, which is standard
input if it is not named. Equal documents give [], whatever their spacing and
order of members. A difference is not a failure: the exit status is 0.

If either file is NDJSON, both are read as such, and line n of the output is the
patch for record n. A record that only one file has is added or removed whole.`,
		Example: `  jink diff old.json new.json > changes.json
  jink diff monday.ndjson tuesday.ndjson | grep -nvxF '[]'`,
		Args: cobra.MatchAll(needs("two files"), cobra.MaximumNArgs(2)),
		RunE: func(_ *cobra.Command, paths []string) error {
			if paths = append(paths, stdinPath); paths[0] == stdinPath && paths[1] == stdinPath {
				return errors.New("OLD and NEW cannot both be standard input")
			}
			a.colorJSON()
			return a.eachFile(paths[:1], func(from *input, out *output) error {
				return blame(paths[1], a.withInput(paths[1], func(to *input) error {
					if from.format == formatNDJSON || to.format == formatNDJSON {
						from.format, to.format = formatNDJSON, formatNDJSON
						return a.diffRecords(out, from, to, &l)
					}
					return a.diffDocuments(out, from, to, &l)
				}))
			})
		},
	})
	l.addFlags(cmd)
	return cmd
}

// blame ties an error to a file, unless it is tied to one already.
func blame(path string, err error) error {
	if _, tied := err.(fileError); tied || err == nil {
		return err
	}
	return fileError{path, err}
}

func (a *app) diffDocuments(out *output, from, to *input, l *layout) error {
	before, err := a.readTree(from)
	if err != nil {
		return blame(from.path, err)
	}
	after, err := a.readTree(to)
	if err != nil {
		return err
	}
	return printDiff(out, before, after, l, formatJSON)
}

// diffRecords stops at a bad record, since the pairs after it are in doubt.
func (a *app) diffRecords(out *output, from, to *input, l *layout) error {
	nextBefore, stopBefore := iter.Pull2(stream.Lines[tree.Node](from, a.streamOptions()...))
	defer stopBefore()
	nextAfter, stopAfter := iter.Pull2(stream.Lines[tree.Node](to, a.streamOptions()...))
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
		if err := printDiff(out, before.Value, after.Value, l, formatNDJSON); err != nil {
			return err
		}
	}
}

// printDiff prints the patch between two values, of which one may be missing.
func printDiff(out *output, before, after tree.Node, l *layout, f format) (err error) {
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
	text, err := l.text(patch, f)
	if err != nil {
		return err
	}
	return out.writeLine(text)
}
