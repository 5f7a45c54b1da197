<?xml version="1.0" encoding="utf-8"?>
<resources>
    <style name="Theme.Notes" parent="Theme.AppCompat.Light.NoActionBar">
        <item name="colorPrimary">@color/primary</item>
        <item name="android:windowBackground">@color/background</item>
    </style>
</resources>
