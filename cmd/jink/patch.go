package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/jink-json/jink/tree"
)

func (a *app) patchCommand() *cobra.Command {
	var (
		l     layout
		merge bool
	)
	cmd := a.withInputFlags(&cobra.Command{
		Use:   "patch PATCHFILE [FILE...]",
		Short: "Apply a JSON Patch or a merge patch",
		Long: `Apply a JSON Patch (RFC 6902) or a merge patch (RFC 7396) to each document, or
to each record of NDJSON. A patch takes effect wholly or not at all.`,
		Example: `  jink patch changes.json config.json
  echo '{"debug": null, "port": 80}' | jink patch --merge -w - config.json`,
		Args: needs("a patch file"),
		RunE: func(_ *cobra.Command, args []string) error {
			patchPath, paths := args[0], args[1:]
			if patchPath == stdinPath && (len(paths) == 0 || slices.Contains(paths, stdinPath)) {
				return errors.New("the patch and the document cannot both be standard input")
			}
			patch, err := a.readPatch(patchPath, merge)
			if err != nil {
				a.report(patchPath, err)
				return nil
			}
			edit := tree.Patch
			if merge {
				edit = tree.MergePatch
			}
			a.colorJSON()
			return a.eachFile(paths, func(in *input, out *output) error {
				return eachValue(a, in, func(value []byte) ([]byte, error) {
					doc, err := tree.Parse(value, a.rawOptions()...)
					if err == nil {
						doc, err = edit(doc, patch)
					}
					if err != nil {
						return nil, err
					}
					return l.text(doc, in.format)
				}, out.writeLine, in.parallel()...)
			})
		},
	})
	cmd.Flags().BoolVarP(&merge, "merge", "m", false, "the patch is a merge patch (RFC 7396)")
	l.addFlags(cmd)
	a.addWriteFlag(cmd)
	return cmd
}

func (a *app) readPatch(path string, merge bool) (patch tree.Node, err error) {
	err = a.withInput(path, func(in *input) error {
		patch, err = a.readTree(in)
		return err
	})
	if err == nil && !merge && patch.Kind() != tree.Array {
		err = errors.New("a JSON Patch is an array of operations; for a merge patch, use --merge")
	}
	return patch, err
}

func (a *app) readTree(in *input) (tree.Node, error) {
	text, err := in.readAll()
	if err != nil {
		return tree.Node{}, err
	}
	return tree.Parse(text, a.rawOptions()...)
}

// text lays out a value. A record of NDJSON stays on one line.
func (l *layout) text(value tree.Node, f format) ([]byte, error) {
	if l.compact || f == formatNDJSON {
		return value.AppendCompact(nil)
	}
	return value.AppendIndent(nil, "", l.indent())
}

// needs checks for a command's first argument.
func needs(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return errors.New(cmd.Name() + " needs " + what)
		}
		return nil
	}
}
