// Everything in `data` may come from a hostile trace. It enters the document
// only through `build`, which makes text nodes of it.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

// Control and direction characters could hide or reorder what a name says.
const visible = (text) =>
  String(text).replace(/(?![\n\t])[\p{Cc}\p{Cf}]/gu, (c) => `\\u{${c.codePointAt(0).toString(16)}}`);

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat()) {
    if (child) node.append(child instanceof Node ? child : visible(child));
  }
  return node;
}

const html = (tag, attributes, ...children) => build(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// bar returns the part of a track from start to end, out of total.
function bar(attributes, start, end, total) {
  const percent = (n) => 100 * Math.min(Math.max(n / (total || 1), 0), 1);
  const node = html("span", attributes);
  node.style.left = `${percent(start)}%`;
  node.style.width = `${percent(end) - percent(start)}%`;
  return node;
}

const number = (n) => n.toLocaleString("en");
const section = (title, ...body) => html("section", {}, html("h3", {}, title), ...body);
const badge = (severity) => html("span", { class: `badge ${severity}` }, severity);
const prose = (text) => text.split("`").map((part, i) => (i % 2 ? html("code", {}, part) : part));
