package inventory

import "strings"

// A FakeSign is a way in which code can look finished without being so.
type FakeSign string

// The signs. A Fake fact's Name is a sign, a slash and its subject.
const (
	Todo         FakeSign = "todo"
	Placeholder  FakeSign = "placeholder"
	Skeleton     FakeSign = "skeleton"
	EmptyHandler FakeSign = "empty-handler"
	MockData     FakeSign = "mock-data"
	Emoji        FakeSign = "emoji"
)

// Of gives the Name of the fact that shows the sign on a subject.
func (s FakeSign) Of(subject string) string { return string(s) + "/" + subject }

// FakeSign is "" unless the fact is of kind Fake.
func (f Fact) FakeSign() FakeSign {
	if f.Kind != Fake {
		return ""
	}
	sign, _, _ := strings.Cut(f.Name, "/")
	return FakeSign(sign)
}
