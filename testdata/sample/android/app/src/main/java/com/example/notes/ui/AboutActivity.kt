package com.example.notes.ui

import android.os.Bundle
import androidx.activity.ComponentActivity
import androidx.activity.compose.setContent
import androidx.compose.foundation.layout.Column
import androidx.compose.foundation.layout.fillMaxSize
import androidx.compose.foundation.layout.fillMaxWidth
import androidx.compose.foundation.layout.height
import androidx.compose.foundation.layout.padding
import androidx.compose.material3.Button
import androidx.compose.material3.Text
import androidx.compose.runtime.Composable
import androidx.compose.ui.ExperimentalComposeUiApi
import androidx.compose.ui.Modifier
import androidx.compose.ui.platform.testTag
import androidx.compose.ui.res.colorResource
import androidx.compose.ui.res.stringResource
import androidx.compose.ui.semantics.semantics
import androidx.compose.ui.semantics.testTagsAsResourceId
import androidx.compose.ui.text.font.FontWeight
import androidx.compose.ui.unit.dp
import androidx.compose.ui.unit.sp
import com.example.notes.R

class AboutActivity : ComponentActivity() {
    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        setContent { AboutContent(onClose = { finish() }) }
    }
}

@OptIn(ExperimentalComposeUiApi::class)
@Composable
private fun AboutContent(onClose: () -> Unit) {
    Column(modifier = Modifier.fillMaxSize().padding(24.dp).semantics { testTagsAsResourceId = true }) {
        Text(
            text = stringResource(R.string.about_title),
            color = colorResource(R.color.text),
            fontSize = 24.sp,
            fontWeight = FontWeight.Bold,
            modifier = Modifier.testTag("tv_about_title"),
        )
        Text(
            text = stringResource(R.string.about_body),
            color = colorResource(R.color.text_muted),
            fontSize = 14.sp,
            modifier = Modifier.padding(top = 16.dp).testTag("tv_about_body"),
        )
        Button(
            onClick = onClose,
            modifier = Modifier.padding(top = 24.dp).fillMaxWidth().height(48.dp).testTag("btn_close"),
        ) {
            Text(text = stringResource(R.string.about_close), color = colorResource(R.color.on_primary))
        }
    }
}
