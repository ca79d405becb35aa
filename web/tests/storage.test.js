// No cat is lost to a second tab, a lost graphics context, or storage that is full or blocked.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { Host, ROOT } from "./host.js";
import { Player, apart, openBrowser } from "./player.js";

const DESKTOP_CAT = join(ROOT, "crates/sim/tests/saves/format-3.json");
const SMALL = { viewport: { width: 640, height: 360 } };

test("a cat from a desktop is safe from a second tab, from full storage and from a lost context", async (t) => {
  const host = await Host.start(t);
  const browser = await openBrowser(t, SMALL);
  const first = await Player.visit(browser, `${host.game}?inspect`);
  await first.choose("Saved cats");
  await first.importCat(DESKTOP_CAT);
  await first.choose("Volta");
  await first.on("Playing");

  await first.page.evaluate(() => {
    const add = IDBObjectStore.prototype.add;
    IDBObjectStore.prototype.add = () => {
      IDBObjectStore.prototype.add = add;
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await first.sees(/could not be saved.*storage is full/);

  const second = await Player.visit(browser, `${host.game}?inspect`);
  await second.choose("Saved cats", "Open in another window");
  await second.sees(/That cat is open in another copy/);

  await first.page.bringToFront();
  if ((await first.frame()).screen === "Paused") await first.choose("Carry on");
  const { at } = await first.walk();
  await first.page.evaluate(() => document.querySelector("canvas")?.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext());
  await first.page.getByText("Your cat is saved").waitFor();
  await first.picture("context-lost");
  await first.page.close();

  await second.choose("Back", "Saved cats", "Volta");
  assert.ok(apart((await second.on("Playing")).at, at) < 0.3);
});

/**
 * Every number, word and truth in some JSON, whatever its fields are called.
 * @param {unknown} json
 * @returns {unknown[]}
 */
function leaves(json) {
  return typeof json === "object" ? Object.values(json ?? {}).flatMap(leaves) : [json];
}

test("a save of each released format comes in and goes out again whole", async (t) => {
  const host = await Host.start(t);
  const player = await Player.visit(await openBrowser(t), `${host.game}?inspect`);
  await player.choose("Saved cats");
  for (const format of [1, 2, 3, 4]) {
    const path = join(ROOT, `crates/sim/tests/saves/format-${format}.json`);
    await player.importCat(path);
    await player.until(({ labels }) => labels.filter(({ words }) => words === "Export").length === format);
    await player.sees("Export");
    const buttons = (await player.frame()).labels.filter(({ words }) => words === "Export").map(({ at }) => at);
    const [x, y] = buttons.reduce((one, other) => (one[1] > other[1] ? one : other));
    const [download] = await Promise.all([player.page.waitForEvent("download"), player.page.mouse.click(x, y)]);
    const kept = leaves(JSON.parse(await readFile(await download.path(), "utf8")));
    for (const leaf of leaves({ ...JSON.parse(await readFile(path, "utf8")), format: null })) {
      assert.ok(kept.includes(leaf), `${leaf} is lost from format ${format}`);
      kept.splice(kept.indexOf(leaf), 1);
    }
  }
});

test("with storage blocked, the player is told, and can play and export", async (t) => {
  const host = await Host.start(t);
  const browser = await openBrowser(t, SMALL);
  await browser.addInitScript(() => {
    if (location.protocol !== "http:") return;
    IDBFactory.prototype.open = LockManager.prototype.request = () => {
      throw new DOMException("", "SecurityError");
    };
  });
  const player = await Player.visit(browser, `${host.game}?inspect`);
  await player.sees(/Nothing can be saved, because the browser blocks/);
  await player.beginAs("Miso");
  await player.sees(/could not be saved/);
  await player.press("Escape");
  assert.match(await readFile((await player.download("Export this cat")).path, "utf8"), /"Miso"/);
});
