module github.com/jink-json/jink/cmd/jink/internal/gocmd/testdata/differential

go 1.26.0

require (
	github.com/jink-json/jink v0.0.0
	sigs.k8s.io/json v0.0.0-20250730193827-2d320260d730
)

require (
	github.com/klauspost/compress v1.21.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
)

replace github.com/jink-json/jink => ../../../../../..
