package com.example.notes.ui

import android.content.Context
import android.util.AttributeSet
import android.widget.FrameLayout
import android.widget.TextView
import androidx.core.content.withStyledAttributes
import com.example.notes.R

class TitleBar(context: Context, attrs: AttributeSet?) : FrameLayout(context, attrs) {
    init {
        inflate(context, R.layout.view_title_bar, this)
        context.withStyledAttributes(attrs, R.styleable.TitleBar) {
            findViewById<TextView>(R.id.tv_title).text = getString(R.styleable.TitleBar_title)
        }
    }
}
