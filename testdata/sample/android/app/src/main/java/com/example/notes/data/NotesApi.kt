package com.example.notes.data

import retrofit2.http.GET

data class Note(val title: String, val body: String)

interface NotesApi {
    @GET("/notes")
    suspend fun notes(): List<Note>
}
