
// The list grows a page at a time, so thousands of findings cost no more than a hundred.
const pageSize = 100;
const findings = data.findings.map((finding, i) => ({
  ...finding,
  number: i + 1,
  words: [finding.trace_id, finding.span_id, finding.span_name, finding.service, finding.message, ...finding.sources.map((s) => s.name)]
    .join(" ").toLowerCase(),
}));
let matches = [];
let selected;

function tally(field) {
  const counts = new Map();
  for (const { [field]: value } of findings) {
    if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  return counts;
}

function showTotals() {
  byId("totals").append(data.totals);
  for (const status of ["flagged", "unverified", "clean"]) {
    const part = byId("verdicts").appendChild(html("span", { class: status }));
    part.style.flexGrow = data.verdicts[status] ?? 0;
  }
  byId("notes").append(...(data.notes ?? []).map((note) => html("p", { class: "note" }, prose(note))));
}

function showFilters() {
  const severities = tally("severity");
  for (const severity of ["high", "medium", "low"]) {
    byId("severities").append(html("label", { class: severity },
      html("input", { type: "checkbox", id: severity, checked: "" }), html("b", {}, number(severities.get(severity) ?? 0)), severity));
  }
  for (const field of ["rule", "tool"]) {
    for (const [value, count] of [...tally(field)].sort(([a], [b]) => a.localeCompare(b))) {
      byId(field).append(html("option", { value }, `${value} (${number(count)})`));
    }
  }
}

function filter() {
  const [rule, tool, search] = ["rule", "tool", "search"].map((id) => byId(id).value);
  const words = search.toLowerCase().split(/\s+/);
  matches = findings.filter((f) =>
    byId(f.severity).checked && (!rule || f.rule === rule) && (!tool || f.tool === tool) && words.every((word) => f.words.includes(word)));
  byId("list").replaceChildren();
  byId("scroller").scrollTop = 0;
  byId("shown").textContent = `Showing ${number(matches.length)} of ${number(findings.length)}`;
  showRows(pageSize);
  select(matches[0]);
}

function showRows(count) {
  const list = byId("list");
  for (const finding of matches.slice(list.childElementCount, count)) {
    const row = html("button", { type: "button", class: `row ${finding.severity}` },
      html("span", { class: "heading" }, badge(finding.severity), html("code", {}, finding.rule), html("span", { class: "muted" }, finding.service)),
      html("span", { class: "message" }, finding.message));
    row.addEventListener("click", () => visit(finding));
    list.append(row);
  }
  byId("more").hidden = list.childElementCount >= matches.length;
}

const showMore = () => showRows(byId("list").childElementCount + pageSize);

function select(finding) {
  selected = finding;
  byId("list").querySelector("[aria-current]")?.removeAttribute("aria-current");
  if (!finding) {
    const audited = Object.keys(data.verdicts).length > 0;
    const reason = findings.length ? "No finding matches these filters." : audited ? "No findings." : "Nothing was audited.";
    byId("detail").replaceChildren(html("p", { class: "empty" }, reason));
    return;
  }
  const position = matches.indexOf(finding);
  showRows(position + 1);
  const row = byId("list").children[position];
  row.setAttribute("aria-current", "true");
  row.scrollIntoView({ block: "nearest" });
  byId("detail").replaceChildren(...detail(finding));
  byId("detail").scrollTop = 0;
}

// visit also puts the finding's number in the address, so that it can be shared.
function visit(finding) {
  if (!finding) return;
  select(finding);
  history.replaceState(null, "", `#${finding.number}`);
}

const followLink = () => visit(matches.find((finding) => `#${finding.number}` === location.hash));

function move(event) {
  const by = { j: 1, k: -1 }[event.key];
  if (!by || event.ctrlKey || event.metaKey || event.target.matches("select, [type=search]")) return;
  visit(matches[matches.indexOf(selected) + by]);
}

showTotals();
showFilters();
filter();
followLink();
byId("filters").addEventListener("input", filter);
byId("filters").addEventListener("submit", (event) => event.preventDefault());
byId("more").addEventListener("click", showMore);
new IntersectionObserver((entries) => entries.at(-1).isIntersecting && showMore()).observe(byId("more"));
addEventListener("keydown", move);
addEventListener("hashchange", followLink);
