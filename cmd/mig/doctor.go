package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"mig/internal/migrate"
)

func init() { verbs = append(verbs, doctorCommand) }

func doctorCommand(d *door) *cobra.Command {
	var req migrate.DoctorRequest
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check tools, devices, signing and hooks before a long run",
		Long: `Check what an unattended run needs, and say how to fix what is missing. The exit
status is 1 if any check fails.

With --device-test, also build both apps and try every command on each device.
That installs the apps and clears their data, unless devices.keep_login is set.
A transcript for each device, fit for a bug report, is written to .mig/logs.`,
		Example: "  mig doctor\n  mig doctor --device-test",
		Args:    cobra.NoArgs,
		Run: serve(d, func(ctx context.Context, env migrate.Env, _ []string) (migrate.Answer[migrate.DoctorResult], error) {
			return migrate.Doctor(ctx, env, req)
		}, printDoctor),
	}
	cmd.Flags().BoolVar(&req.DeviceTest, "device-test", false, "try every command on each device, and write a transcript")
	return cmd
}

func printDoctor(w io.Writer, result migrate.DoctorResult) {
	for _, check := range result.Checks {
		fmt.Fprintln(w, strings.TrimSpace(fmt.Sprintf("%-8s %-16s %s", check.Status, check.Name, check.Detail)))
	}
}
