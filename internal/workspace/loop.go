package workspace

// Loop is the "loop" of mig.json.
type Loop struct{}

func (Loop) validate() error { return nil }
