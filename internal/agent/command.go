package agent

import (
	"fmt"

	"mig/internal/files"
	"mig/internal/proc"
)

// The exit statuses by which any program can speak to the loop: two from
// sysexits.h, and those of a shell that cannot start it.
const (
	exitTemporary       = 75
	exitNoPermission    = 77
	exitNotExecutable   = 126
	exitNotFound        = 127
	exitNotFoundWindows = 9009
)

func readCommand(output proc.Output) Reply {
	reply := Reply{Ending: GaveUp, Text: fmt.Sprintf("exit status %d: %s", output.Exit, lastWords(output))}
	switch output.Exit {
	case 0:
		reply = Reply{Ending: Finished, Text: string(files.Text(output.Stdout))}
	case exitTemporary:
		reply.Ending = Limited
	case exitNoPermission, exitNotExecutable, exitNotFound, exitNotFoundWindows:
		reply.Ending = Refused
	}
	for event := range events[struct {
		Cost float64 `json:"cost_usd"`
	}](output.Stderr) {
		reply.Cost += max(0, event.Cost)
	}
	return reply
}
