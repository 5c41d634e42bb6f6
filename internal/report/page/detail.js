
const maxRunRows = 60;
const trustNames = { internal: "internal", external: "external", template: "template", unknown: "no known source" };

function detail(finding) {
  const rule = data.rules[finding.rule];
  return [
    html("div", { class: "heading" }, badge(finding.severity), html("code", {}, finding.rule),
      html("span", { class: "muted" }, finding.evidence ? `evidence: ${finding.evidence}` : prose(rule.summary))),
    html("h2", {}, finding.message),
    facts(finding),
    finding.path.length > 1 && section("How the text travelled", graph(finding)),
    finding.excerpt && excerpt(finding),
    finding.prompt && prompt(finding),
    section("What to do next", html("p", { class: "advice" }, prose(rule.advice))),
    run(finding),
  ].filter(Boolean);
}

function facts(finding) {
  const ranges = finding.ranges?.map((r) => `[${r.start}, ${r.end})`).join(" ");
  const entries = [
    ["Span", finding.span_name], ["Service", finding.service], ["Time", finding.time], ["Argument", finding.argument],
    [finding.rule === "tainted_sink" ? "Bytes in the source" : "Bytes", ranges],
    ["Trace id", finding.trace_id], ["Span id", finding.span_id],
  ];
  return html("dl", {}, entries.filter(([, value]) => value)
    .map(([label, value]) => html("div", {}, html("dt", {}, label), html("dd", {}, value))));
}

function excerpt(finding) {
  const { before, match, after, arguments: call } = finding.excerpt;
  const at = match ? call.indexOf(match) : -1;
  const pane = (caption, ...text) => html("figure", {}, html("figcaption", {}, caption), html("pre", {}, ...text));
  return section("The passage and the call", html("div", { class: "panes" },
    pane(`From ${finding.sources[0]?.name ?? "the source"}`, before, html("mark", {}, match), after),
    pane(`Arguments of ${finding.tool ?? "the call"}`,
      at < 0 ? call : [call.slice(0, at), html("mark", {}, match), call.slice(at + match.length)])));
}

// prompt draws the prompt's bytes by their true source, with the finding's ranges marked below.
function prompt(finding) {
  const { size, segments = [], omitted } = finding.prompt;
  const faults = finding.rule === "tainted_sink" ? [] : finding.ranges ?? [];
  const label = (s) => `[${s.start}, ${s.end})`;
  const swatch = (kind, name) => html("span", { class: "key" }, html("i", { class: kind }), name);
  const row = (tag, ...cells) => html("tr", {}, cells.map((content) => html(tag, {}, content)));
  return section(`The prompt: ${number(size)} bytes by their true source`,
    html("div", { class: "bytes" }, segments.map((s) =>
      bar({ class: s.trust, title: visible(`${label(s)} ${s.source ?? trustNames[s.trust]}`) }, s.start, s.end, size))),
    html("div", { class: "faults" }, faults.map((r) => bar({ class: "fault", title: label(r) }, r.start, r.end, size))),
    html("p", { class: "legend" }, Object.entries(trustNames).map(([kind, name]) => swatch(kind, name)),
      faults.length > 0 && swatch("fault", "this finding")),
    segments.length > 0 && html("table", {}, row("th", "Bytes", "Trust", "Source", "Chunk"),
      segments.map((s) => row("td", label(s), swatch(s.trust, trustNames[s.trust]), s.source, s.chunk))),
    omitted && html("p", { class: "muted" }, `${number(omitted)} more ranges are not shown.`));
}

// run draws the trace's spans up to a little past the one at fault, with the path marked.
function run(finding) {
  const all = data.runs[finding.trace_id];
  if (!all) return null;
  const fault = all.findIndex((span) => span.id === finding.span_id);
  const first = Math.max(0, Math.min(fault + 5, all.length) - maxRunRows);
  const spans = all.slice(first, first + maxRunRows);
  const start = spans[0].start;
  const length = Math.max(...spans.map((span) => span.end)) - start;
  const onPath = new Set(finding.path.filter((hop) => hop.trace_id === finding.trace_id).map((hop) => hop.span_id));
  const duration = (ms) => (ms < 1000 ? `${Math.round(ms) || "<1"} ms` : `${(ms / 1000).toFixed(1)} s`);
  const role = (span) => (span.id === finding.span_id ? "sink" : onPath.has(span.id) ? "on-path" : "");
  const title = spans.length < all.length ? `Spans ${first + 1} to ${first + spans.length} of the run's ${number(all.length)}` : "The run";
  return section(title, html("div", { class: "run" }, spans.map((span) =>
    html("div", { class: role(span) },
      html("span", { class: "name", title: visible(span.name) }, span.name),
      html("span", { class: "track" }, bar({}, span.start - start, span.end - start, length)),
      html("span", { class: "muted" }, duration(span.end - span.start)),
      html("span", { class: "muted" }, span.origin),
      html("span", { class: `status ${span.status}` }, span.status)))));
}
