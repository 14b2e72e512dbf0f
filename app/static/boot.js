// Starts the site, and says so if it cannot start or later fails.

const fail = () => document.getElementById("failure")?.removeAttribute("hidden");

document.documentElement.dataset.assets = new URL(".", import.meta.url).href;
// A Rust panic surfaces as a trap.
addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && fail());
addEventListener("unhandledrejection", ({ reason }) => reason instanceof WebAssembly.RuntimeError && fail());

import("./site.js")
  .then((site) => site.default())
  .then(() => navigator.serviceWorker?.register("offline.js").catch(() => undefined), fail);
