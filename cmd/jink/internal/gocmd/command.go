package gocmd

import (
	"github.com/spf13/cobra"

	"github.com/jink-json/jink"
	"github.com/jink-json/jink/cmd/jink/internal/cli"
)

// Command returns "jink go".
func Command() *cobra.Command {
	return &cobra.Command{
		Use:   "go ARGUMENTS...",
		Short: "Run go with jink inside encoding/json",
		Long: `Run the go command with jink's engine inside encoding/json and encoding/json/v2,
so that a whole program uses it, dependencies included, with no change to its source.
It also reaches encoding/json/jsontext, and Kubernetes's sigs.k8s.io/json.

The arguments, the streams and the exit status are go's. Generated files go to
JINK_CACHE, by default the folder jink in the user's cache folder. For Makefiles and
tools that call go themselves, put a script named go that runs "jink go" first in PATH.

A program built this way reads JINK_MODE when it starts:

  off        use the standard code
  verify     use the standard code, and report where jink's result differs
  verify:N   the same, for one call in N`,
		Example: `  jink go build ./...
  jink go test -race ./...
  jink go install example.com/tool@latest`,
		DisableFlagParsing: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 || args[0] == "-h" || args[0] == "--help" {
				return cmd.Help()
			}
			self := ownModule()
			if err := (Jink{Sources: jink.Sources(), Version: self.Version, Sum: self.Sum}).Run(args); err != nil {
				return cli.Fail(err)
			}
			return nil
		},
	}
}
