package com.example.notes.ui

import android.view.LayoutInflater
import android.view.ViewGroup
import androidx.recyclerview.widget.RecyclerView
import com.example.notes.data.Note
import com.example.notes.databinding.ItemNoteBinding

class NotesAdapter(private val notes: List<Note>) : RecyclerView.Adapter<NotesAdapter.Holder>() {
    class Holder(val binding: ItemNoteBinding) : RecyclerView.ViewHolder(binding.root)

    override fun getItemCount() = notes.size

    override fun onCreateViewHolder(parent: ViewGroup, viewType: Int) =
        Holder(ItemNoteBinding.inflate(LayoutInflater.from(parent.context), parent, false))

    override fun onBindViewHolder(holder: Holder, position: Int) {
        val note = notes[position]
        val binding = holder.binding
        binding.tvNoteTitle.text = note.title
        binding.tvNoteBody.text = note.body
    }
}
