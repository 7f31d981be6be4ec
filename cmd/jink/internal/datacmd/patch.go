package datacmd

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jink-json/jink/cmd/jink/internal/edit"
	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/tree"
)

// A patcher holds the flags of patch.
type patcher struct {
	*app
	layout     layout
	merge      bool
	keepLayout bool
}

func (a *app) patchCommand() *cobra.Command {
	p := &patcher{app: a}
	cmd := a.withInputFlags(&cobra.Command{
		Use:   "patch PATCHFILE [FILE...]",
		Short: "Apply a JSON Patch or a merge patch",
		Long: `Apply a JSON Patch (RFC 6902) or a merge patch (RFC 7396) to each document, or
to each record of NDJSON. A patch takes effect wholly or not at all.

If PATCHFILE has several patches, one on each line as 'jink diff' prints them for
NDJSON, patch n is for record n of one file.`,
		Example: `  jink patch changes.json config.json
  jink patch --keep-layout -w changes.json settings.jsonc
  echo '{"debug": null, "port": 80}' | jink patch --merge -w - config.json`,
		Args: needs(1, "a patch file"),
		RunE: func(_ *cobra.Command, args []string) error {
			patchPath, paths := args[0], args[1:]
			if patchPath == stdinPath && (len(paths) == 0 || slices.Contains(paths, stdinPath)) {
				return errors.New("the patch and the document cannot both be standard input")
			}
			if !p.keepLayout {
				a.dropsComments = true
				a.colorJSON()
			}
			var usage error
			if err := a.withInput(patchPath, func(patches *input) error {
				do, err := p.taskFor(patches, len(paths))
				if err == nil {
					usage = a.eachFile(paths, do)
				}
				return err
			}); err != nil {
				a.report(patchPath, err)
			}
			return usage
		},
	})
	cmd.Flags().BoolVarP(&p.merge, "merge", "m", false, "the patch is a merge patch (RFC 7396)")
	cmd.Flags().BoolVarP(&p.keepLayout, "keep-layout", "k", false, "keep every byte outside the edits, comments included")
	p.layout.addFlags(cmd)
	for _, flag := range []string{"compact", "indent", "tab"} {
		cmd.MarkFlagsMutuallyExclusive("keep-layout", flag)
	}
	a.addWriteFlag(cmd)
	return cmd
}

// taskFor reads a patch file, as far as is needed to start on a number of files.
func (p *patcher) taskFor(patches *input, files int) (task, error) {
	switch single, err := patches.holdsOnePatch(); {
	case err != nil:
		return nil, err
	case !single && files > 1:
		return nil, trouble{errors.New("a patch for each record fits only one file")}
	case !single:
		return func(in *input, out *output) error { return p.patchInPairs(in, out, patches) }, nil
	}
	patch, err := p.readTree(patches)
	if err != nil {
		return nil, err
	}
	if !p.merge && patch.Kind() != tree.Array {
		return nil, errNotAPatch
	}
	return func(in *input, out *output) error { return p.patchAll(in, out, patch) }, nil
}

var errNotAPatch = errors.New("a JSON Patch is an array of operations; for a merge patch, use --merge")

// holdsOnePatch is false if the input is blank, or goes on after a value that
// fills its first line. It consumes nothing.
func (in *input) holdsOnePatch() (bool, error) {
	var seen bytes.Buffer
	r := bufio.NewReader(io.TeeReader(in.Reader, &seen))
	in.Reader = io.MultiReader(&seen, in.Reader)
	for values := 0; ; {
		line, err := r.ReadBytes('\n')
		if len(bytes.TrimSpace(line)) > 0 {
			if values++; values == 2 || !rawjson.Valid(line) {
				return values == 1, nil
			}
		}
		if err == io.EOF {
			return values == 1, nil
		} else if err != nil {
			return false, err
		}
	}
}

// patchAll applies one patch to a document, or to every record.
func (p *patcher) patchAll(in *input, out *output, patch tree.Node) error {
	if in.format.hasRecords() && p.wholeRecordOp(patch) != "" {
		// It may be all that diff printed, for a file that gains its first record or loses its last.
		first, err := in.peek()
		if err != nil {
			return err
		}
		if first == 0 || p.wholeRecordOp(patch) == "remove" {
			return p.patchInPairs(in, out, &input{Reader: strings.NewReader(patch.String()), path: in.path})
		}
	}
	apply := func(text, blank []byte) ([]byte, error) { return p.apply(text, blank, patch, in.format) }
	if p.keepLayout {
		return p.editEach(in, out, apply)
	}
	return eachValue(p.app, in, func(text []byte) ([]byte, error) { return apply(text, text) }, out.writeLine, in.parallel()...)
}

// apply is an editFunc for one patch. It also validates the value.
func (p *patcher) apply(text, blank []byte, patch tree.Node, f format) ([]byte, error) {
	doc, err := tree.Parse(blank, p.rawOptions()...)
	switch {
	case err != nil:
	case p.keepLayout && p.merge:
		return edit.MergePatch(text, patch), nil
	case p.keepLayout:
		return edit.Patch(text, doc, patch)
	case p.merge:
		doc, err = tree.MergePatch(doc, patch)
	default:
		doc, err = tree.Patch(doc, patch)
	}
	if err != nil {
		return nil, err
	}
	return p.layout.text(doc, f)
}

func (a *app) readTree(in *input) (tree.Node, error) {
	text, err := in.readDocument()
	if err != nil {
		return tree.Node{}, err
	}
	return tree.Parse(text, a.rawOptions()...)
}

// text lays out a value. A record stays on one line.
func (l *layout) text(value tree.Node, f format) ([]byte, error) {
	if l.compact || f.hasRecords() {
		return value.AppendCompact(nil)
	}
	return value.AppendIndent(nil, "", l.indent())
}
