package com.example.notes.data

import retrofit2.Retrofit
import retrofit2.converter.gson.GsonConverterFactory

class NotesRepository {
    private val api: NotesApi = Retrofit.Builder()
        .baseUrl(Backend.baseUrl)
        .addConverterFactory(GsonConverterFactory.create())
        .build()
        .create(NotesApi::class.java)

    suspend fun notes(): List<Note> = api.notes()
}
