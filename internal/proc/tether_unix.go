//go:build unix

package proc

// The shell leads the command's process group. Its watcher ends the group once
// the shell or mig is gone, which covers a mig that was killed outright.
const tether = `(trap '' TERM; while kill -0 $PPID && kill -0 $$; do sleep 0.2; done; kill -KILL 0) >/dev/null 2>&1 &
"$@"; status=$?
trap '' TERM; kill -TERM 0; exit $status`

// Tethered keeps what a command starts from outliving the command, or mig.
func Tethered(command Command) Command {
	command.Path, command.Args = "/bin/sh", append([]string{"-c", tether, "mig", command.Path}, command.Args...)
	return command
}
