package proc

import (
	"os/exec"
	"strconv"
	"strings"
	"syscall"
)

const shell = "cmd.exe"

// Shell is the command that runs a line which a person wrote in mig.json.
func Shell(line string) Command {
	return Command{Path: shell, Args: []string{line}}
}

func configure(cmd *exec.Cmd) {
	if cmd.Args[0] == shell {
		// cmd.exe does not follow the quoting rules that os/exec applies.
		cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: shell + ` /d /s /c "` + strings.Join(cmd.Args[1:], " ") + `"`}
	}
	cmd.Cancel = func() error {
		return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
	}
}
