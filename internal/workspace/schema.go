package workspace

import (
	"reflect"

	"github.com/google/jsonschema-go/jsonschema"

	"mig/contracts"
	"mig/device"
)

// Schema describes mig.json for editors. It is made from Config, so it cannot drift.
func Schema() (*jsonschema.Schema, error) {
	schema, err := jsonschema.For[Config](&jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[Language]():        oneOf(English, Chinese),
		reflect.TypeFor[Guard]():           oneOf(Guards()...),
		reflect.TypeFor[contracts.Kind]():  oneOf(contracts.Page, contracts.Component, contracts.Feature),
		reflect.TypeFor[device.Duration](): {Types: []string{"string", "integer"}, Description: "a time such as 500ms, 2s or 1h; a number is milliseconds"},
	}})
	if err != nil {
		return nil, err
	}
	schema.Schema, schema.Title = "https://json-schema.org/draft/2020-12/schema", ConfigFile
	// These are always written, but have defaults when they are left out.
	schema.Required, schema.Properties["tolerances"].Required = nil, nil
	return schema, nil
}

func oneOf[T ~string](values ...T) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "string"}
	for _, value := range values {
		schema.Enum = append(schema.Enum, string(value))
	}
	return schema
}
