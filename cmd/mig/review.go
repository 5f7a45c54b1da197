package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"mig/internal/files"
	"mig/internal/ledger"
	"mig/internal/migrate"
)

func init() { verbs = append(verbs, reviewCommand) }

func reviewCommand(d *door) *cobra.Command {
	var (
		req        migrate.ReviewRequest
		answerFile string
	)
	cmd := &cobra.Command{
		Use:   "review UNIT [--answer FILE]",
		Short: "Print the brief of a reverse review, or file its answer",
		Long: `Print a brief that starts from the Android source. With --answer, check that every
item has a verdict and that its citations exist, compute the outcome and file it.`,
		Example: "  mig review login\n  mig review login --answer answer.json --by person",
		Args:    cobra.ExactArgs(1),
		Run: serve(d, func(ctx context.Context, env migrate.Env, args []string) (none migrate.Answer[migrate.ReviewResult], err error) {
			if req.Unit = args[0]; answerFile != "" {
				if req.Answer, err = readReviewAnswer(env, answerFile); err != nil {
					return none, err
				}
			}
			return migrate.Review(ctx, env, req)
		}, printReview),
	}
	cmd.Flags().StringVar(&answerFile, "answer", "", "the answer's JSON `file`, or - for standard input")
	cmd.Flags().StringVar((*string)(&req.By), "by", "implementer", "who gave it: person, evaluator or implementer")
	return cmd
}

func readReviewAnswer(env migrate.Env, name string) (*migrate.ReviewAnswer, error) {
	content, err := readInput(env, name)
	if err != nil {
		return nil, err
	}
	return migrate.ParseReviewAnswer(name, content)
}

// readInput reads a file that a flag names, or standard input for "-".
func readInput(env migrate.Env, name string) ([]byte, error) {
	if name == "-" {
		return io.ReadAll(io.LimitReader(os.Stdin, files.MaxText))
	}
	return env.ReadFile(name)
}

func printReview(w io.Writer, result migrate.ReviewResult) {
	if result.Brief != nil {
		fmt.Fprint(w, result.Brief.Markdown())
		fmt.Fprintf(w, "\nFile it with: mig review %s --answer FILE --by person|evaluator|implementer\n", result.Unit.ID)
		return
	}
	if result.Outcome != "" {
		fmt.Fprintln(w, "review filed:", result.Outcome)
	}
	printVerdicts(w, []ledger.Verdict{result.Unit})
}
