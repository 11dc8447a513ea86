// Keeps the page current: fetches a new copy of it, and morphs the old one to match.

import { morph } from "./morph.js";
import { linkTerms } from "./terms.js";

const main = document.querySelector("main");
let running;
let wanted = false;

export function say(id, text) {
  document.getElementById(id).textContent = text;
}

export function announce(text) {
  say("announcer", "");
  setTimeout(() => say("announcer", text), 50);
}

function useLocalTimes(root) {
  for (const time of root.querySelectorAll("time")) {
    const at = new Date(time.dateTime);
    const today = at.toDateString() === new Date().toDateString();
    const style = time.hasAttribute("data-day")
      ? { dateStyle: "long" }
      : { timeStyle: "short", dateStyle: today ? undefined : "medium" };
    time.textContent = at.toLocaleString([], style);
  }
}

// Shows a response's page in place of this one, or says what went wrong.
export async function adopt(response) {
  const address = location.href;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  if (response.redirected) return location.assign(response.url);
  const problem = fresh.getElementById("problem");
  if (problem) return say("trouble", problem.textContent);
  if (!fresh.querySelector("main")) throw new Error("This is not one of our pages.");
  if (address !== location.href) return;
  const known = new Set([...main.querySelectorAll("[id]")].map((each) => each.getAttribute("id")));
  useLocalTimes(fresh);
  linkTerms(fresh.querySelector("main"));
  morph(main, fresh.querySelector("main"));
  say("trouble", "");
  const news = [...main.querySelectorAll("#entries > :first-child, [data-alert]")];
  const added = news.filter((each) => !known.has(each.id));
  if (added.length) announce(added.map(spoken).join(" "));
}

function spoken(element) {
  const parts = element.querySelectorAll(".byline b, [data-announce]");
  return [...(parts.length ? parts : [element.firstElementChild])].map((each) => each.innerText).join(": ");
}

// Calls that come while a fetch is under way share one more fetch after it.
export function refresh() {
  wanted = true;
  running ??= (async () => {
    try {
      while (wanted) {
        wanted = false;
        const address = location.href;
        const response = await fetch(address, { signal: AbortSignal.timeout(45_000) });
        if (address === location.href) await adopt(response);
        else wanted = true;
      }
    } finally {
      running = null;
    }
  })();
  return running;
}

// Shows that a result is new, even when it reads the same as the last.
export function present(result) {
  if (!result) return;
  result.classList.remove("landed");
  result.getBoundingClientRect();
  result.classList.add("landed");
  result.scrollIntoView({ block: "nearest" });
}

useLocalTimes(main);
