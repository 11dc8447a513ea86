// A player who waits to be let in has no stream yet. Once admitted, the page redirects.

import { refresh } from "./page.js";

setInterval(() => refresh().catch(() => {}), 1_000);
