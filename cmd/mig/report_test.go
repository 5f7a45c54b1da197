package main

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/testenv"
)

// The script brings a migration to a state worth reporting, and then calls browse.
func TestReportInABrowser(t *testing.T) {
	chromium := testenv.Program(t, "chromium")
	params := workflowParams("testdata/report")
	params.Cmds["browse"] = func(ts *testscript.TestScript, _ bool, args []string) { browseReport(t, chromium, ts.MkAbs(args[0])) }
	testscript.Run(t, params)
}

func browseReport(t *testing.T, chromium, page string) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium), chromedp.DisableGPU, chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.WindowSize(1240, 1500))
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	defer cancel()
	ctx, cancel = chromedp.NewContext(ctx)
	defer cancel()

	do := func(step chromedp.Action[chromedp.Void]) { require.NoError(t, chromedp.Do(ctx, step)) }
	read := func(expression string) string {
		value, err := chromedp.Run(ctx, chromedp.Evaluate[string]("String("+expression+")"))
		require.NoError(t, err)
		return value
	}
	const visibleUnits = `[...document.querySelectorAll(".unit:not([hidden])")].map(u => u.id)`

	do(chromedp.Navigate("file://" + filepath.ToSlash(page)))
	_, err := chromedp.Run(ctx, chromedp.Poll[bool](`[...document.querySelectorAll("#unit-settings img")].every(i => i.naturalWidth > 0)`))
	require.NoError(t, err)
	picture, err := chromedp.Run(ctx, chromedp.FullScreenshot(100))
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(t.ArtifactDir(), "report.png"), picture, 0o644))
	assert.Equal(t, "1", read(`document.querySelectorAll("#unit-settings .stack g.error rect").length`))
	assert.Equal(t, "rgb(224, 49, 49)", read(`getComputedStyle(document.querySelector(".node[data-id=settings] rect")).stroke`))

	do(chromedp.SendKeys(`#unit-settings input[type=range]`, kb.End))
	assert.Equal(t, "inset(0px 0% 0px 0px)", read(`getComputedStyle(document.querySelector("#unit-settings .over")).clipPath`))

	do(chromedp.Click(`input[value=failed]`))
	assert.Equal(t, "unit-settings", read(visibleUnits))
	do(chromedp.Click(`input[value=failed]`))
	do(chromedp.SendKeys(`input[type=search]`, "<img src=x onerror"))
	assert.Equal(t, "unit-terms", read(visibleUnits), "the markup in a title is text")
	assert.Equal(t, "Migration report", read("document.title"))
}
