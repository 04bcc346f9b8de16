// A static site builder: parses pages, highlights and indexes them, and packs the result.
import { createHash } from "node:crypto";
import { posix } from "node:path";
import { inspect } from "node:util";
import { deflateSync } from "node:zlib";

const WORDS = "the *quick* cache `miss` of a [link](../a/b.md) request thread pool & queue <drains> slowly".split(" ");
const builds = [];

function makePage(n) {
  const line = (i) => Array.from({ length: 30 }, (_, k) => WORDS[(n * 7 + i * i + k * k) % WORDS.length]).join(" ");
  const body = Array.from({ length: 30 }, (_, i) => (i % 6 ? line(i) : `# Part ${i} of Page ${n}`)).join("\n");
  return `${JSON.stringify({ title: `Page ${n}`, tags: WORDS.slice(n % 9), date: 17e11 + n })}\n${body}`;
}
function slug(text) {
  return text.toLowerCase().replaceAll(" ", "-");
}
function readPage(text) {
  const [head, ...lines] = text.split("\n");
  return { ...JSON.parse(head), lines };
}
function resolveLink(target) {
  return posix.join("/docs/guide", target).replace(".md", ".html");
}
function renderInline(line) {
  const marked = line.replace(/\*(\w+)\*/g, "<em>$1</em>").replace(/`(\w+)`/g, "<code>$1</code>");
  return marked.replace(/\[(\w+)\]\((\S+?)\)/g, (_, text, target) => `<a href="${resolveLink(target)}">${text}</a>`);
}
function renderBody(page) {
  return page.lines.map((line) => (line[0] === "#" ? `<h2 id="${slug(line)}">` : renderInline(line))).join("\n");
}
function countWords(page) {
  const counts = new Map();
  for (const line of page.lines) for (const word of line.split(" ")) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}
function keywords(page) {
  return [...countWords(page)].sort((a, b) => b[1] - a[1]).slice(0, 5);
}
function describe(page) {
  return inspect({ title: page.title, tags: page.tags, slugs: page.tags.map(slug) });
}
function pack(html) {
  const bytes = deflateSync(html, { level: 3 });
  return createHash("sha256").update(bytes).digest("hex");
}
function keep(page) {
  builds.push(page.title);
  if (builds.length > 2000) builds.shift();
}
function buildPage(text) {
  const page = readPage(text);
  const head = `<meta content="${keywords(page)}"><!-- ${describe(page)} -->`;
  keep(page);
  return pack(head + renderBody(page));
}
function main() {
  const pages = Array.from({ length: 50 }, (_, n) => makePage(n));
  for (let i = 0; i < 5000; i++) buildPage(pages[i % 50]);
}
main();
