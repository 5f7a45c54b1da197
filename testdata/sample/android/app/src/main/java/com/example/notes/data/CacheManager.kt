package com.example.notes.data

import android.content.Context

object CacheManager {
    fun clear(context: Context) {
        context.cacheDir.listFiles()?.forEach { it.deleteRecursively() }
    }
}
