package plan

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const taskListText = `{"slug": "搜索-1", "title": "Search", "type": "feature", "tasks": [
  {"id": 1, "title": "status", "status": "in_progress", "acceptance_criteria": ["a"]},
  {
    "id": "1.2", "title": "Two", "acceptance_criteria": ["b"], "depends_on": [1]
  }
]}
`

func TestBadTaskListsNameTheirFault(t *testing.T) {
	for _, c := range [][3]string{
		{`"1.2"`, `"../x"`, `the task id "../x" must`},
		{`"1.2"`, `"1"`, "two tasks have the id 1"},
		{`[1]`, `[7]`, `depends on "7", which is no task`},
		{`["a"]`, `["a"], "depends_on": ["1.2"]`, "depend on each other: [1 1.2]"},
		{`["b"]`, `[" "]`, `task 1.2 needs "acceptance_criteria"`},
		{`feature`, `epic`, "use bug, feature"},
		{`in_progress`, `passed`, `has the status "passed"`},
		{`depends_on`, `depend_on`, `p.json:4: unknown key "depend_on"`},
		{`{"slug"`, `{"version": 2, "new": 1, "slug"`, "upgrade mig"},
	} {
		_, err := ParseTasks("p.json", []byte(strings.Replace(taskListText, c[0], c[1], 1)))
		assert.ErrorContains(t, err, c[2])
	}
}

func TestMarkingATaskKeepsTheLayout(t *testing.T) {
	windows := func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }
	marked, err := MarkTaskComplete([]byte("\ufeff"+windows(taskListText)), 0)
	require.NoError(t, err)
	assert.Equal(t, windows(strings.Replace(taskListText, "in_progress", "complete", 1)), string(marked))

	marked, err = MarkTaskComplete([]byte(taskListText), 1)
	require.NoError(t, err)
	added := "\"status\": \"complete\",\n    "
	assert.Equal(t, strings.Replace(taskListText, `"id": "1.2"`, added+`"id": "1.2"`, 1), string(marked)) //nolint:testifylint // the layout is the point
}

func FuzzMarkTaskComplete(f *testing.F) {
	f.Add([]byte(taskListText))
	f.Add([]byte(strings.Replace(taskListText, `"status": "in_progress"`, `"Status": null`, 1)))
	f.Fuzz(func(t *testing.T, text []byte) {
		list, err := ParseTasks("p.json", text)
		if err != nil {
			return
		}
		if text, err = MarkTaskComplete(text, 0); err != nil {
			return
		}
		marked, err := ParseTasks("p.json", text)
		require.NoError(t, err)
		list.Tasks[0].Status = TaskComplete
		assert.Equal(t, list, marked)
	})
}
