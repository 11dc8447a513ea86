// Makes the page match a newer copy of itself, in place. Elements that survive keep their focus,
// their scroll position and whatever is being typed into them.

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (fresh.hasAttribute("data-keep") || old.isEqualNode(fresh)) return;
  // Not `attributes`: in a form with a field of that name, it is the field.
  for (const name of old.getAttributeNames()) {
    // Only the reader closes what is unfolded, and only the script knows what is being sent.
    if (!["open", "aria-busy"].includes(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const name of fresh.getAttributeNames()) {
    const value = fresh.getAttribute(name);
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}

// What makes two nodes the same one. Attributes are read, since a form's fields shadow properties.
function identity(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const marks = ["id", "data-key", "name", "class"].map((name) => node.getAttribute(name));
  return `${node.tagName} ${marks.find(Boolean)}`;
}

function morphChildren(old, fresh) {
  const unused = new Set([...old.childNodes].filter((node) => !node.matches?.("[data-client]")));
  const partners = [...fresh.childNodes].map((node) => {
    for (const candidate of unused) {
      if (identity(candidate) === identity(node)) {
        unused.delete(candidate);
        return [candidate, node];
      }
    }
    return [null, node];
  });
  for (const node of unused) node.remove();
  let next = old.firstChild;
  for (const [partner, node] of partners) {
    // Moving an element would take its focus, so text and the script's own notes make way.
    const yields = (other) => !other.matches || other.matches("[data-client]");
    while (partner?.matches && next && next !== partner && yields(next)) next = next.nextSibling;
    if (partner && partner === next) next = next.nextSibling;
    else old.insertBefore(partner ?? node, next);
    if (partner) morph(partner, node);
  }
}
