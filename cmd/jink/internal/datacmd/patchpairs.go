package datacmd

import (
	"errors"
	"fmt"
	"iter"
	"math"

	"github.com/jink-json/jink/stream"
	"github.com/jink-json/jink/tree"
)

// patchInPairs applies line n of patches to record n. Like diff, it stops at the
// first fault, since the pairs after it are in doubt.
func (p *patcher) patchInPairs(in *input, out *output, patches *input) error {
	// A patch can be longer than the records that it was made of.
	opts := append(p.streamOptions(), stream.MaxRecordBytes(math.MaxInt32/2))
	next, stop := iter.Pull2(stream.Lines[tree.Node](patches, opts...))
	defer stop()
	nextPatch := func() (stream.Record[tree.Node], error) {
		patch, err, _ := next()
		if err == nil && patch.Value.Exists() && !p.merge && patch.Value.Kind() != tree.Array {
			err = &stream.RecordError{Position: patch.Position, Err: errNotAPatch}
		}
		return patch, blame(patches.path, patches.showOriginal(err))
	}
	if !in.format.hasRecords() {
		return refusePairs(patches.path, nextPatch)
	}
	var w recordWriter = lineWriter{out}
	if p.keepLayout {
		var err error
		if w, err = newSplicer(in, out); err != nil {
			return err
		}
	}
	for record, err := range readRecords[stream.Raw](p.app, in) {
		if err != nil {
			return err
		}
		patch, err := nextPatch()
		if err != nil {
			return err
		}
		if err := p.patchRecord(w, record, patch.Value); err != nil {
			return err
		}
	}
	for {
		switch patch, err := nextPatch(); {
		case err != nil:
			return err
		case !patch.Value.Exists():
			return w.finish()
		case p.wholeRecordOp(patch.Value) != "add":
			return fmt.Errorf("the file has no record for the patch on line %d", patch.Line)
		default:
			if err := w.add([]byte(patch.Value.Index(0).Get("value").String())); err != nil {
				return err
			}
		}
	}
}

// refusePairs says why a patch file that does not hold one patch is not for a document.
func refusePairs(path string, nextPatch func() (stream.Record[tree.Node], error)) error {
	if first, err := nextPatch(); err != nil {
		return err
	} else if !first.Value.Exists() {
		_, err := tree.Parse("")
		return blame(path, err)
	}
	if _, err := nextPatch(); err != nil {
		return err
	}
	return blame(path, errors.New("a patch on each line is for records; to read the other file as records, use --ndjson or --seq"))
}

func (p *patcher) patchRecord(w recordWriter, record rawRecord, patch tree.Node) error {
	if !patch.Exists() {
		return &stream.RecordError{Position: record.Position, Err: errors.New("the patch file has no line for this record")}
	}
	if p.wholeRecordOp(patch) == "remove" {
		return w.remove(record)
	}
	return rewriteRecord(w, record, func(text, blank []byte) ([]byte, error) {
		return p.apply(text, blank, patch, formatNDJSON)
	})
}

// wholeRecordOp returns "add" or "remove" for the patches with which diff marks
// a record that only one file has, and "" for any other.
func (p *patcher) wholeRecordOp(patch tree.Node) string {
	only := patch.Index(0)
	op, _ := only.Get("op").AsString()
	path, err := only.Get("path").AsString()
	if p.merge || patch.Len() != 1 || err != nil || path != "" || op != "remove" && (op != "add" || !only.Has("value")) {
		return ""
	}
	return op
}
