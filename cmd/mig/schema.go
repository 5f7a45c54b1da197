package main

import (
	"context"
	"io"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/spf13/cobra"

	"mig/internal/files"
	"mig/internal/migrate"
)

func init() { verbs = append(verbs, schemaCommand) }

func schemaCommand(d *door) *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print the JSON Schema of mig.json",
		Long:    `Save it, and name that file as "$schema" in mig.json, for completion in editors.`,
		Example: "  mig schema > mig.schema.json",
		Args:    cobra.NoArgs,
		Run: serve(d, func(context.Context, migrate.Env, []string) (migrate.Answer[*jsonschema.Schema], error) {
			return migrate.Schema()
		}, func(w io.Writer, schema *jsonschema.Schema) { _, _ = w.Write(files.EncodeJSON(schema)) }),
	}
}
