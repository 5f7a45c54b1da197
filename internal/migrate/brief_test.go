package migrate_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/ledger"
	"mig/internal/migrate"
	"mig/internal/proc"
	"mig/internal/rig"
	"mig/internal/rig/author"
)

// sampleBriefs writes the brief of any unit of the changed sample pair, as at any step.
func sampleBriefs(t *testing.T, changes ...change) func(id string, step ledger.Step) *migrate.Brief {
	dir := t.TempDir()
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	require.NoError(t, rig.Sample(dir))
	applyChanges(t, dir, append([]change{{"harmony/mig.json", "", author.QuickConfig}}, changes...)...)
	p, err := migrate.Open(t.Context(), migrate.Env{Dir: filepath.Join(dir, "harmony"), Runner: proc.System{}})
	require.NoError(t, err)
	return func(id string, step ledger.Step) *migrate.Brief {
		unit, err := p.Unit(id)
		require.NoError(t, err)
		unit.Step = step
		return p.Brief(unit)
	}
}

func neighbourIDs(neighbours []migrate.Neighbour) (ids []string) {
	for _, neighbour := range neighbours {
		ids = append(ids, neighbour.ID)
	}
	return ids
}

func TestBriefNamesWhatAUnitNeedsAndOpens(t *testing.T) {
	briefOf := sampleBriefs(t)
	for id, want := range map[string]struct{ needs, opens []string }{
		"login":    {nil, []string{"home", "terms"}},
		"home":     {nil, []string{"notes", "profile"}},
		"profile":  {[]string{"title-bar"}, []string{"about", "settings"}},
		"settings": {[]string{"clear-cache", "title-bar"}, nil},
	} {
		for _, step := range []ledger.Step{ledger.Implement, ledger.Repair} {
			brief := briefOf(id, step)
			assert.Equal(t, want.needs, neighbourIDs(brief.Needs), id)
			assert.Equal(t, want.opens, neighbourIDs(brief.Opens), id)
		}
	}

	brief := briefOf("profile", ledger.Implement)
	require.Len(t, brief.Opens, 2)
	settings := migrate.Neighbour{ID: "settings", Status: briefOf("settings", ledger.Implement).Unit.Status,
		Harmony: "entry/src/main/ets/pages/SettingsPage.ets", Route: "pages/SettingsPage"}
	assert.Equal(t, settings, brief.Opens[1])
	assert.Regexp(t, "\nNeeds:\n- `title-bar \\(.+\\) entry/src/main/ets/components/TitleBar.ets`\n\nOpens or hosts:\n- `about .*\n"+
		"- `settings \\(.+\\) entry/src/main/ets/pages/SettingsPage.ets, route pages/SettingsPage`\n", brief.Markdown())

	early := briefOf("profile", ledger.WriteContract)
	assert.Empty(t, early.Needs)
	assert.Empty(t, early.Opens)
	assert.Empty(t, early.Resources)
}

func TestBriefLeavesOutExcludedAndRepeatedNeighbours(t *testing.T) {
	const again = "binding.tvWelcome.setOnClickListener { startActivity(Intent(this, TermsActivity::class.java)) }\n"
	briefOf := sampleBriefs(t,
		change{"harmony/mig.json", `"version": 1,`, `"version": 1, "scope": {"exclude": [{"unit": "about", "reason": "Not in the first release"}]},`},
		change{kotlin + "ui/LoginActivity.kt", "binding.tvTerms", again + "binding.tvTerms"})
	assert.Equal(t, []string{"settings"}, neighbourIDs(briefOf("profile", ledger.Implement).Opens))
	assert.Equal(t, []string{"home", "terms"}, neighbourIDs(briefOf("login", ledger.Implement).Opens))
}

func TestBriefMapsResourcesAsConvertNamesThem(t *testing.T) {
	const layout = res + "layout/activity_login.xml"
	briefOf := sampleBriefs(t,
		change{res + "values/dimens.xml", "", `<resources><dimen name="gap">24dp</dimen></resources>`},
		change{res + "mipmap-hdpi/ic_logo.png", "", "png"},
		change{layout, `android:padding="24dp">`, `android:padding="@dimen/gap"><View android:background="#123456" />`},
		change{res + "layout/activity_settings.xml", "<Switch", `<ImageView android:src="@mipmap/ic_logo" /><Switch`})
	brief := briefOf("login", ledger.Implement)
	assert.Subset(t, brief.Resources, []migrate.ResourceMapping{
		{Android: "R.string.login_title", Harmony: "$r('app.string.login_title')"},
		{Android: "R.color.primary", Harmony: "$r('app.color.primary')"},
		{Android: "R.dimen.gap", Harmony: "$r('app.float.gap')"},
		{Android: "R.drawable.ic_logo", Harmony: "$r('app.media.ic_logo')"},
	})
	// The drawable has taken the name in the one folder that HarmonyOS has for both.
	assert.Contains(t, briefOf("settings", ledger.Repair).Resources,
		migrate.ResourceMapping{Android: "R.mipmap.ic_logo", Harmony: "$r('app.media.mipmap_ic_logo')"})
	text := brief.Markdown()
	assert.Contains(t, text, "- `R.color.primary -> $r('app.color.primary')`\n")
	assert.NotContains(t, text, "123456", "a literal colour is no resource")
	assert.NotContains(t, text, "settings_title", "it is another page's")
}
