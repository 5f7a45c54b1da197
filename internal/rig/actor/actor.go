// Package actor stands in for the agents of mig loop on the sample pair. It is test code.
package actor

import (
	"context"
	"encoding/json"
	"path/filepath"
	"regexp"
	"strings"

	"mig/internal/files"
	"mig/internal/migrate"
	"mig/internal/rig/author"
	"mig/internal/workspace"
)

// AboutFile is the sample's placeholder.
const AboutFile = "entry/src/main/ets/pages/AboutPage.ets"

// AboutPage is its faithful port. No scenario taps the button, so only a reader can check Condition.
const AboutPage = `import { router } from '@kit.ArkUI';

@Entry
@Component
struct AboutPage {
  @State closable: boolean = true;

  build() {
    Column() {
      Text($r('app.string.about_title'))
        .id('tv_about_title')
        .fontSize(24)
        .fontColor($r('app.color.text'))
        .fontWeight(FontWeight.Bold)

      Text($r('app.string.about_body'))
        .id('tv_about_body')
        .fontSize(14)
        .fontColor($r('app.color.text_muted'))
        .margin({ top: 16 })

      Button($r('app.string.about_close'), { type: ButtonType.Normal })
        .id('btn_close')
        .width('100%')
        .height(48)
        .margin({ top: 24 })
        .fontColor($r('app.color.on_primary'))
        .backgroundColor($r('app.color.primary'))
        .onClick(() => {
          ` + Condition + ` {
            router.back();
          }
        })
    }
    .alignItems(HorizontalAlign.Start)
    .width('100%')
    .height('100%')
    .padding(24)
  }
}
`

// Condition guards AboutPage's button.
const Condition = "if (this.closable)"

// Unit names the unit that a prompt is about, or "" if it is about a plan's task.
func Unit(prompt string) string {
	match := regexp.MustCompile("(?m)^# (?:page|component|feature) (\\S+):|^Port the \\w+ `(\\S+)` from").FindStringSubmatch(prompt)
	if match == nil {
		return ""
	}
	return match[1] + match[2]
}

// Contract completes a page's contract, with a scenario that opens the page directly.
func Contract(ctx context.Context, root, unit string) error {
	if err := author.Complete(ctx, root, unit); err != nil {
		return err
	}
	path := filepath.Join(root, workspace.PagesDir, unit+".md")
	text, err := files.ReadText(path)
	if err != nil {
		return err
	}
	way := regexp.MustCompile(`(?s)  - launchApp.*?(  - assertVisible)`)
	return files.Write(path, way.ReplaceAll(text, []byte("  - launchApp: {page: "+unit+"}\n$1")))
}

// Verdict fills in the form at the end of an evaluator's prompt, and finds nothing wrong.
func Verdict(ctx context.Context, root, prompt string) (verdict migrate.ExamVerdict, err error) {
	form := prompt[strings.LastIndex(prompt, "```json\n")+len("```json\n"):]
	if err := json.NewDecoder(strings.NewReader(form)).Decode(&verdict); err != nil {
		return verdict, err
	}
	pass := migrate.ExamPoint{Verdict: "pass", Evidence: "the scripted evaluator sees no fault"}
	verdict.Verification, verdict.Tested, verdict.NoPlaceholders, verdict.TestsFirst = pass, pass, pass, pass
	for i := range verdict.Criteria {
		verdict.Criteria[i].ExamPoint = pass
	}
	if len(verdict.Review) > 0 {
		var answer migrate.ReviewAnswer
		answer, err = author.Answer(ctx, root, Unit(prompt))
		verdict.Review = answer.Items
	}
	return verdict, err
}
