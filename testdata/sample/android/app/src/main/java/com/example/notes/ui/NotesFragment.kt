package com.example.notes.ui

import android.os.Bundle
import android.view.View
import androidx.core.view.isVisible
import androidx.fragment.app.Fragment
import androidx.fragment.app.viewModels
import com.example.notes.R
import com.example.notes.databinding.FragmentNotesBinding

class NotesFragment : Fragment(R.layout.fragment_notes) {
    private val model: NotesViewModel by viewModels()

    override fun onViewCreated(view: View, savedInstanceState: Bundle?) {
        val binding = FragmentNotesBinding.bind(view)
        binding.btnRetry.setOnClickListener { model.load() }
        model.status.observe(viewLifecycleOwner) { status ->
            binding.tvLoading.isVisible = status == Status.LOADING
            binding.tvEmpty.isVisible = status == Status.EMPTY
            binding.tvLoadError.isVisible = status == Status.ERROR
            binding.btnRetry.isVisible = status == Status.ERROR
            binding.listNotes.isVisible = status == Status.READY
            binding.listNotes.adapter = NotesAdapter(model.notes)
        }
        model.load()
    }
}
