package com.example.notes.ui

import android.content.Intent
import android.os.Bundle
import androidx.appcompat.app.AppCompatActivity
import androidx.core.view.isVisible
import androidx.core.widget.doAfterTextChanged
import com.example.notes.databinding.ActivityLoginBinding

class LoginActivity : AppCompatActivity() {
    private lateinit var binding: ActivityLoginBinding
    private var user = ""
    private var password = ""
    private var failed = false

    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        binding = ActivityLoginBinding.inflate(layoutInflater)
        setContentView(binding.root)
        binding.etUser.doAfterTextChanged { user = it.toString() }
        binding.etPassword.doAfterTextChanged { password = it.toString() }
        binding.btnLogin.setOnClickListener { signIn() }
        binding.tvTerms.setOnClickListener { startActivity(Intent(this, TermsActivity::class.java)) }
    }

    private fun signIn() {
        if (user == "" || password.length < 6) {
            failed = true
            render()
            return
        }
        startActivity(Intent(this, HomeActivity::class.java))
        finish()
    }

    private fun render() {
        binding.tvError.isVisible = failed
    }
}
