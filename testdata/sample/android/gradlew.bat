@rem The sample ships no wrapper jar, so this runs the Gradle that is on PATH.
@gradle %*
