package com.example.notes.ui

import androidx.lifecycle.MutableLiveData
import androidx.lifecycle.ViewModel
import androidx.lifecycle.viewModelScope
import com.example.notes.data.Note
import com.example.notes.data.NotesRepository
import kotlinx.coroutines.launch

enum class Status { LOADING, READY, EMPTY, ERROR }

class NotesViewModel : ViewModel() {
    private val repository = NotesRepository()
    val status = MutableLiveData(Status.LOADING)
    var notes: List<Note> = emptyList()
        private set

    fun load() {
        status.value = Status.LOADING
        viewModelScope.launch {
            try {
                notes = repository.notes()
                status.value = if (notes.isEmpty()) Status.EMPTY else Status.READY
            } catch (error: Exception) {
                status.value = Status.ERROR
            }
        }
    }
}
