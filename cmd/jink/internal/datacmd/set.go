package datacmd

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jink-json/jink/cmd/jink/internal/edit"
	"github.com/jink-json/jink/jsonptr"
	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/tree"
)

func (a *app) setCommand() *cobra.Command {
	var plain bool
	cmd := a.withInputFlags(&cobra.Command{
		Use:        "set POINTER VALUE [FILE...]",
		SuggestFor: []string{"add", "edit", "put", "replace"},
		Short:      "Set one value, and keep the rest of the file as it is",
		Long: `Set the value at a JSON Pointer (RFC 6901), in each document or record. Every
byte outside the edit stays: comments, spacing, line ends and the encoding.

A value that exists is replaced. Otherwise a member is added to its object, or
for the index "-" an element to its array. That object or array must exist.`,
		Example: `  jink set -w --string /version 1.2.0 package.json
  jink set -w /compilerOptions/strict true tsconfig.json
  jink set -w /files/- '"dist"' package.json`,
		Args: needs(2, "a JSON Pointer and a value, such as /port 8080"),
		RunE: func(_ *cobra.Command, args []string) error {
			pointer := args[0]
			if err := checkPointer(pointer); err != nil {
				return err
			}
			value, err := a.parseValue(args[1], plain)
			if err != nil {
				return err
			}
			return a.editFiles(args[2:], setter(pointer, value))
		},
	})
	cmd.Flags().BoolVarP(&plain, "string", "s", false, "take VALUE as a plain string, not as JSON")
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		if strings.HasPrefix(err.Error(), "unknown") {
			return fmt.Errorf("%w; if that is the value, put -- before it and the flags before that", err)
		}
		return err
	})
	a.addWriteFlag(cmd)
	return cmd
}

func (a *app) parseValue(text string, plain bool) (tree.Node, error) {
	if plain {
		value := tree.NewString(text)
		return value, value.Err()
	}
	value, err := tree.Parse(text, a.rawOptions()...)
	if e, ok := errors.AsType[*rawjson.Error](err); ok {
		err = fmt.Errorf("the value is not JSON: %s (for a plain string, use --string)\n%s", cause(e), e.Excerpt())
	}
	return value, err
}

// onePatch returns a JSON Patch of one operation. If that cannot be made, it is
// Missing, and applying it gives the reason.
func onePatch(op, pointer string, value tree.Node) tree.Node {
	patch, _ := tree.Parse(fmt.Sprintf(`[{"op":%q,"path":%s,"value":%s}]`, op, rawjson.AppendQuote(nil, pointer), value))
	return patch
}

func setter(pointer string, value tree.Node) editFunc {
	add, replace := onePatch("add", pointer, value), onePatch("replace", pointer, value)
	valueText := []byte(value.String())
	return func(text, blank []byte) ([]byte, error) {
		// A value without parts needs no layout, so in plain JSON it can be swapped in without a tree.
		if value.Len() == 0 && bytes.Equal(text, blank) {
			if text, err := jsonptr.Replace(text, pointer, valueText); err == nil {
				return text, nil
			}
		}
		doc, _ := tree.Parse(blank) // if it fails, so does the patch
		if doc.At(pointer).Exists() {
			return applyOne(text, doc, replace)
		}
		return applyOne(text, doc, add)
	}
}

// applyOne applies a patch that the user did not write, and so does not name it in an error.
func applyOne(text []byte, doc, patch tree.Node) ([]byte, error) {
	text, err := edit.Patch(text, doc, patch)
	if e, ok := errors.AsType[*tree.PatchError](err); ok {
		err = fmt.Errorf("%.200q: %w", e.Path, e.Err)
	}
	return text, err
}

func (a *app) editFiles(paths []string, change editFunc) error {
	return a.eachFile(paths, func(in *input, out *output) error { return a.editEach(in, out, change) })
}
