// Makes the page match a newer copy of itself, in place. Elements that survive keep their focus,
// their scroll position and whatever is being typed into them.

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (fresh.hasAttribute("data-keep") || old.isEqualNode(fresh)) return;
  for (const { name } of [...old.attributes]) {
    // Only the reader closes what is unfolded.
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}

// A form's `id` property can be shadowed by a field of that name, so the attribute is read.
const idOf = (node) => node.getAttribute?.("id") ?? "";

function morphChildren(old, fresh) {
  const unused = new Set(old.childNodes);
  const partners = [...fresh.childNodes].map((node) => {
    for (const candidate of unused) {
      if (candidate.nodeName === node.nodeName && idOf(candidate) === idOf(node)) {
        unused.delete(candidate);
        return [candidate, node];
      }
    }
    return [null, node];
  });
  for (const node of unused) node.remove();
  let next = old.firstChild;
  for (const [partner, node] of partners) {
    if (partner && partner === next) next = next.nextSibling;
    else old.insertBefore(partner ?? node, next);
    if (partner) morph(partner, node);
  }
}
