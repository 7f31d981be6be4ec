package datacmd

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/jink-json/jink/cmd/jink/internal/cli"
	"github.com/jink-json/jink/jsonptr"
	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/tree"
)

func (a *app) deleteCommand() *cobra.Command {
	cmd := a.withInputFlags(&cobra.Command{
		Use:        "delete POINTER [FILE...]",
		SuggestFor: []string{"remove", "rm", "unset"},
		Short:      "Delete one value, and keep the rest of the file as it is",
		Long: `Delete the value at a JSON Pointer (RFC 6901) from a document, which must have
it, or from each record that has it. Every byte outside the edit stays, the
comments next to the value included.`,
		Example: `  jink delete -w /scripts/prepare package.json
  jink delete -w /token app.ndjson`,
		Args: needs(1, "a JSON Pointer, such as /debug"),
		RunE: func(_ *cobra.Command, args []string) error {
			if args[0] == "" {
				return errors.New("the empty pointer is the whole document, which cannot be deleted")
			}
			if err := checkPointer(args[0]); err != nil {
				return err
			}
			return a.deleteAll(args[0], args[1:])
		},
	})
	a.addWriteFlag(cmd)
	return cmd
}

// deleteAll deletes the value at a valid pointer from each file.
func (a *app) deleteAll(pointer string, paths []string) error {
	patch := onePatch("remove", pointer, tree.NewNull())
	tokens, _ := jsonptr.Split(pointer)
	var found, lacking bool
	remove := func(text, blank []byte) ([]byte, error) {
		found = true
		doc, _ := tree.Parse(blank) // if it fails, so does the patch
		return applyOne(text, doc, patch)
	}
	// A record that has the value only under a duplicate name is not passed over in silence.
	removeIfPresent := func(text, blank []byte) ([]byte, error) {
		if record, err := rawjson.Index(blank); err == nil && !holdsAnywhere(record, tokens) {
			lacking = true
			return text, nil
		}
		return remove(text, blank)
	}
	usage := a.eachFile(paths, func(in *input, out *output) error {
		if in.format.hasRecords() {
			return a.editEach(in, out, removeIfPresent)
		}
		return a.editDocument(in, out, remove)
	})
	if lacking && !found && !a.gaveUp { // the pointer is likely mistyped
		a.fail(cli.BadInput, "jink", fmt.Sprintf("no record has a value at %.200q", pointer), "")
	}
	return usage
}
