<?xml version="1.0" encoding="utf-8"?>
<vector xmlns:android="http://schemas.android.com/apk/res/android"
    android:width="64dp"
    android:height="64dp"
    android:viewportWidth="24"
    android:viewportHeight="24">
    <path
        android:fillColor="#1565C0"
        android:pathData="M4,2 L15,2 L20,7 L20,22 L4,22 Z" />
</vector>
