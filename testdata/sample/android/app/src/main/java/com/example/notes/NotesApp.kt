package com.example.notes

import android.app.Activity
import android.app.Application
import android.content.Intent
import android.os.Bundle
import com.example.notes.data.Backend

class NotesApp : Application() {
    override fun onCreate() {
        super.onCreate()
        if (BuildConfig.DEBUG) registerActivityLifecycleCallbacks(DebugLauncher)
    }
}

/** Lets a test choose the backend and the first page through launch arguments. */
private object DebugLauncher : Application.ActivityLifecycleCallbacks {
    override fun onActivityCreated(activity: Activity, state: Bundle?) {
        activity.intent.getStringExtra("mig_base_url")?.let { Backend.baseUrl = it }
        val page = activity.intent.getStringExtra("mig_page") ?: return
        val name = page.replaceFirstChar(Char::uppercase)
        activity.startActivity(Intent().setClassName(activity, "com.example.notes.ui.${name}Activity"))
    }

    override fun onActivityStarted(activity: Activity) = Unit
    override fun onActivityResumed(activity: Activity) = Unit
    override fun onActivityPaused(activity: Activity) = Unit
    override fun onActivityStopped(activity: Activity) = Unit
    override fun onActivitySaveInstanceState(activity: Activity, state: Bundle) = Unit
    override fun onActivityDestroyed(activity: Activity) = Unit
}
