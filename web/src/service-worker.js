// Keeps one release whole, for playing offline.
//
// A release's files are in a folder that is named after their contents, so a page never mixes two releases.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PREFIX = "whiskerwatt-";
const CACHE = `${PREFIX}@RELEASE@`;
const FILES = "@FILES@".split(" ");
/** Milliseconds for which a host may be slow to give the page, before the kept one is used. */
const PATIENCE = 4_000;

async function keepRelease() {
  const cache = await caches.open(CACHE);
  await cache.addAll([new Request("index.html", { cache: "reload" }), ...FILES]);
  await worker.skipWaiting();
}

/** A page that is still open has all that it needs in memory. */
async function dropOtherReleases() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

/**
 * The page comes from the host if it can, since it names the newest release.
 * @param {Request} request
 */
async function answer(request) {
  const isPage = request.mode === "navigate";
  const kept = await caches.match(isPage ? "index.html" : request, { cacheName: CACHE, ignoreVary: true });
  if (!kept) return fetch(request);
  if (!isPage) return kept;
  const newest = await fetch(request, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE) }).catch(() => kept);
  return newest.status >= 400 ? kept : newest;
}

worker.addEventListener("install", (event) => event.waitUntil(keepRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
worker.addEventListener("fetch", (event) => {
  // The host may have other pages in the same folder.
  const path = new URL(event.request.url).pathname.slice(new URL(worker.registration.scope).pathname.length);
  if (["", "index.html", ...FILES].includes(path)) event.respondWith(answer(event.request));
});
