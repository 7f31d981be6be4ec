package data

import (
	"fmt"
	"go/build"
	"os"
	"path/filepath"

	"github.com/klauspost/compress/zstd"
)

// The documents that other cases single out.
var (
	CITMCatalog   = document[Catalog]("CITMCatalog", "citm_catalog")
	SyntheaFHIR   = document[Bundle]("SyntheaFHIR", "synthea_fhir")
	TwitterStatus = document[Search]("TwitterStatus", "twitter_status")
)

// Documents are the six real documents that Go ships for its own JSON benchmarks.
var Documents = []Source{
	document[Map]("CanadaGeometry", "canada_geometry"),
	CITMCatalog,
	SyntheaFHIR,
	TwitterStatus,
	document[Repository]("GolangSource", "golang_source"),
	document[Scripts]("StringUnicode", "string_unicode"),
}

func document[T any](name, file string) Source {
	return Source{Name: name, New: newOf[T], texts: func() ([][]byte, error) {
		text, err := readDocument(file + ".json.zst")
		return [][]byte{text}, err
	}}
}

func readDocument(file string) ([]byte, error) {
	dir := filepath.Join(build.Default.GOROOT, "src", "encoding", "json", "internal", "jsontest")
	packed, err := os.ReadFile(filepath.Join(dir, "_embed", file)) // Go 1.27
	if os.IsNotExist(err) {
		packed, err = os.ReadFile(filepath.Join(dir, "testdata", file)) // Go 1.26
	}
	if err != nil {
		return nil, fmt.Errorf("the documents are read from Go's source tree; set GOROOT to a complete one: %w", err)
	}
	return unpack(packed)
}

func unpack(packed []byte) ([]byte, error) {
	dec, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1))
	if err != nil {
		return nil, err
	}
	defer dec.Close()
	return dec.DecodeAll(packed, nil)
}
