package com.example.notes.ui

import android.os.Bundle
import androidx.appcompat.app.AppCompatActivity
import com.example.notes.R

class TermsActivity : AppCompatActivity() {
    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        setContentView(R.layout.activity_terms)
    }
}
