package android

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mig/inventory"
)

func TestABranchOfSharedCodeIsOnlyAMaybe(t *testing.T) {
	const open = "c.startActivity(new Intent(c, CartActivity.class));"
	for code, maybe := range map[string]bool{
		open:                                    false,
		"if (mode == 1) { log(); } " + open:     false,
		"if (c == null) return; " + open:        false,
		"List<?> all = null; " + open:           false,
		"if (mode == 1) { " + open + " }":       true,
		"if (mode == 1) log(); else " + open:    true,
		"if (mode == 1) { return; } " + open:    true,
		"switch (mode) { case 1: " + open + "}": true,
		"c.startActivity(mode == 1 ? null : new Intent(c, CartActivity.class));": true,
	} {
		for _, shared := range []bool{false, true} {
			p := project{t, t.TempDir()}
			write := func(class, body string) {
				p.write("app/src/main/java/shop/"+class+".java", "package shop;\npublic class "+class+" "+body)
			}
			const calls = "extends Activity { void onCreate() { Links.follow(this, 1); } }"
			p.write("settings.gradle", "include ':app'")
			p.write("app/build.gradle", "plugins { id 'com.android.application' }")
			p.write("app/src/main/AndroidManifest.xml", `<manifest package="shop" xmlns:android="http://schemas.android.com/apk/res/android"><application>
				<activity android:name=".CartActivity"/><activity android:name=".FeedActivity"/><activity android:name=".NewsActivity"/></application></manifest>`)
			write("Links", "{ static void follow(Context c, int mode) { "+code+" } }")
			write("CartActivity", "extends Activity {}")
			write("FeedActivity", calls)
			write("NewsActivity", map[bool]string{true: calls, false: "extends Activity {}"}[shared])
			app, _ := p.scan("")
			feed, _ := app.Unit("feed")
			assert.Contains(t, feed.Facts, inventory.Fact{Kind: inventory.Navigation, Name: "cart", Value: "opens", Maybe: maybe && shared,
				File: "app/src/main/java/shop/FeedActivity.java", Line: 2}, code)
		}
	}
}
