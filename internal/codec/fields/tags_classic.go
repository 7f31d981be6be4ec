package fields

import (
	"reflect"
	"strings"
	"unicode"

	"github.com/jink-json/jink/internal/codec/gotype"
)

// classifyClassic applies a field's tag to f.
func classifyClassic(_ *Struct, f *Field, sf *reflect.StructField, tag string) role {
	target := Indirect(sf.Type).Kind()
	if !sf.IsExported() && target != reflect.Struct {
		return ignored
	}
	name, options, _ := strings.Cut(tag, ",")
	f.Tagged = name != "" && !strings.ContainsFunc(name, reserved)
	if f.Tagged {
		f.Name = name
	} else if sf.Anonymous && target == reflect.Struct {
		return embedded
	}
	for option := range strings.SplitSeq(options, ",") {
		switch option {
		case "omitempty":
			f.OmitEmpty = true
		case "omitzero":
			f.OmitZero = true
		case "string":
			f.Quoted = target == reflect.Bool || target == reflect.String || gotype.IsNumber(target)
		}
	}
	return member
}

// reserved reports whether r makes a tag's name invalid.
func reserved(r rune) bool {
	if r < unicode.MaxASCII {
		return r < ' ' || strings.ContainsRune("\"'`\\", r)
	}
	return !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

// rankClassic prefers fields in declaration order.
func rankClassic(fields []Field) {
	for i := range fields {
		fields[i].Rank = i
	}
}
