// Fetches the game, and starts it.

import { offerClipboard } from "./clipboard.js";
import { element, showTrouble, watchPage } from "./page.js";
import { inspect } from "./inspect.js";
import { watchScreen } from "./screen.js";
import { startSound } from "./sound.js";
import { openStorage } from "./storage.js";
import init, { play, runScript } from "./whiskerwatt.js";

/**
 * The graphics preset for a player who has not picked one, or nothing if the browser has no WebGL 2.
 * @returns {string | undefined}
 */
function suitedPreset() {
  const gl = document.createElement("canvas").getContext("webgl2");
  if (!gl) return undefined;
  // Chrome and Safari name the device only through the extension, and Firefox warns of its use.
  const isMasked = gl.getParameter(gl.RENDERER) === "WebKit WebGL";
  const unmasked = isMasked ? gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL : undefined;
  const device = String(gl.getParameter(unmasked ?? gl.RENDERER));
  if (/swiftshader|llvmpipe|software|basic render/i.test(device)) return "lowest";
  return matchMedia("(pointer: coarse)").matches ? "low" : "medium";
}

/**
 * Compiles the game as it arrives. Its size is written into the page, since a host may tell only the compressed one.
 * @returns {Promise<WebAssembly.Module>}
 */
async function download() {
  const response = await fetch(new URL("whiskerwatt_bg.wasm", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`${response.url}: ${response.status} ${response.statusText}`);
  const bar = /** @type {HTMLProgressElement} */ (element("progress"));
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const counter = new TransformStream({
    transform(chunk, stream) {
      bar.value += chunk.length;
      element("percent").textContent = String(Math.floor(bar.position * 100));
      stream.enqueue(chunk);
    },
  });
  // Not every host knows this type.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body.pipeThrough(counter), { headers }));
}

/** Keeps a copy of this release for playing offline. A host without HTTPS, or a blocked store, allows none. */
async function keepOffline() {
  try {
    await navigator.serviceWorker.register("service-worker.js");
  } catch (cause) {
    console.warn(`The game will not work offline: ${cause}`);
  }
}

async function start() {
  const suited = suitedPreset();
  if (!suited) return showTrouble("no-webgl");
  let module;
  try {
    module = await download();
  } catch (cause) {
    return showTrouble(cause instanceof WebAssembly.CompileError ? "old-browser" : "no-download", cause);
  }
  element("fetching").hidden = true;
  element("waking").hidden = false;
  const [storageFault, { memory }] = await Promise.all([openStorage(), init({ module_or_path: module })]);
  // So that those words are painted before the game takes the thread.
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

  const address = new URLSearchParams(location.search);
  const isInspected = address.has("inspect");
  if (isInspected) inspect(memory, runScript);
  watchPage();
  watchScreen();
  offerClipboard();
  void startSound(module);
  void keepOffline();
  const [level, preset] = ["level", "preset"].map((name) => address.get(name)?.toLowerCase());
  play(JSON.stringify({ level, preset, suitedPreset: suited, storageFault, isInspected }));
}

start().catch((cause) => showTrouble("no-start", cause));
