package rig

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"mig/internal/files"
	"mig/internal/testenv"
)

// Sample copies the sample pair into dir, as android and harmony.
func Sample(dir string) error {
	return os.CopyFS(dir, os.DirFS(filepath.Join(testenv.Root(), "testdata", "sample")))
}

// Replace edits the first occurrence in a file. It is an error if there is none.
func Replace(path, old, replacement string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if !strings.Contains(string(text), old) {
		return fmt.Errorf("%s does not contain %q", path, old)
	}
	return files.Write(path, []byte(strings.Replace(string(text), old, replacement, 1)))
}

// Generate writes the sample pair with more pages, all faithfully migrated. Page N
// has the id sheetN, opens with mig_page or from the one before, and shows the id tv_sheetN.
func Generate(dir string, pages int) error {
	if err := Sample(dir); err != nil {
		return err
	}
	android, harmony := filepath.Join(dir, "android/app/src/main"), filepath.Join(dir, "harmony/entry/src/main")
	var activities, androidStrings, routes, harmonyStrings strings.Builder
	var errs []error
	for n := 1; n <= pages; n++ {
		fill := strings.NewReplacer("#next", fmt.Sprint(n%pages+1), "#", fmt.Sprint(n)).Replace
		activities.WriteString(fill(`    <activity android:name=".ui.Sheet#Activity" />` + "\n    "))
		androidStrings.WriteString(fill(`    <string name="sheet#_title">Sheet #</string>` + "\n"))
		routes.WriteString(fill(",\n    \"pages/Sheet#Page\""))
		harmonyStrings.WriteString(fill("\n    { \"name\": \"sheet#_title\", \"value\": \"Sheet #\" },"))
		errs = append(errs,
			files.Write(android+fill("/java/com/example/notes/ui/Sheet#Activity.kt"), []byte(fill(sheetActivity))),
			files.Write(android+fill("/res/layout/activity_sheet#.xml"), []byte(fill(sheetLayout))),
			files.Write(harmony+fill("/ets/pages/Sheet#Page.ets"), []byte(fill(sheetPage))))
	}
	return errors.Join(append(errs,
		Replace(android+"/AndroidManifest.xml", "</application>", activities.String()+"</application>"),
		Replace(android+"/res/values/strings.xml", "</resources>", androidStrings.String()+"</resources>"),
		Replace(harmony+"/resources/base/profile/main_pages.json", `"pages/AboutPage"`, `"pages/AboutPage"`+routes.String()),
		Replace(harmony+"/resources/base/element/string.json", "[", "["+harmonyStrings.String()))...)
}

const sheetActivity = `package com.example.notes.ui

import android.content.Intent
import android.os.Bundle
import androidx.appcompat.app.AppCompatActivity
import com.example.notes.databinding.ActivitySheet#Binding

class Sheet#Activity : AppCompatActivity() {
    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        val binding = ActivitySheet#Binding.inflate(layoutInflater)
        setContentView(binding.root)
        binding.tvSheet#.setOnClickListener { startActivity(Intent(this, Sheet#nextActivity::class.java)) }
    }
}
`

const sheetLayout = `<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android"
    android:layout_width="match_parent"
    android:layout_height="match_parent"
    android:orientation="vertical"
    android:padding="24dp">

    <TextView
        android:id="@+id/tv_sheet#"
        android:layout_width="match_parent"
        android:layout_height="240dp"
        android:background="@color/primary"
        android:gravity="center"
        android:text="@string/sheet#_title"
        android:textColor="@color/on_primary"
        android:textSize="24sp" />
</LinearLayout>
`

const sheetPage = `import { router } from '@kit.ArkUI';

@Entry
@Component
struct Sheet#Page {
  build() {
    Column() {
      Text($r('app.string.sheet#_title'))
        .id('tv_sheet#')
        .width('100%')
        .height(240)
        .backgroundColor($r('app.color.primary'))
        .textAlign(TextAlign.Center)
        .fontColor($r('app.color.on_primary'))
        .fontSize(24)
        .onClick(() => {
          router.pushUrl({ url: 'pages/Sheet#nextPage' });
        })
    }
    .width('100%')
    .height('100%')
    .padding(24)
  }
}
`
