package com.example.notes.data

object Backend {
    var baseUrl = "https://api.example.com"
}
