package dialect

import (
	"regexp"
	"slices"
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

var mastra = dialect{
	framework:  "Mastra",
	setting:    "leave hideInput and hideOutput unset in tracingOptions",
	namespaces: []string{"mastra."},
	kind:       mastraKind,
	model:      mastraModel,
}

var mastraType = infoKey("mastra.span.type")

func mastraKind(s *source) step.Kind {
	if !s.has(mastraType) {
		return step.Plain
	}
	switch s.word(genAIOperation) {
	case "chat":
		return step.Model
	case "execute_tool":
		return step.Tool
	}
	return step.Wrapper
}

func mastraModel(s *source) step.Exchange {
	exchange := conventionalModel(s)
	// Older releases have one span for a whole loop, which shows only its first input.
	if s.word(mastraType) == "model_generation" {
		exchange.InputState = min(exchange.InputState, content.Placeholder)
	}
	exchange.Input = slices.Clone(exchange.Input)
	for i, message := range exchange.Input {
		if restored := restoreMastraParts(message); restored != nil {
			exchange.Input[i] = restored
			exchange.InputState = min(exchange.InputState, content.Placeholder)
		}
	}
	return exchange
}

// mastraMark is what Mastra records in place of a call or a result.
var mastraMark = regexp.MustCompile(`\[tool(-result)?: ([^\]\n]+)\]`)

// restoreMastraParts turns marks into the parts they stand for. It returns nil if there are none.
func restoreMastraParts(message *step.Message) *step.Message {
	if message.Role != step.RoleAssistant && message.Role != step.RoleTool {
		return nil
	}
	restored, found := step.Message{Role: message.Role}, false
	for _, part := range message.Parts {
		marks := mastraMark.FindAllStringSubmatch(part.Text.Raw, maxItems)
		if marks != nil {
			part.Text.Raw, found = strings.TrimSpace(mastraMark.ReplaceAllString(part.Text.Raw, "")), true
		}
		if marks == nil || part.Text.Raw != "" {
			restored.Parts = append(restored.Parts, part)
		}
		for _, mark := range marks {
			kind := step.CallPart
			if mark[1] != "" {
				kind = step.ResultPart
			}
			restored.Parts = append(restored.Parts, step.Part{Kind: kind, Tool: identifier(mark[2]), Text: content.Text{State: content.Placeholder}})
		}
	}
	if !found {
		return nil
	}
	return &restored
}
