package com.example.notes.ui

import android.os.Bundle
import androidx.appcompat.app.AlertDialog
import androidx.appcompat.app.AppCompatActivity
import com.example.notes.R
import com.example.notes.data.CacheManager
import com.example.notes.databinding.ActivitySettingsBinding

class SettingsActivity : AppCompatActivity() {
    private lateinit var binding: ActivitySettingsBinding
    private var notify = false
    private var cacheSize = R.string.cache_used

    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        binding = ActivitySettingsBinding.inflate(layoutInflater)
        setContentView(binding.root)
        binding.swNotify.setOnCheckedChangeListener { _, checked -> notify = checked }
        binding.btnClearCache.setOnClickListener { confirmClear() }
    }

    private fun confirmClear() {
        AlertDialog.Builder(this)
            .setTitle(R.string.clear_title)
            .setMessage(R.string.clear_message)
            .setNegativeButton(R.string.cancel, null)
            .setPositiveButton(R.string.clear) { _, _ -> clearCache() }
            .show()
    }

    private fun clearCache() {
        CacheManager.clear(this)
        cacheSize = R.string.cache_empty
        binding.tvCacheSize.setText(cacheSize)
    }
}
