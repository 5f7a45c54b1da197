package plan

import (
	"regexp"
	"strings"
	"sync"
)

const (
	courtesy = `(?:(?:ok|okay|yes|good|great|fine|thanks|thank you|please|now|then|and|just|lets|let s|go ahead|you can|好的?|行|嗯|可以|谢谢|请|那么?|现在|直接|你|我们|吧|啊|呀) ?)*`
	movingOn = `(?:(?:continue|proceed|go on|go|move on|carry on|keep going|start|begin|do|run|execute|implement|skip|on|to|with|the|继续|接着|开始|进入|执行|进行|跳到|做|到) ?)*`
	onwards  = `(?:continue|proceed|go on|move on|carry on|keep going|next(?: step| phase| one)?|继续(?:执行|做|下去)?|下一步|下一?个?阶段)`
)

var advancing = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^` + courtesy + movingOn + `(?:` + onwards + `|` + phaseName + `) ?` + courtesy + `$`)
})

// AsksToAdvance reports whether a prompt says only to go on, and to which phase; 0 is
// the next. A prompt that says anything more is about that, and is left alone.
func AsksToAdvance(prompt string) (phase int, asks bool) {
	const longest = 200
	if len(prompt) > longest || strings.ContainsAny(prompt, "?？") {
		return 0, false
	}
	// A phase is often called with its title.
	head, _, _ := strings.Cut(strings.ReplaceAll(prompt, "：", ":"), ":")
	match := advancing().FindStringSubmatch(strings.Join(answerWords(head), " "))
	switch {
	case match == nil:
		return 0, false
	case match[1]+match[2] == "":
		return 0, head == prompt
	}
	return phaseNumber(match), phaseNumber(match) > 0
}
