// Every form works without this script. With it, odds follow the fields and pages update in place.

import { sendMove } from "./moves.js";
import { adopt, announce, present, refresh, say } from "./page.js";

const UNREACHABLE = "Tablewright cannot be reached. What you typed is kept: try again in a moment.";
let timer;

async function attempt(work) {
  try {
    await work();
  } catch {
    say("trouble", UNREACHABLE);
  }
}

// Puts a form's fields in the page's address, which is what the odds are worked out from.
function follow(form, submitter) {
  clearTimeout(timer);
  const query = new URLSearchParams(new FormData(form, submitter));
  for (const field of form.querySelectorAll('[data-once], [name="_made"], [name="_back"]')) query.delete(field.name);
  history.replaceState(null, "", `${location.pathname}?${query}`);
  return attempt(refresh);
}

async function sendQuickRoll(form, submitter) {
  const body = new URLSearchParams(new FormData(form, submitter));
  const response = await fetch(form.getAttribute("action"), { method: "POST", body });
  await adopt(response);
  if (!response.ok) return form.querySelector('[aria-invalid="true"]')?.focus();
  for (const field of form.querySelectorAll("[data-once]")) field.value = "";
  const result = document.querySelector("[data-fresh]");
  present(result);
  announce(result.querySelector("[data-announce]").innerText);
}

function fill(field, value) {
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  const { fill: name, step, confirm: question } = button.dataset;
  if (button.matches("[data-print]")) return print();
  if (name) return fill(button.form.elements[name], button.value);
  if (step) {
    const field = button.parentElement.querySelector("input");
    const next = (parseInt(field.value.replace("−", "-"), 10) || 0) + Number(step);
    return fill(field, Math.min(field.dataset.high, Math.max(field.dataset.low, next)));
  }
  // The second tap of a double tap would land on whatever the first one put there.
  const doubled = event.detail > 1 && !button.matches("[data-repeats]");
  if (doubled || (question && !confirm(question))) event.preventDefault();
});

document.addEventListener("input", ({ target, isTrusted }) => {
  if (!target.form?.matches("[data-follow]") || target.matches("[data-once]")) return;
  clearTimeout(timer);
  timer = setTimeout(() => follow(target.form), isTrusted && target.type === "text" ? 250 : 0);
});

document.addEventListener("change", ({ target }) => {
  if (target.form?.matches(".auto")) target.form.requestSubmit();
});

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-follow], [data-move]")) return;
  event.preventDefault();
  if (form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  if (submitter?.formMethod === "get") await follow(form, submitter);
  else await attempt(() => (form.matches("[data-move]") ? sendMove : sendQuickRoll)(form, submitter));
  form.removeAttribute("aria-busy");
  // A button that turns the page names where the reader goes on from.
  const next = document.getElementById(submitter?.dataset.then ?? "");
  next?.focus({ preventScroll: true });
  next?.scrollIntoView();
});
