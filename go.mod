module github.com/jink-json/jink

go 1.26.0

require (
	github.com/google/pprof v0.0.0-20241029153458-d1b30febd7db
	github.com/klauspost/compress v1.18.7
	github.com/pkg/xattr v0.4.9
	github.com/rogpeppe/go-internal v1.14.1
	github.com/spf13/cobra v1.6.0
	go.yaml.in/yaml/v4 v4.0.0
	golang.org/x/sys v0.46.0
	golang.org/x/term v0.1.0
	golang.org/x/text v0.39.0
)

require (
	github.com/inconshreveable/mousetrap v1.0.1 // indirect
	github.com/spf13/pflag v1.0.5 // indirect
	golang.org/x/tools v0.47.0 // indirect
)
