// Every form works without this script. With it, odds follow the fields and pages update in place.

import { morph } from "./morph.js";

const main = document.querySelector("main");
const UNREACHABLE = "Tablewright cannot be reached. Is it still running? Nothing you typed is lost.";
let following;
let timer;

function say(id, text) {
  document.getElementById(id).textContent = text;
}

async function show(address, options) {
  try {
    const response = await fetch(address, options);
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    const problem = fresh.getElementById("problem");
    say("trouble", problem?.textContent ?? "");
    if (!problem) morph(main, fresh.querySelector("main"));
    return response.ok;
  } catch (error) {
    if (error.name !== "AbortError") say("trouble", UNREACHABLE);
    return false;
  }
}

function stopFollowing() {
  clearTimeout(timer);
  following?.abort();
}

async function follow(form, submitter) {
  stopFollowing();
  following = new AbortController();
  const query = new URLSearchParams(new FormData(form, submitter));
  for (const field of form.querySelectorAll("[data-once]")) query.delete(field.name);
  const address = `${location.pathname}?${query}`;
  if (submitter) form.setAttribute("aria-busy", "true");
  if (await show(address, { signal: following.signal })) history.replaceState(null, "", address);
}

async function send(form, submitter) {
  if (form.getAttribute("aria-busy")) return;
  stopFollowing();
  const body = new URLSearchParams(new FormData(form, submitter));
  form.setAttribute("aria-busy", "true");
  const done = await show(form.getAttribute("action"), { method: "POST", body });
  form.removeAttribute("aria-busy");
  if (!done) return form.querySelector('[aria-invalid="true"]')?.focus();
  for (const field of form.querySelectorAll("[data-once]")) field.value = "";
  present(main.querySelector("[data-fresh]"));
}

// Shows that a result is new, even when it reads the same as the last.
function present(result) {
  if (!result) return;
  result.classList.remove("landed");
  result.getBoundingClientRect();
  result.classList.add("landed");
  result.scrollIntoView({ block: "nearest" });
  say("announcer", "");
  setTimeout(() => say("announcer", result.querySelector("[data-announce]")?.innerText ?? ""), 50);
}

function fill(field, value) {
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step], [data-fill]");
  if (!button) return;
  if (button.dataset.fill) return fill(button.form.elements[button.dataset.fill], button.value);
  const field = button.parentElement.querySelector("input");
  const next = (parseInt(field.value.replace("−", "-"), 10) || 0) + Number(button.dataset.step);
  fill(field, Math.min(field.dataset.high, Math.max(field.dataset.low, next)));
});

document.addEventListener("input", ({ target, isTrusted }) => {
  if (!target.form?.matches("[data-follow]") || target.matches("[data-once]")) return;
  stopFollowing();
  const typing = isTrusted && target.type === "text";
  timer = setTimeout(() => follow(target.form), typing ? 250 : 0);
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  if (submitter?.formMethod === "get") follow(form, submitter);
  else send(form, submitter);
});
