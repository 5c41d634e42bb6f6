
const grid = { columns: innerWidth < 700 ? 2 : 4, width: 184, height: 62, gapX: 52, gapY: 40, margin: 6 };
const maxOtherSources = grid.columns - 1;
const maxLabel = 20;

const sameSpan = (a, b) => a.trace_id === b.trace_id && a.span_id === b.span_id;
const spanOf = (hop) => data.runs[hop.trace_id]?.find((span) => span.id === hop.span_id);
const tainted = (finding) => ["tainted_sink", "tainted_memory", "origin_laundered"].includes(finding.rule);

function cell(column, row) {
  const x = grid.margin + column * (grid.width + grid.gapX);
  const y = grid.margin + row * (grid.height + grid.gapY);
  return { x, y, right: x + grid.width, bottom: y + grid.height, midX: x + grid.width / 2, midY: y + grid.height / 2 };
}

function shorten(name) {
  const letters = [...visible(name)];
  return letters.length > maxLabel ? `${letters.slice(0, 8).join("")}…${letters.slice(9 - maxLabel).join("")}` : name;
}

function node(at, hop, role, caption, finding) {
  const where = hop.trace_id === finding.trace_id ? `span ${hop.span_id}` : `other trace ${hop.trace_id.slice(0, 8)}…`;
  return svg("g", { class: `node ${role}`, transform: `translate(${at.x} ${at.y})` },
    svg("title", {}, `${hop.name}\ntrace ${hop.trace_id}\nspan ${hop.span_id}`),
    svg("rect", { width: grid.width, height: grid.height, rx: 8 }),
    svg("text", { class: "caption", x: 12, y: 17 }, caption),
    svg("text", { class: "name", x: 12, y: 36 }, shorten(hop.name)),
    svg("text", { class: "id", x: 12, y: 52 }, where));
}

function edge(role, route) {
  return svg("path", { class: `edge ${role}`, d: route, "marker-end": `url(#${role}-arrow)` });
}

const arrowhead = (role) =>
  svg("marker", { id: `${role}-arrow`, class: role, viewBox: "0 0 10 10", refX: 7, refY: 5, markerWidth: 4.5, markerHeight: 4.5, orient: "auto" },
    svg("path", { d: "M0 0L10 5L0 10z" }));

// route joins neighbours in a row, or the end of a row to the start of the next.
function route(from, to) {
  if (from.y === to.y) return `M${from.right} ${from.midY}H${to.x - 4}`;
  return `M${from.midX} ${from.bottom}V${to.y - grid.gapY / 2}H${to.midX}V${to.y - 4}`;
}

function describe(finding, path, i) {
  const kind = spanOf(path[i])?.kind;
  if (i === path.length - 1) {
    return ["sink", { tainted_sink: "sink", tainted_memory: "memory write" }[finding.rule] ?? "at fault"];
  }
  if (i === 0) return ["source", tainted(finding) ? "external source" : "source"];
  return ["rewrite", kind === "model" ? "model call" : kind ?? "passes through"];
}

// graph draws the path from the first source to the span at fault, and below it the other sources.
function graph(finding) {
  const { path } = finding;
  const cells = path.map((_, i) => cell(i % grid.columns, Math.floor(i / grid.columns)));
  const others = finding.sources.filter((source) => !path.some((hop) => sameSpan(hop, source) && hop.name === source.name));
  const drawn = others.slice(0, maxOtherSources);
  const rows = Math.ceil(path.length / grid.columns);
  const sink = cells.at(-1);
  const corner = cell(grid.columns - 1, drawn.length ? rows : rows - 1);

  return svg("svg", {
    class: "graph", role: "img", viewBox: `0 0 ${corner.right + grid.margin} ${corner.bottom + grid.margin}`,
    "aria-label": visible(path.map((hop) => hop.name).join(" to ")),
  },
  svg("defs", {}, arrowhead("taint"), arrowhead("other")),
  drawn.flatMap((source, i) => {
    const at = cell(i, rows);
    return [
      edge("other", `M${at.midX} ${at.y}V${at.y - grid.gapY / 2}H${sink.midX}V${sink.bottom + 4}`),
      node(at, source, "other", "other source", finding),
    ];
  }),
  others.length > drawn.length &&
    svg("text", { class: "id", x: corner.x, y: corner.midY }, `and ${others.length - drawn.length} more`),
  cells.slice(1).map((to, i) => edge("taint", route(cells[i], to))),
  path.map((hop, i) => node(cells[i], hop, ...describe(finding, path, i), finding)));
}
