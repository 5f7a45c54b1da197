package proc

// Tethered changes nothing on Windows, where only a timeout or an interrupt ends
// what a command started.
func Tethered(command Command) Command { return command }
