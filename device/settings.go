package device

// Settings are the "devices" of mig.json.
type Settings struct{}
