<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android"
    xmlns:app="http://schemas.android.com/apk/res-auto"
    android:layout_width="match_parent"
    android:layout_height="match_parent"
    android:orientation="vertical"
    android:background="@color/background">

    <com.example.notes.ui.TitleBar
        android:id="@+id/title_bar"
        android:layout_width="match_parent"
        android:layout_height="wrap_content"
        app:title="@string/terms_title" />

    <ScrollView
        android:id="@+id/scroll_terms"
        android:layout_width="match_parent"
        android:layout_height="0dp"
        android:layout_weight="1">

        <LinearLayout
            android:layout_width="match_parent"
            android:layout_height="wrap_content"
            android:orientation="vertical"
            android:padding="16dp">

            <TextView
                android:id="@+id/tv_account"
                android:layout_width="match_parent"
                android:layout_height="220dp"
                android:layout_marginTop="16dp"
                android:background="@color/surface"
                android:padding="16dp"
                android:text="@string/terms_account"
                android:textColor="@color/text"
                android:textSize="16sp" />

            <TextView
                android:id="@+id/tv_content"
                android:layout_width="match_parent"
                android:layout_height="220dp"
                android:layout_marginTop="16dp"
                android:background="@color/surface"
                android:padding="16dp"
                android:text="@string/terms_content"
                android:textColor="@color/text"
                android:textSize="16sp" />

            <TextView
                android:id="@+id/tv_privacy"
                android:layout_width="match_parent"
                android:layout_height="220dp"
                android:layout_marginTop="16dp"
                android:background="@color/surface"
                android:padding="16dp"
                android:text="@string/terms_privacy"
                android:textColor="@color/text"
                android:textSize="16sp" />

            <TextView
                android:id="@+id/tv_storage"
                android:layout_width="match_parent"
                android:layout_height="220dp"
                android:layout_marginTop="16dp"
                android:background="@color/surface"
                android:padding="16dp"
                android:text="@string/terms_storage"
                android:textColor="@color/text"
                android:textSize="16sp" />

            <TextView
                android:id="@+id/tv_backups"
                android:layout_width="match_parent"
                android:layout_height="220dp"
                android:layout_marginTop="16dp"
                android:background="@color/surface"
                android:padding="16dp"
                android:text="@string/terms_backups"
                android:textColor="@color/text"
                android:textSize="16sp" />

            <TextView
                android:id="@+id/tv_changes"
                android:layout_width="match_parent"
                android:layout_height="220dp"
                android:layout_marginTop="16dp"
                android:background="@color/surface"
                android:padding="16dp"
                android:text="@string/terms_changes"
                android:textColor="@color/text"
                android:textSize="16sp" />

            <TextView
                android:id="@+id/tv_end"
                android:layout_width="match_parent"
                android:layout_height="220dp"
                android:layout_marginTop="16dp"
                android:background="@color/surface"
                android:padding="16dp"
                android:text="@string/terms_end"
                android:textColor="@color/text"
                android:textSize="16sp" />
        </LinearLayout>
    </ScrollView>
</LinearLayout>
