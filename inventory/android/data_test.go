package android

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTableIn(t *testing.T) {
	for sql, want := range map[string]string{
		"CREATE TABLE IF NOT EXISTS `note` (id INT)": "note",
		"drop table if exists note;":                 "note",
		"INSERT OR REPLACE INTO note(id) VALUES(1)":  "note",
		"UPDATE OR IGNORE note SET a = 1":            "note",
		"SELECT * FROM (SELECT * FROM note)":         "note",
		"VACUUM":                                     "",
	} {
		assert.Equal(t, want, tableIn(sql), sql)
	}
}

func TestPreparingADatabaseIsNoFeature(t *testing.T) {
	p := project{t, t.TempDir()}
	p.write("app/build.gradle", "")
	p.write("app/src/main/AndroidManifest.xml", `<manifest package="a"><application><activity android:name=".MainActivity"/></application></manifest>`)
	p.write("app/src/main/java/a/Main.kt", `package a
class MainActivity : Activity() {
  override fun onCreate(state: Bundle?) {
    open.setOnClickListener { NoteDao.prepare() }
    wipe.setOnClickListener { NoteDao.wipe() }
  }
}
object NoteDao {
  fun prepare() { db.execSQL("CREATE TABLE IF NOT EXISTS note (id INT)") }
  fun wipe() { db.execSQL("DELETE FROM note") }
}`)
	app, _ := p.scan("")
	if assert.Len(t, app.Features, 1) {
		assert.Equal(t, "wipe-note", app.Features[0].ID)
	}
}
