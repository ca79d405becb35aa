// What the page shows over the game, and the last save before the page goes.

/** A frame gets a moving picture once it has taken this many milliseconds, and three times as long as the last. */
const PATIENCE = 700;

/** @type {() => Promise<boolean>} */
let save = () => Promise.resolve(true);
/** @type {Animation | undefined} */
let busy;
let lastFrameAt = 0;

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Covers the game with a card. Only the first trouble is shown, since it often brings others.
 * @param {"no-webgl" | "no-download" | "no-start" | "old-browser" | "context-lost" | "crashed"} id
 * @param {unknown} [cause]
 */
export function showTrouble(id, cause = "") {
  if (!element("trouble").hidden) return;
  element("trouble").hidden = element(id).hidden = false;
  element("details").textContent = cause instanceof Error ? cause.message : String(cause);
  element("reload").onclick = () => location.reload();
}

/**
 * @param {"context-lost" | "crashed"} id
 * @param {string} [report]
 */
async function saveAndShow(id, report) {
  showTrouble(id, report);
  document.exitPointerLock?.();
  // The game may be in the middle of a panic, and can be called again only once that has left the stack.
  const isSaved = await Promise.resolve().then(save).catch(() => false);
  element("saved").hidden = !isSaved;
  element("unsaved").hidden = isSaved;
}

export function watchPage() {
  const saveIfHidden = () => void (document.hidden && save());
  document.addEventListener("visibilitychange", saveIfHidden);
  element("game").addEventListener("webglcontextlost", () => void saveAndShow("context-lost"));
  // Running out of memory ends the game without a panic.
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError) void saveAndShow("crashed", error.message);
  });
}

/** @param {() => Promise<boolean>} saver It begins at once, and says whether the cat is safe. */
export function saveWith(saver) {
  save = saver;
}

/** @param {string} report */
export function crashed(report) {
  const gl = /** @type {HTMLCanvasElement} */ (element("game")).getContext("webgl2");
  // The game can trip over a lost context before the page is told of it.
  if (gl?.isContextLost()) return void saveAndShow("context-lost");
  console.error(report);
  void saveAndShow("crashed", report);
}

/**
 * Each frame winds back an animation that the browser runs on a thread of its own, so it shows only when frames stop.
 * @param {boolean} isLoading
 */
export function frameShown(isLoading) {
  element("loading").hidden ||= !isLoading;
  const delay = Math.max(PATIENCE, isLoading ? 0 : 3 * (performance.now() - lastFrameAt));
  lastFrameAt = performance.now();
  busy?.cancel();
  busy = element("busy").animate({ opacity: [0, 1] }, { delay, duration: 200, fill: "forwards" });
}
