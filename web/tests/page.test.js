// The page that brings the game: its size, its progress, its words for trouble, and playing offline.

import assert from "node:assert/strict";
import { cp, mkdtemp, readFile, readdir, rename, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { Host, SITE } from "./host.js";
import { Player, openBrowser } from "./player.js";

test("all of it, gzipped, is at most 12 MB", async () => {
  const files = (await readdir(SITE, { recursive: true, withFileTypes: true })).filter((entry) => entry.isFile());
  const sizes = await Promise.all(files.map(async (file) => gzipSync(await readFile(join(file.parentPath, file.name))).length));
  const total = sizes.reduce((sum, size) => sum + size);
  console.log(`${(total / 1e6).toFixed(2)} MB gzipped`);
  assert.ok(total > 1e6 && total <= 12e6);
});

test("without WebGL 2 it says so, and fetches no game", async (t) => {
  const host = await Host.start(t);
  const page = await (await openBrowser(t)).newPage();
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(host.game);
  await page.getByText("needs WebGL 2").waitFor();
  await new Player(page).picture("no-webgl");
  assert.ok(!host.requests.some((path) => path.endsWith(".wasm")));
});

test("an unknown level in the address is named, as text", async (t) => {
  const host = await Host.start(t);
  const page = await (await openBrowser(t)).newPage();
  await page.goto(`${host.game}?level=<i>mil`);
  await page.getByText("`<i>mil`").waitFor();
});

test("it shows real progress, then works offline, and a new release replaces it", async (t) => {
  const host = await Host.start(t);
  let carryOn = () => {};
  host.stall = new Promise((resolve) => (carryOn = resolve));
  const player = new Player(await (await openBrowser(t)).newPage());
  const { page } = player;
  await page.goto(`${host.game}?inspect&level=stampede`);
  await page.locator("#percent", { hasText: /^(49|50)$/ }).waitFor();
  await player.picture("loading");
  carryOn();
  await player.started();
  await page.evaluate(() => navigator.serviceWorker.ready);

  host.isDown = true;
  await player.reload();
  await player.walk();
  await player.picture("stampede");

  const old = (await readdir(SITE)).find((name) => name.startsWith("release-")) ?? "";
  host.folder = await mkdtemp(join(tmpdir(), "whiskerwatt-"));
  t.after(() => rm(host.folder, { recursive: true }));
  await cp(SITE, host.folder, { recursive: true });
  await rename(join(host.folder, old), join(host.folder, "release-next"));
  for (const file of ["index.html", "manifest.json", "service-worker.js"].map((name) => join(host.folder, name))) {
    await writeFile(file, (await readFile(file, "utf8")).replaceAll(old, "release-next"));
  }
  [host.isDown, host.requests] = [false, []];
  await player.reload();
  assert.ok(!host.requests.some((path) => path.includes(old)));
  while (String(await page.evaluate(() => caches.keys())) !== "whiskerwatt-release-next") await player.frame();
});
