<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android"
    xmlns:app="http://schemas.android.com/apk/res-auto"
    android:layout_width="match_parent"
    android:layout_height="match_parent"
    android:orientation="vertical">

    <com.example.notes.ui.TitleBar
        android:id="@+id/title_bar"
        android:layout_width="match_parent"
        android:layout_height="wrap_content"
        app:title="@string/profile_title" />

    <TextView
        android:id="@+id/tv_settings"
        android:layout_width="match_parent"
        android:layout_height="56dp"
        android:padding="16dp"
        android:gravity="center_vertical"
        android:text="@string/settings_title"
        android:textColor="@color/text"
        android:textSize="16sp" />

    <TextView
        android:id="@+id/tv_about"
        android:layout_width="match_parent"
        android:layout_height="56dp"
        android:padding="16dp"
        android:gravity="center_vertical"
        android:text="@string/about_title"
        android:textColor="@color/text"
        android:textSize="16sp" />
</LinearLayout>
