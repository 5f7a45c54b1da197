dependencies {
    implementation(libs.example.json) // ok hard-coded-version
    implementation("com.example:json:1.0") // want hard-coded-version
    implementation(platform("com.example:bom:2024.1")) // want hard-coded-version
    implementation("com.example:managed") // ok hard-coded-version
    implementation("com.example:computed:$version") // ok hard-coded-version
    // implementation("com.example:old:0.1") // ok hard-coded-version
    testImplementation(group = "com.example", name = "check", version = "4.13") // want hard-coded-version
}
