package main

import (
	"os"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"mig/internal/diag"
	"mig/internal/mcp"
	"mig/internal/migrate"
)

func init() { verbs = append(verbs, mcpCommand) }

func mcpCommand(d *door) *cobra.Command {
	return &cobra.Command{
		Use:   "mcp",
		Short: "Serve mig's operations to an agent, over standard input and output",
		Long: `Serve the Model Context Protocol until standard input ends. Agents start this
themselves, from the entry that mig init writes. No tool sets a status, accepts a
difference or imports a baseline, and a review is filed as the implementer's.`,
		Example: "  mig mcp",
		Args:    cobra.NoArgs,
		Run: func(cmd *cobra.Command, _ []string) {
			env, err := d.env()
			// Codex gives a server none of the variables that mark an agent's shell.
			if err == nil && os.Getenv(migrate.AgentVariable) == "" {
				err = os.Setenv(migrate.AgentVariable, "mcp")
			}
			if err == nil {
				err = mcp.NewServer(env, version()).Run(cmd.Context(), &sdk.StdioTransport{})
			}
			if err != nil {
				d.json = false // standard output is the protocol's
				d.fail(diag.Inputf("%w", err))
			}
		},
	}
}
