package datacmd

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/jink-json/jink/jsonptr"
)

// needs checks that a command has its first n arguments.
func needs(n int, what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < n {
			return errors.New(cmd.Name() + " needs " + what)
		}
		return nil
	}
}

// A pointerFlag is the value of --at.
type pointerFlag string

var errPointerInRecords = trouble{errors.New("--at needs one document, not NDJSON, a sequence or a table")}

func (p *pointerFlag) String() string { return string(*p) }
func (*pointerFlag) Type() string     { return "pointer" }

func (p *pointerFlag) Set(text string) error {
	*p = pointerFlag(text)
	return checkPointer(text)
}

func (p *pointerFlag) addTo(cmd *cobra.Command) {
	cmd.Flags().Var(p, "at", "JSON Pointer to the array whose elements are the records")
}

func checkPointer(text string) error {
	if !utf8.ValidString(text) {
		return fmt.Errorf("the pointer %q is not UTF-8", text) // a new name would be stored with U+FFFD
	}
	_, err := jsonptr.Split(text)
	if err != nil && text[0] != '/' {
		return fmt.Errorf("%w; a pointer looks like /scripts/build or /files/0", err)
	}
	return err
}

// An eitherFlag is the value of a flag that takes one of two words.
type eitherFlag[T ~string] struct {
	value         *T
	first, second T
}

func addEitherFlag[T ~string](cmd *cobra.Command, value *T, name string, first, second T, usage string) {
	cmd.Flags().Var(eitherFlag[T]{value, first, second}, name, usage)
	words := []string{string(first), string(second)}
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)))
}

func (f eitherFlag[T]) String() string { return string(*f.value) }
func (f eitherFlag[T]) Type() string   { return string(f.first + "|" + f.second) }

func (f eitherFlag[T]) Set(word string) error {
	if T(word) != f.first && T(word) != f.second {
		return fmt.Errorf("use %s or %s", f.first, f.second)
	}
	*f.value = T(word)
	return nil
}

// A byteSize is the value of a flag that counts bytes.
type byteSize int

var sizeUnits = map[string]int{
	"": 1, "b": 1, "kb": 1e3, "mb": 1e6, "gb": 1e9,
	"k": 1 << 10, "m": 1 << 20, "g": 1 << 30, "kib": 1 << 10, "mib": 1 << 20, "gib": 1 << 30,
}

func (*byteSize) Type() string { return "size" }

func (s *byteSize) String() string {
	if *s%(1<<20) == 0 {
		return fmt.Sprintf("%dMiB", *s>>20)
	}
	return strconv.Itoa(int(*s))
}

func (s *byteSize) Set(text string) error {
	suffix := strings.TrimLeft(text, "0123456789")
	unit := sizeUnits[strings.ToLower(strings.TrimSpace(suffix))]
	n, err := strconv.Atoi(strings.TrimSuffix(text, suffix))
	if err != nil || unit == 0 || n == 0 || n > math.MaxInt/unit {
		return errors.New("use a size such as 4096, 512KiB or 1GiB")
	}
	*s = byteSize(n * unit)
	return nil
}

// A layout holds the flags that shape JSON output.
type layout struct {
	spaces   int
	tab      bool
	compact  bool
	sortKeys bool
}

const maxIndent = 16

func (l *layout) addIndentFlags(cmd *cobra.Command) {
	cmd.Flags().IntVar(&l.spaces, "indent", 2, "spaces for each level of nesting")
	cmd.Flags().BoolVar(&l.tab, "tab", false, "indent with tabs")
	cmd.MarkFlagsMutuallyExclusive("indent", "tab")
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if l.spaces < 0 || l.spaces > maxIndent {
			return fmt.Errorf("--indent must be from 0 to %d", maxIndent)
		}
		return run(cmd, args)
	}
}

func (l *layout) addFlags(cmd *cobra.Command) {
	l.addIndentFlags(cmd)
	cmd.Flags().BoolVarP(&l.compact, "compact", "c", false, "print JSON on one line")
	cmd.MarkFlagsMutuallyExclusive("compact", "indent")
	cmd.MarkFlagsMutuallyExclusive("compact", "tab")
}

func (l *layout) addSortFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVarP(&l.sortKeys, "sort-keys", "S", false, "order the members of every object by name")
}

func (l *layout) indent() string {
	if l.tab {
		return "\t"
	}
	return strings.Repeat(" ", l.spaces)
}
