package migrate

import (
	"encoding/xml"

	"mig/internal/diag"
	"mig/internal/ledger"
)

type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// junit has a case for each unit. One that a fault kept the run from reaching is an error.
func junit(units []*ledger.Unit, findings []diag.Finding, reached func(*ledger.Unit) bool, fault error) []byte {
	suite := junitSuite{Name: "mig verify", Tests: len(units)}
	for _, unit := range units {
		c := junitCase{Class: string(unit.Kind), Name: unit.ID}
		for _, finding := range findings {
			if finding.Unit != unit.ID || finding.Severity != diag.Error {
				continue
			}
			if c.Failure == nil {
				c.Failure = &junitProblem{Message: finding.Message}
				suite.Failures++
			}
			c.Failure.Text += finding.String() + "\n"
		}
		if c.Failure == nil && fault != nil && !reached(unit) {
			c.Error = &junitProblem{Message: fault.Error()}
			suite.Errors++
		}
		suite.Cases = append(suite.Cases, c)
	}
	text, _ := xml.MarshalIndent(suite, "", "  ") // plain data, which cannot fail
	return append(append([]byte(xml.Header), text...), '\n')
}
