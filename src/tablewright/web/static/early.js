// On a slow network a page can be touched before its modules arrive. This script runs before
// anything is drawn. It keeps those taps and changes, and repeats them once the modules listen.

{
  const kept = [];
  const waiting = new AbortController();
  const options = { capture: true, signal: waiting.signal };

  const keep = (target, event) => {
    event.stopPropagation();
    kept.push([target, new event.constructor(event.type, event)]);
  };

  for (const type of ["input", "change"]) addEventListener(type, (event) => keep(event.target, event), options);

  addEventListener("click", (event) => {
    const button = event.target.closest("button, [data-rehearsal] a");
    if (!button) return;
    event.preventDefault();
    keep(button, event);
  }, options);

  // This comes after every module has run, or has failed to load.
  addEventListener("DOMContentLoaded", () => {
    waiting.abort();
    for (const [target, event] of kept) target.dispatchEvent(event);
  });
}
