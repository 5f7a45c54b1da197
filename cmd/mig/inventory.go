package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"mig/internal/migrate"
	"mig/inventory"
)

func init() { verbs = append(verbs, inventoryCommand) }

func inventoryCommand(d *door) *cobra.Command {
	var req migrate.InventoryRequest
	cmd := &cobra.Command{
		Use:   "inventory",
		Short: "List both apps' pages, how they pair up, and what is left",
		Long: `Scan an Android project, a HarmonyOS project or both, with no SDK and no build.
The pages are listed in the order of work. --json has every unit, fact and edge.

It needs no mig init and writes in neither project. The folders default to those
of mig.json. A pair is a guess until a contract names the file, and paired does
not mean migrated: mig status says what is proven.`,
		Example: `  mig inventory --android ../shop-android --harmony .
  mig inventory --android ../shop-android --risks
  mig inventory --graph > navigation.mmd`,
		Args: cobra.NoArgs,
		Run: serve(d, func(ctx context.Context, env migrate.Env, _ []string) (migrate.Answer[migrate.InventoryResult], error) {
			answer, err := migrate.Inventory(ctx, env, req)
			if req.Graph && !d.json {
				// Standard output is then a file for Mermaid to read.
				for _, finding := range answer.Findings {
					fmt.Fprintln(d.stderr, finding)
				}
				answer.Findings = nil
			}
			return answer, err
		}, printInventory),
	}
	flags := cmd.Flags()
	flags.StringVar(&req.Android, "android", "", "the Android project's `folder`")
	flags.StringVar(&req.Harmony, "harmony", "", "the HarmonyOS project's `folder`")
	flags.StringVar(&req.Flavor, "flavor", "", "the Android flavor's `name`, or module:flavor")
	flags.BoolVar(&req.Risks, "risks", false, "list permissions, libraries and platform APIs with their HarmonyOS counterparts")
	flags.StringVar(&req.Counterparts, "counterparts", "", "a JSON `file` that extends the table behind --risks")
	flags.BoolVar(&req.Graph, "graph", false, "print the navigation graph as Mermaid")
	return cmd
}

func printInventory(w io.Writer, result migrate.InventoryResult) {
	fmt.Fprint(w, result.Graph)
	if result.Risks != nil {
		printInventoryRisks(w, result.Risks)
	}
	if result.Risks != nil || result.Graph != "" {
		return
	}
	printInventoryCounts(w, "Android", result.Android)
	printInventoryCounts(w, "HarmonyOS", result.Harmony)
	if len(result.Android.Pages) > 0 {
		printInventoryPairs(w, result.Inventory)
	}
	table, heading := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0), "\nONLY ON HARMONYOS\tKIND\tFILE\n"
	for _, page := range result.Harmony.Pages {
		if !slices.ContainsFunc(result.Pairs, func(pair inventory.Pair) bool { return pair.Harmony == page.ID }) {
			fmt.Fprintf(table, "%s%s\t%s\t%s\n", heading, page.ID, page.Kind, inventoryPlace(page))
			heading = ""
		}
	}
	table.Flush()
}

func printInventoryCounts(w io.Writer, platform string, app *inventory.App) {
	if len(app.Modules) > 0 {
		fmt.Fprintf(w, "%s: modules %d, pages %d, components %d, features %d, edges %d\n", strings.TrimSpace(platform+" "+app.ID),
			len(app.Modules), len(app.Pages), len(app.Components), len(app.Features), len(app.Edges))
	}
}

func printInventoryPairs(w io.Writer, inv *inventory.Inventory) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\nPAGE\tKIND\tANDROID\tCONFIDENCE\tHARMONYOS")
	paired, placeholders := 0, 0
	for _, id := range inv.Order {
		i := slices.IndexFunc(inv.Android.Pages, func(page inventory.Unit) bool { return page.ID == id })
		if i < 0 {
			continue
		}
		port := "-\t-"
		if counterpart, pair, ok := inv.Counterpart(id); ok {
			port = fmt.Sprintf("%.0f%%\t%s", 100*pair.Confidence, inventoryPlace(counterpart))
			if paired++; counterpart.Stub {
				placeholders++
			}
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", id, inv.Android.Pages[i].Kind, inv.Android.Pages[i].Symbol, port)
	}
	table.Flush()
	for _, cycle := range inv.Cycles {
		fmt.Fprintln(w, "these need each other:", strings.Join(cycle, ", "))
	}
	all := len(inv.Android.Pages)
	fmt.Fprintf(w, "\n%d of %d pages are left to write (no counterpart: %d, placeholder: %d)\n", all-paired+placeholders, all, all-paired, placeholders)
}

func inventoryPlace(unit inventory.Unit) string {
	if unit.Stub {
		return unit.File + " (placeholder)"
	}
	return unit.File
}

func printInventoryRisks(w io.Writer, risks []inventory.Risk) {
	headings := map[inventory.Gap]string{inventory.NoneKnown: "No known counterpart", inventory.Rework: "Needs rework", inventory.Direct: "Has a direct counterpart"}
	for i, risk := range risks {
		if i == 0 || risks[i-1].Gap != risk.Gap {
			fmt.Fprintln(w, headings[risk.Gap])
		}
		fmt.Fprintf(w, "  %s %s: %s\n", risk.Kind, risk.Name, strings.TrimSuffix(risk.Harmony+"; "+risk.Note, "; "))
		if len(risk.Units) > 0 {
			fmt.Fprintln(w, "      affects", firstFew(risk.Units, ""))
		}
	}
	if len(risks) == 0 {
		fmt.Fprintln(w, "the app uses no permission, library or platform API")
	}
}
