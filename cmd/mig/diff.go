package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"mig/device/screen"
	"mig/internal/migrate"
)

func init() { verbs = append(verbs, diffCommand) }

func diffCommand(d *door) *cobra.Command {
	var (
		req   migrate.DiffRequest
		masks []string
	)
	cmd := &cobra.Command{
		Use:   "diff BASELINE ACTUAL",
		Short: "Compare two screens, across Android and HarmonyOS",
		Long: `Compare two screens, each a folder from mig capture or a PNG or JPEG image.

Other fonts, system bars, densities and screen sizes are allowed for. A wrong
text, colour, icon, picture, size, gap, weight, corner or divider is a finding,
and the exit status is then 1. Tolerances come from mig.json, if there is one.
The answer is never evidence; mig verify records that.`,
		Example: `  mig diff shots/android shots/harmony --out diff.png
  mig diff shots/android shots/harmony --mask '{id: clock, reason: shows the time}'
  mig diff before.png after.png --exact`,
		Args: cobra.ExactArgs(2),
		Run: serve(d, func(ctx context.Context, env migrate.Env, args []string) (migrate.Answer[migrate.DiffResult], error) {
			req.Baseline, req.Actual = args[0], args[1]
			for _, text := range masks {
				mask, err := screen.ParseMask(text)
				if err != nil {
					return migrate.Answer[migrate.DiffResult]{}, err
				}
				req.Masks = append(req.Masks, mask)
			}
			return migrate.Diff(ctx, env, req)
		}, printDiff),
	}
	cmd.Flags().StringVar(&req.Out, "out", "", "write baseline, actual and numbered differences to this PNG `file`")
	cmd.Flags().BoolVar(&req.Exact, "exact", false, "require equal pixels, for two captures of one platform and size")
	cmd.Flags().BoolVar(&req.Scrolled, "scrolled", false, "both lists were scrolled, so each may start at another row")
	cmd.Flags().StringArrayVar(&masks, "mask", nil, "leave out content that changes: a `mask` as a scenario writes it (repeatable)")
	return cmd
}

func printDiff(w io.Writer, result migrate.DiffResult) {
	verdict := "the screens differ"
	if result.Match {
		verdict = "the screens match"
	}
	fmt.Fprintf(w, "%s: %d elements paired; unaligned, %d of %d pixels differ\n", verdict, result.Paired, result.Pixels.Different, result.Pixels.Compared)
	if len(result.Looser) > 0 {
		fmt.Fprintln(w, "tolerances looser than the defaults:", strings.Join(result.Looser, ", "))
	}
	if result.Picture != "" {
		fmt.Fprintln(w, "picture:", result.Picture)
	}
}
