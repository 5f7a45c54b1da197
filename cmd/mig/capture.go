package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"mig/device/screen"
	"mig/internal/migrate"
)

func init() { verbs = append(verbs, captureCommand) }

func captureCommand(d *door) *cobra.Command {
	var req migrate.CaptureRequest
	cmd := &cobra.Command{
		Use:   "capture android|harmony --out DIR",
		Short: "Save what a phone shows now: screenshot, UI tree and geometry",
		Long: `Waits until the screen is still, then writes a folder that mig diff reads.
It needs no mig init, changes no setting, and is never evidence.`,
		Example: `  mig capture android --out /tmp/before
  mig capture harmony --out /tmp/after --app com.example.notes --mask clock`,
		Args:      cobra.ExactArgs(1),
		ValidArgs: []string{string(screen.Android), string(screen.Harmony)},
		Run: serve(d, func(ctx context.Context, env migrate.Env, args []string) (migrate.Answer[migrate.CaptureResult], error) {
			req.Platform = screen.Platform(args[0])
			return migrate.Capture(ctx, env, req)
		}, printCapture),
	}
	cmd.Flags().StringVar(&req.Out, "out", "", "the `folder` to write: a new one, or that of an earlier capture")
	cmd.Flags().StringVar(&req.Device, "device", "", "the `serial` of the device, when several are connected")
	cmd.Flags().StringVar(&req.App, "app", "", "the application `id` or bundle name that must be in front")
	cmd.Flags().StringArrayVar(&req.Masks, "mask", nil, "the `id` of an element that may keep moving; repeatable")
	return cmd
}

func printCapture(w io.Writer, result migrate.CaptureResult) {
	g := result.Geometry
	fmt.Fprintf(w, "%s on %s: %dx%d at density %g\n", g.App, result.Device, g.Width, g.Height, g.Density)
	for _, file := range result.Files {
		fmt.Fprintln(w, file)
	}
}
