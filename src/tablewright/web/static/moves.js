// Sends a form's move, once, and shows its result or its refusal without leaving the page.

import { present, refresh } from "./page.js";

// A form keeps its key until the server is sure of its answer, so that trying again cannot act twice.
const keys = new WeakMap();

export async function sendMove(form, submitter) {
  const data = new FormData(form, submitter);
  if (!keys.has(form)) keys.set(form, crypto.getRandomValues(new Uint32Array(4)).join("-"));
  data.set("_key", keys.get(form));
  const sent = new Map([...form.querySelectorAll("input, textarea")].map((f) => [f, f.value]));
  const destination = form.getAttribute("data-go");
  const response = await fetch(form.getAttribute("action"), {
    method: "POST",
    headers: { Accept: "application/json" },
    body: form.getAttribute("enctype") ? data : new URLSearchParams(data),
    signal: AbortSignal.timeout(form.getAttribute("enctype") ? 300_000 : 15_000),
  });
  const answer = await response.json();
  if (response.status < 500) keys.delete(form);
  for (const old of document.querySelectorAll(".refusal")) old.remove();
  if (!response.ok) return refuse(form, answer);
  if (answer.go ?? destination) return location.assign(answer.go ?? destination);
  // The move is made. If the page cannot be fetched now, it catches up with the connection.
  await refresh().catch(() => {});
  clear(form, sent);
  if (form.matches(".to-top")) scrollTo(0, 0);
  const newest = answer.entries?.find((entry) => entry.report) ?? answer.entries?.[0];
  if (newest && form.matches("[data-show]")) present(document.getElementById(`entry-${newest.id}`));
}

function clear(form, sent) {
  if (form.matches("[data-follow]")) {
    for (const field of form.querySelectorAll("[data-once]")) field.value = "";
    return;
  }
  const typedSince = [...sent]
    .filter(([field, value]) => field.type !== "hidden" && field.value !== value)
    .map(([field]) => [field, field.value]);
  for (const field of form.querySelectorAll("[data-sticky]")) typedSince.push([field, field.value]);
  HTMLFormElement.prototype.reset.call(form);
  for (const [field, value] of typedSince) field.value = value;
  form.closest("details.fold")?.removeAttribute("open");
}

function refuse(form, { detail, field }) {
  const fields = [...form.querySelectorAll("[name]:not([type=hidden], button)")];
  const culprit = fields.find(({ name }) => name === field || name.endsWith(`.${field}`));
  culprit?.closest("details")?.setAttribute("open", "");
  culprit?.focus();
  const holder = culprit?.closest(".field");
  if (holder?.querySelector(".error p")) return;
  const note = Object.assign(document.createElement("p"), { className: "refusal", role: "alert" });
  note.dataset.client = "";
  note.textContent = culprit ? detail.replace(`${field}: `, "").replace(/^./, (c) => c.toUpperCase()) : detail;
  if (holder) holder.after(note);
  else form.append(note);
  note.scrollIntoView({ block: "nearest" });
}
