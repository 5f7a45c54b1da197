package workspace

// Hooks are the "hooks" of mig.json.
type Hooks struct{}

func (Hooks) validate() error { return nil }
