package migrate

import (
	"github.com/google/jsonschema-go/jsonschema"

	"mig/internal/workspace"
)

// Schema answers with the JSON Schema of mig.json.
func Schema() (Answer[*jsonschema.Schema], error) {
	schema, err := workspace.Schema()
	return answer(schema, nil), err
}
