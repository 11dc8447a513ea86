// Listens to the campaign's stream, and refreshes the page whenever it speaks. Where no stream
// gets through, it polls. A page always shows the whole present, so catching up is one refresh.

import { refresh } from "./page.js";

const FIRST_WORD_MS = 4_000;
const SILENCE_MS = 40_000;
const POLL_MS = 2_000;
const WORDS = { live: "Live", polling: "Checking every few seconds", offline: "Offline: reconnecting" };

const sign = document.getElementById("connection");
let current;

function show(state) {
  if (sign.dataset.state === state) return;
  sign.dataset.state = state;
  sign.textContent = WORDS[state];
}

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Says whether the server was reached. A session that has been replaced leaves the sign alone.
async function catchUp(session) {
  const reached = await refresh().then(() => true, () => false);
  if (!session.ended.aborted) show(!reached ? "offline" : session.heard ? "live" : "polling");
  return reached;
}

// Read by hand, not by EventSource, which hides the heartbeats that show a stream to be alive.
async function listen(session) {
  const stream = new AbortController();
  const stop = () => stream.abort();
  session.ended.addEventListener("abort", stop);
  let watchdog = setTimeout(stop, FIRST_WORD_MS);
  try {
    const response = await fetch(sign.dataset.stream, { signal: stream.signal });
    if (!response.ok) return;
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      clearTimeout(watchdog);
      watchdog = setTimeout(stop, SILENCE_MS);
      if (read.value.trim() === ":") continue;
      session.heard = true;
      catchUp(session).then((reached) => reached || stop());
    }
  } catch {
    // However it ended, polling comes next.
  } finally {
    session.heard = false;
    clearTimeout(watchdog);
    session.ended.removeEventListener("abort", stop);
    stop();
  }
}

async function poll(session) {
  for (await pause(POLL_MS); !session.ended.aborted; await pause(POLL_MS)) {
    if (!session.heard) await catchUp(session);
  }
}

async function connect() {
  current?.abort();
  // Browsers allow six connections to a server, so hidden tabs give theirs up.
  if (document.hidden) return;
  current = new AbortController();
  const session = { ended: current.signal, heard: false };
  poll(session);
  while (!session.ended.aborted) {
    await listen(session);
    if (session.ended.aborted) return;
    await pause((await catchUp(session)) ? 3_000 : 1_000);
  }
}

document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
addEventListener("offline", connect);
addEventListener("pageshow", ({ persisted }) => persisted && connect());
connect();
