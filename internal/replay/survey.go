package replay

// survey counts a judged trace's tools, and its spans that show no content.
func (r *Result) survey(trace *heldTrace) {
	ran, asked := map[string]int{}, map[string]int{}
	for _, tool := range trace.askedInLogs {
		asked[tool]++
	}
	for _, span := range trace.spans {
		if span.Status == "" {
			continue
		}
		if span.ran != "" {
			ran[span.ran]++
		}
		for _, tool := range span.asked {
			asked[tool]++
		}
		if span.hidden && !trace.contentInLogs {
			r.Hidden[span.advice]++
		}
	}
	// Most calls show twice, as a request and as a span, and some only once.
	for tool, count := range ran {
		asked[tool] = max(asked[tool], count)
	}
	for tool, count := range asked {
		r.Calls[tool] += count
	}
}

func (r *Result) keepRun(trace *heldTrace) {
	for _, span := range trace.spans {
		if span.Status != "" {
			r.Runs[trace.id] = append(r.Runs[trace.id], span.Span)
		}
	}
}
