// Links a game's terms to its quick reference, once in each card. A tap explains one in place.

const reference = document.querySelector("[data-reference]");
const PLACES = ".card, .banner, .opening .lede";
// Controls keep their own taps, and what people wrote stays as they wrote it.
const LEFT_ALONE = "a, button, summary, select, textarea, svg, nav, .chip, .switch, .prose, .deed, .byline, .heading, .asked, .undo, .unseen, [data-plain], tw-linked";
const byWord = new Map();
let pattern;

export function linkTerms(root) {
  if (!pattern) return;
  const linked = new Map();
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts) {
    const found = [...text.data.matchAll(pattern)];
    const place = found.length && !text.parentElement.closest(LEFT_ALONE) && text.parentElement.closest(PLACES);
    if (!place) continue;
    // The first mention may be folded away, so each fold and each entry of the log starts afresh.
    const scope = text.parentElement.closest("details, .entry") ?? place;
    if (!linked.has(scope)) linked.set(scope, new Set());
    const fresh = found.filter(([word]) => !linked.get(scope).has(byWord.get(word)) && linked.get(scope).add(byWord.get(word)));
    if (fresh.length) text.replaceWith(withLinks(text.data, fresh));
  }
}

// One element holds the pieces, so that a row or a grid still sees one item.
function withLinks(text, found) {
  const whole = document.createElement("tw-linked");
  let at = 0;
  for (const { 0: word, index } of found) {
    const link = Object.assign(document.createElement("a"), { className: "term", textContent: word, tabIndex: -1 });
    link.href = `${reference.getAttribute("href")}#term-${byWord.get(word).id}`;
    whole.append(text.slice(at, index), link);
    at = index + word.length;
  }
  whole.append(text.slice(at));
  return whole;
}

function explain(link) {
  const { name, text, ruling, starter } = byWord.get(link.textContent);
  const dialog = document.getElementById("explained");
  dialog.querySelector("h2").textContent = name;
  dialog.querySelector(".prose").textContent = text;
  dialog.querySelector(".hint").textContent = ruling ? `Our ruling: ${ruling}` : starter ? "This is our starter content, and unofficial." : "";
  dialog.querySelector("a").href = link.href;
  dialog.showModal();
}

document.addEventListener("click", (event) => {
  if (event.target.id === "explained") event.target.close();
  if (!event.target.matches("a.term") || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  explain(event.target);
});

async function load() {
  for (const term of await (await fetch(reference.dataset.reference)).json()) {
    for (const word of term.linked) {
      for (const form of [word, word[0].toUpperCase() + word.slice(1)]) if (!byWord.has(form)) byWord.set(form, term);
    }
  }
  const words = [...byWord.keys()].sort((a, b) => b.length - a.length).map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  if (words.length) pattern = new RegExp(`(?<![\\p{L}\\p{N}])(?:${words.join("|")})(?![\\p{L}\\p{N}])`, "gu");
  linkTerms(document.querySelector("main"));
}

// Without the terms, a page only lacks their links.
if (reference) load().catch(() => {});
