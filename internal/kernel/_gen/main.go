// Command _gen writes the assembly of package kernel. Run it from its own
// folder: go -C internal/kernel/_gen run .
//
// Each algorithm is written once, against the operations of program. An
// instruction set supplies those operations by implementing isa.
package main

import (
	"log"
	"os"
	"strings"
)

const (
	blockSize = 64
	generator = "go -C internal/kernel/_gen run ."
)

// joinLines puts neighbouring instructions on one line. Each line costs a program
// an entry in two tables, which for all kernels comes to 18 KiB.
func joinLines(text []byte) []byte {
	const maxJoined = 12
	var out []byte
	joined := 0
	for line := range strings.Lines(string(text)) {
		if !strings.HasPrefix(line, "\t") || strings.Contains(line, "//") || strings.Contains(line, "(FP)") { // go vet reads those by line
			out, joined = append(out, line...), 0
			continue
		}
		instruction := strings.Join(strings.Fields(line), " ")
		if joined%maxJoined == 0 {
			out = append(out, '\t')
		} else {
			out = append(out[:len(out)-len("\n")], "; "...)
		}
		out = append(out, instruction+"\n"...)
		joined++
	}
	return out
}

func main() {
	for _, set := range []isa{newAVX2(), &avx512{avx2: newAVX2()}, &neon{}} {
		_, wide := set.(wideISA)
		data := new(tables)
		add := func(name, signature string, body func(*program)) {
			if wide {
				name += "Wide"
			}
			p := newProgram(set, data, name, signature)
			body(p)
			p.assemble()
		}

		const validate = "func(v *struct{}, dst *byte, src *byte, head *byte, size int, marks *struct{}) (read int, written int)"
		add("validate", validate, validator{}.build)
		add("validateMarking", validate, validator{marking: true}.build)
		add("compact", validate, validator{compacting: true}.build)
		add("compactMarking", validate, validator{compacting: true, marking: true}.build)

		add("strip", "func(q *struct{}, dst *byte, src *byte, size int) (written int)", strip)
		add("skipString", "func(q *struct{}, src *byte, size int) (end int)", skipString)
		add("skipContainer", "func(q *struct{}, src *byte, size int, depth int) (end int, left int)", skipContainer)

		// These take 32 bytes at a step, and the wide kernel borrows them from AVX2.
		if !wide {
			add("plainRun", "func(src *byte, size int, stop int) (n int)", func(p *program) { plain(p, false) })
			add("copyPlain", "func(dst *byte, src *byte, size int, stop int) (n int)", func(p *program) { plain(p, true) })
			add("escape", "func(dst *byte, src *byte, size int, spare int, stop int, spellings *[128]uint64) (read int, written int)", escape)
			add("unescape", "func(dst *byte, src *byte, size int) (read int, written int)", unescape)
			const put = "func(fields *struct{}, first *struct{}, value *struct{}, dst *byte, i int, limit int, count int, more int, d *struct{}) (next *struct{}, end int, members int, left int)"
			add("PutFields", put, func(p *program) { putFields(p, false) })
			add("PutIndentedFields", strings.Replace(put, "more int, d *struct{}", "more int, d *struct{}, margin *struct{}", 1), func(p *program) { putFields(p, true) })
			add("GetFloats", "func(lists *struct{}, dst *struct{}, size int, room int, src *byte, i int, safe int) (count int, end int)", getFloats)
			add("FilterNames", "func(f *struct{}, keys *struct{}, outer *struct{}, src *byte, base int, starts *uint16, ends *uint16, count int) (done int)", filterNames)
			add("encodeBase64", "func(dst *byte, src *byte, srcSize int, dstSize int)", encodeBase64)
			add("decodeBase64", "func(dst *byte, src *byte, srcSize int, dstSize int) (faults uint64)", decodeBase64)
		}

		name, text := set.file(data.bytes)
		if err := os.WriteFile("../"+name, joinLines(text), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
