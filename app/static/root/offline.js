// Keeps one release for use offline. Its assets never change under their names; pages come from the network first.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const ASSETS = `${scope}assets/`;
/** Filled in by finish-site.mjs. The file readers are left out until they are used. @type {string[]} */
const FILES = [];

worker.addEventListener("install", (event) => {
  const fresh = FILES.map((file) => new Request(file, { cache: file.includes("/") ? "default" : "reload" }));
  event.waitUntil(
    caches
      .open(ASSETS)
      .then((cache) => cache.addAll(fresh))
      .then(() => worker.skipWaiting()),
  );
});

worker.addEventListener("activate", (event) => {
  const isOld = (/** @type {string} */ name) => name.startsWith(`${scope}assets-`) && name !== ASSETS;
  const dropOld = caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(dropOld.then(() => worker.clients.claim()));
});

/** @param {Request} request */
async function asset(request) {
  const cache = await caches.open(ASSETS);
  const kept = await cache.match(request, { ignoreVary: true });
  if (kept) return kept;
  const response = await fetch(request);
  if (response.ok) cache.put(request, response.clone()).catch(() => undefined);
  return response;
}

worker.addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  const file = address === scope ? "index.html" : address.slice(scope.length);
  if (address.startsWith(ASSETS)) {
    event.respondWith(asset(event.request));
  } else if (address.startsWith(scope) && FILES.includes(file)) {
    // Some hosts redirect index.html to its folder, and a redirected response cannot answer a navigation.
    const kept = () =>
      caches
        .match(file, { cacheName: ASSETS, ignoreVary: true })
        .then((page) => (page ? new Response(page.body, page) : Response.error()));
    event.respondWith(fetch(event.request, { cache: "no-cache" }).catch(kept));
  }
});
