package estimate

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/jink-json/jink/cmd/jink/internal/cli"
	"github.com/jink-json/jink/json"
)

// Command returns "jink estimate".
func Command() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "estimate PROFILE",
		Short: `Tell from a CPU profile what "jink go" would gain`,
		Long: `Read a CPU profile of a plain build, and tell how much of its time "jink go" would
reach, what it would not, and the gain to expect. It needs no source and no rebuild.
For a profile of a "jink go" build, tell what is left.

Take the profile under a typical load, with net/http/pprof or "go test -cpuprofile".
"-" reads it from standard input.`,
		Example: `  curl -o cpu.pprof 'http://localhost:6060/debug/pprof/profile?seconds=30'
  jink estimate cpu.pprof
  jink estimate --json cpu.pprof | jink query '$.gain.low'`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return run(cmd, args[0], asJSON) },
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the estimate as JSON")
	return cmd
}

func run(cmd *cobra.Command, path string, asJSON bool) error {
	data, err := read(path, cmd.InOrStdin())
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("cannot %s: %w", failure.Op, failure.Err)
	}
	if err != nil {
		cli.Tell(path, err.Error(), "")
		return cli.Trouble.Err()
	}
	profile, err := parse(data)
	if err != nil {
		cli.Tell(path, err.Error(), "")
		return cli.BadInput.Err()
	}
	estimate := estimateOf(profile)
	if !asJSON {
		cmd.Print(estimate.text())
		return nil
	}
	out := json.NewEncoder(cmd.OutOrStdout())
	out.SetIndent("", "  ")
	return out.Encode(estimate)
}

// read returns a file's bytes, or enough of them to show that it is too large.
func read(path string, stdin io.Reader) ([]byte, error) {
	source := stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		source = file
	}
	return io.ReadAll(io.LimitReader(source, maxProfileBytes+1))
}
