// Package yamljson converts between YAML and JSON text, keeping the order of
// members and the digits of numbers.
package yamljson

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/jink-json/jink/rawjson"
)

// Aliases may expand a file to minBudget bytes plus growth times its size.
const (
	minBudget = 4 << 20
	growth    = 32
)

// ToJSON returns each document of a YAML stream as compact JSON. It leaves out
// the empty ones that a stray "---" makes, which are common in joined files.
// Plain scalars are read by the core schema of YAML 1.2, and merge keys are
// applied. In a document that declares YAML 1.1, a value that the two versions
// read differently is refused. The error is an [*Error].
func ToJSON(src []byte) ([][]byte, error) {
	c := &converter{budget: minBudget + growth*int64(len(src)), open: map[*yaml.Node]bool{}}
	if bytes.IndexByte(src, '\r') >= 0 {
		src = bytes.ReplaceAll(bytes.ReplaceAll(src, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	var texts [][]byte
	for d := range documents(src) {
		c.src, c.out, c.isOld = d.text, nil, d.isOld
		if err := c.document(&d); err != nil {
			if e, ok := err.(*Error); ok {
				e.Line += d.line - 1
			}
			return nil, err
		}
		if c.spent += int64(len(c.out)); len(c.out) > 0 {
			texts = append(texts, c.out)
		}
	}
	return texts, nil
}

func (c *converter) document(d *document) error {
	// Any JSON text is YAML 1.2, but the library refuses some, such as surrogate
	// pairs and long names. It then reads only what stands before the text.
	text, content := d.text, d.asJSON()
	if content != nil {
		text = text[:d.contentAt]
	}
	if err := checkCharacters(text); err != nil {
		return err
	}
	root, err := load(text)
	switch {
	case err != nil:
		return d.explain(err)
	case content != nil:
		return c.json(content)
	case root == nil:
		return nil
	case root.Style == 0 && strings.Contains(root.Value, ":"+noBreakSpace):
		return c.fault(root, noBreakCause)
	}
	return c.value(root)
}

// json converts a document that is JSON. Its strings are spelled as all others are.
func (c *converter) json(text []byte) error {
	text, err := rawjson.AppendCompact(nil, text)
	for {
		start := bytes.IndexByte(text, '"')
		if start < 0 {
			c.out = append(c.out, text...)
			return err
		}
		end := stringEnd(text, start)
		c.out = append(c.out, text[:start]...)
		c.quote(unquote(text[start:end]))
		text = text[end:]
	}
}

// checkCharacters finds what the library would misread, or refuse without saying where.
func checkCharacters(src []byte) error {
	line, column, quoted := 1, 1, false
	for rest := src; len(rest) > 0; column++ {
		c, n := utf8.DecodeRune(rest)
		switch {
		case c == utf8.RuneError && n == 1:
			return errorAt(src, line, column, "the text is not UTF-8: it may be in a legacy encoding such as Windows-1252")
		case c == '\n':
			line, column, quoted = line+1, 0, false
		case c == '"' || c == '\'':
			quoted = true
		case c < ' ' && c != '\t':
			return errorAt(src, line, column, fmt.Sprintf("YAML does not allow the control character %U", c))
		case c == '\u0085' || c == '\u2028' || c == '\u2029':
			return errorAt(src, line, column, fmt.Sprintf(`%U ends a line for some YAML readers and not for others: remove it, or write \u%04X in double quotes`, c, c))
		case c == '\ufeff' && !quoted:
			return errorAt(src, line, column, strayMarkCause)
		}
		rest = rest[n:]
	}
	return nil
}

const strayMarkCause = `a byte-order mark (U+FEFF) stands inside a document: remove it, or put a line "---" between joined files`

// load returns the root of one document, or nil if that is empty.
func load(src []byte) (root *yaml.Node, _ error) {
	loader, err := yaml.NewLoader(bytes.NewReader(src))
	// The second round finds the end, or text that should not follow the document.
	for err == nil {
		var doc yaml.Node
		if err = loader.Load(&doc); err != nil || len(doc.Content) == 0 {
			continue
		}
		if n := doc.Content[0]; root != nil {
			return nil, errorAt(src, n.Line, n.Column, `a second document needs a line "---" before it`)
		} else if n.Kind != yaml.ScalarNode || n.Value != "" || n.Style != 0 {
			root = n
		}
	}
	if err == io.EOF {
		return root, nil
	}
	return nil, err
}

// explain turns an error of the library into an *Error, with a hint for the usual slips.
func (d *document) explain(err error) error {
	e, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		if _, ours := err.(*Error); ours {
			return err
		}
		return errorAt(d.text, 1, 1, err.Error())
	}
	cause := e.Message
	if e.ContextMsg != "" && e.ContextMark.Line > 0 && e.ContextMark.Line != e.Mark.Line {
		cause += fmt.Sprintf(" (%s from line %d)", e.ContextMsg, e.ContextMark.Line+d.line-1)
	}
	fault := errorAt(d.text, e.Mark.Line, e.Mark.Column, cause)
	switch line := strings.TrimLeft(fault.Excerpt, " "); {
	case strings.HasPrefix(line, "\t"):
		fault.Cause += "; YAML is indented with spaces, not tabs"
	case strings.HasPrefix(line, "```"):
		fault.Cause += "; remove the Markdown code fence around the YAML"
	case strings.HasPrefix(line, "%") && d.started:
		fault.Cause += `; between joined files, put a line "..." before the directive`
	case strings.Contains(e.Message, "Unicode character escape"):
		fault.Cause += `; a surrogate pair is read only in a document that is all JSON, without duplicate names: elsewhere write the character, or one \U escape`
	case bytes.Contains(d.text, []byte(":"+noBreakSpace)):
		fault.Cause += "; " + noBreakCause
	}
	return fault
}

// Text copied from a web page has no-break spaces, which YAML reads as letters.
const (
	noBreakSpace = "\u00a0"
	noBreakCause = "a no-break space (U+00A0) stands where YAML needs a plain one"
)
