//go:build unix

package proc

import (
	"os/exec"
	"syscall"
)

// Shell is the command that runs a line which a person wrote in mig.json.
func Shell(line string) Command {
	return Command{Path: "/bin/sh", Args: []string{"-c", line}}
}

func configure(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
