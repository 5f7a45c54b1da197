package com.example.notes.ui

import android.content.Intent
import android.os.Bundle
import android.view.View
import androidx.fragment.app.Fragment
import com.example.notes.R
import com.example.notes.databinding.FragmentProfileBinding

class ProfileFragment : Fragment(R.layout.fragment_profile) {
    override fun onViewCreated(view: View, savedInstanceState: Bundle?) {
        val binding = FragmentProfileBinding.bind(view)
        binding.tvSettings.setOnClickListener { startActivity(Intent(requireContext(), SettingsActivity::class.java)) }
        binding.tvAbout.setOnClickListener { startActivity(Intent(requireContext(), AboutActivity::class.java)) }
    }
}
