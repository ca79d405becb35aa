// The pointer and the whole screen. A browser grants each only soon after a click or a key, and takes them back at Escape.

import { element } from "./page.js";

const pointer = { isWanted: false, isHeld: false, wasLost: false, lostAt: 0, isFinger: false, wasRefusedAClick: false };
const fullScreen = { isWanted: false, wasLeft: false };

/** @param {boolean} isClick */
async function lockPointer(isClick) {
  if (pointer.isFinger) return;
  try {
    await element("game").requestPointerLock();
  } catch {
    pointer.wasRefusedAClick = isClick;
  }
}

async function fillScreen() {
  try {
    await document.documentElement.requestFullscreen();
  } catch {
    // It is asked for again at the next click. Where it is never allowed, the setting goes back.
    fullScreen.wasLeft = !document.fullscreenEnabled;
  }
}

/** Where the lock is never granted, the mouse still turns the camera, and its clicks must reach the game. */
function awaitsClick() {
  return pointer.isWanted && !document.pointerLockElement && !pointer.isFinger && !pointer.wasRefusedAClick;
}

/** @param {KeyboardEvent} key */
function isForBrowser(key) {
  const isShortcut = key.metaKey || (key.ctrlKey && !key.altKey && key.key !== "Control" && !document.pointerLockElement);
  // Some browsers pass on the Escape that ended the lock, which would close the pause menu that it opened.
  const endedLock = key.key === "Escape" && key.timeStamp - pointer.lostAt < 200;
  return isShortcut || endedLock || ["F5", "F11", "F12"].includes(key.key);
}

export function watchScreen() {
  document.addEventListener("pointerlockchange", (change) => {
    if (document.pointerLockElement && !pointer.isWanted) document.exitPointerLock();
    if (pointer.isHeld && !document.pointerLockElement) [pointer.wasLost, pointer.lostAt] = [true, change.timeStamp];
    pointer.isHeld = pointer.isWanted && document.pointerLockElement !== null;
  });
  document.addEventListener("fullscreenchange", () => {
    fullScreen.wasLeft = fullScreen.isWanted && !document.fullscreenElement;
  });
  // These come before the game's own listeners, which would take every key and click.
  const first = { capture: true };
  window.addEventListener("keydown", (key) => void (isForBrowser(key) && key.stopPropagation()), first);
  window.addEventListener("pointerdown", (press) => {
    pointer.isFinger = press.pointerType !== "mouse";
    if (!awaitsClick() || press.target !== element("game")) return;
    press.stopPropagation();
    void lockPointer(true);
  }, first);
  window.addEventListener("pointerup", () => void (fullScreen.isWanted && !document.fullscreenElement && fillScreen()), first);
  window.addEventListener("mousemove", () => {
    if (!awaitsClick() || element("hint").getAnimations().length > 0) return;
    element("hint").animate([{ opacity: 1 }, { opacity: 1, offset: 0.8 }, { opacity: 0 }], 1500);
  });
}

/** @param {boolean} isWanted */
export function wantPointer(isWanted) {
  if (isWanted === pointer.isWanted) return;
  pointer.isWanted = isWanted;
  pointer.isHeld = false;
  if (isWanted) void lockPointer(false);
  else if (document.pointerLockElement) document.exitPointerLock();
}

export function takePointerLoss() {
  const wasLost = pointer.wasLost;
  pointer.wasLost = false;
  return wasLost;
}

/** @param {boolean} isWanted */
export function wantFullScreen(isWanted) {
  if (isWanted === fullScreen.isWanted) return;
  fullScreen.isWanted = isWanted;
  if (isWanted) void fillScreen();
  else if (document.fullscreenElement) void document.exitFullscreen();
}

export function takeFullScreenExit() {
  const wasLeft = fullScreen.wasLeft;
  fullScreen.wasLeft = false;
  return wasLeft;
}
