package com.example.notes.ui

import android.os.Bundle
import androidx.appcompat.app.AppCompatActivity
import com.example.notes.R
import com.example.notes.databinding.ActivityHomeBinding

class HomeActivity : AppCompatActivity() {
    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        val binding = ActivityHomeBinding.inflate(layoutInflater)
        setContentView(binding.root)
        binding.tabNotes.setOnClickListener {
            supportFragmentManager.beginTransaction().replace(R.id.container, NotesFragment()).commit()
        }
        binding.tabProfile.setOnClickListener {
            supportFragmentManager.beginTransaction().replace(R.id.container, ProfileFragment()).commit()
        }
        supportFragmentManager.beginTransaction().replace(R.id.container, NotesFragment()).commit()
    }
}
