// The game is played with each of a player's devices.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { Host, ROOT } from "./host.js";
import { Player, apart, openBrowser } from "./player.js";

test("with keys and mouse, a cat is named, walks, outlives a reload, and moves to another browser", async (t) => {
  const host = await Host.start(t);
  const player = await Player.visit(await openBrowser(t), `${host.game}?inspect`);
  const { labels } = await player.frame();
  assert.ok(!labels.some(({ words }) => ["Continue", "Quit"].includes(words)));
  await player.picture("title");
  await player.beginAs("<b>Zoe");
  const { at } = await player.walk();
  await player.picture("valley");

  await player.reload();
  await player.choose("Continue");
  const woken = await player.on("Playing");
  assert.equal(woken.name, "<b>Zoe");
  assert.ok(apart(woken.at, at) < 0.3, `${woken.at} is not ${at}`);

  await player.page.waitForFunction(() => document.pointerLockElement);
  await player.page.evaluate(() => document.exitPointerLock());
  await player.on("Paused");
  const cat = await player.download("Export this cat");
  assert.equal(cat.name, "Whiskerwatt-b-Zoe.json");
  await player.page.close();

  const friend = await Player.visit(await openBrowser(t), `${host.game}?inspect`);
  await friend.choose("Saved cats");
  await friend.importCat(import.meta.filename);
  await friend.sees(/not a cat/);
  await friend.importCat(cat.path);
  await friend.sees("<b>Zoe");
  await friend.picture("saves");
  await friend.choose("<b>Zoe");
  assert.ok(apart((await friend.on("Playing")).at, at) < 0.3);
});

test("the full town is imported, and a piece of it is taken back for good", async (t) => {
  const host = await Host.start(t);
  const player = await Player.visit(await openBrowser(t, { viewport: { width: 640, height: 360 } }), `${host.game}?inspect`);
  const pieces = async () => {
    await player.press("Escape");
    await player.choose("Town");
    await player.sees(/^Pieces: /);
    return (await player.frame()).labels.find(({ words }) => words.startsWith("Pieces: "))?.words;
  };
  await player.choose("Saved cats");
  await player.importCat(join(ROOT, "examples/town/city.json"));
  await player.choose("Whittington");
  await player.on("Playing");
  await player.picture("town");
  const before = await pieces();
  await player.choose("Build", "Remove");
  for (const x of [200, 260, 320, 380]) {
    await player.page.mouse.click(x, 130);
    await player.frame();
    await player.frame();
  }
  await player.picture("town-building");
  await player.choose("Done");
  await player.on("Playing");
  const after = await pieces();
  assert.notEqual(after, before);
  await player.reload();
  await player.choose("Continue");
  await player.on("Playing");
  assert.equal(await pieces(), after);
});

test("a cat's code goes to the clipboard and comes back as that cat, and other text is refused", async (t) => {
  const host = await Host.start(t);
  const player = await Player.visit(await openBrowser(t, { permissions: ["clipboard-read", "clipboard-write"] }), `${host.game}?inspect`);
  await player.choose("New game");
  await player.sees("Skip");
  await player.press("Space");
  await player.choose("That's me", "Bengal", "Copy code");
  await player.sees(/^Copied/);
  const code = await player.page.evaluate(() => navigator.clipboard.readText());
  await player.choose("Persian", "Paste code");
  await player.sees(`Code: ${code}`);
  await player.choose("Colours");
  await player.picture("editor");
  await player.page.evaluate(() => navigator.clipboard.writeText("<b>a shopping list"));
  await player.choose("Paste code");
  await player.sees(/not a cat's code/);
});

test("where the browser has no clipboard, as over plain HTTP, a code is copied and pasted in a dialog", async (t) => {
  const [host, browser] = [await Host.start(t), await openBrowser(t)];
  await browser.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "clipboard"));
  const player = await Player.visit(browser, `${host.game}?inspect`);
  let code = "";
  player.page.on("dialog", (dialog) => dialog.accept((code ||= dialog.defaultValue())));
  await player.choose("New game");
  await player.sees("Skip");
  await player.press("Space");
  await player.choose("That's me", "Bengal", "Copy code", "Persian", "Paste code");
  assert.match(code, /^CAT1-/);
  await player.sees(`Code: ${code}`);
});

test("with a finger, in another site's iframe, a cat is named, walks, looks round and pauses", async (t) => {
  const host = await Host.start(t);
  const phone = { viewport: { width: 844, height: 390 }, deviceScaleFactor: 1.5, hasTouch: true };
  const page = await (await openBrowser(t, phone)).newPage();
  await page.goto(host.portal);
  const player = await new Player(page, page.frames()[1]).started();
  player.usesFinger = true;
  await player.choose("New game", "Button(Jump)", "T", "I", "B");
  await player.picture("touch-naming");
  await player.choose("That's me", "Siamese");
  await player.picture("touch-editor");
  await player.choose("That's me");
  const { facing } = await player.until((frame) => frame.screen === "Playing" && frame.name === "Tib");

  const screen = await page.context().newCDPSession(page);
  /** @type {(type: "touchStart" | "touchMove" | "touchEnd", ...places: number[][]) => Promise<unknown>} */
  const touch = (type, ...places) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
  await touch("touchStart", [120, 300], [480, 120]);
  await touch("touchMove", [120, 250], [540, 120]);
  const turned = (await player.hasGone(2)).facing;
  assert.ok(Math.abs(turned - facing) > 10 && Math.abs(turned - facing) < 60, `${facing} to ${turned}`);
  await player.picture("touch");
  await touch("touchEnd");
  await player.choose("More");
  await player.sees("Button(Scream)");
  await player.picture("touch-more");
  assert.equal((await player.on("Playing")).facing, turned);
  await player.choose("Pause", "Settings");
  await player.on("Settings");
  await player.picture("touch-settings");
});

test("a pad walks, a photo is kept and downloaded, and the picture follows the window", async (t) => {
  const host = await Host.start(t);
  const browser = await openBrowser(t);
  await browser.addInitScript(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    const pad = { id: "pad", index: 0, connected: true, mapping: "standard", timestamp: 0, axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [/** @type {Gamepad} */ (/** @type {unknown} */ (pad))];
  });
  const player = await Player.visit(browser, `${host.game}?inspect&level=mill`);
  const { page } = player;
  /** @param {number} tilt */
  const push = (tilt) => page.evaluate((tilt) => Object.assign(navigator.getGamepads()[0]?.axes ?? [], { 1: tilt }), tilt);
  await push(-0.2).then(() => player.frame()).then(() => player.frame());
  await push(-1);
  await player.hasGone(1.5);
  await push(0);
  await player.picture("work");

  await player.press("p", ...Array(5).fill("ArrowDown"), ...Array(4).fill("ArrowRight"));
  await player.sees("80%");
  await player.press("e");
  await player.sees("photo-0001.png is in the album");
  await player.reload();
  await player.press("Escape");
  await player.choose("Album");
  const photo = await readFile((await player.download("Download")).path);
  assert.deepEqual([photo.readUInt32BE(16), photo.readUInt32BE(20)], [854, 480]);
  await player.picture("album");

  await page.setViewportSize({ width: 640, height: 400 });
  await page.waitForFunction(() => document.querySelector("canvas")?.width === 640);
  await player.choose("Back", "Settings", "Picture", "Window");
  await page.waitForFunction(() => document.fullscreenElement);
  await page.evaluate(() => document.exitFullscreen());
  await player.sees("Window");
});

test("sound begins at the first click and outlasts a long frame, and the microphone is heard", async (t) => {
  const host = await Host.start(t);
  const player = await Player.visit(await openBrowser(t, { permissions: ["microphone"] }), `${host.game}?inspect&level=farmhouse`);
  await player.page.mouse.click(400, 200);
  await player.page.waitForFunction(() => window.whiskerwatt.sound()?.context.state === "running");
  await player.walk();
  await player.press("f");
  await player.picture("farmhouse");
  const heard = await player.page.evaluate(async () => {
    const { context, output } = /** @type {NonNullable<ReturnType<typeof window.whiskerwatt.sound>>} */ (window.whiskerwatt.sound());
    const ear = output.connect(new AnalyserNode(context, { fftSize: 32_768 }));
    const [samples, began] = [new Float32Array(32_768), performance.now()];
    while (performance.now() - began < 3_000);
    /** @type {AnalyserNode} */ (ear).getFloatTimeDomainData(samples);
    return { peak: Math.max(...samples), silent: samples.filter((sample) => sample === 0).length };
  });
  assert.ok(heard.peak > 0.005 && heard.silent < 16, JSON.stringify(heard));

  await player.page.evaluate(() => document.exitPointerLock());
  await player.choose("Settings", "Microphone");
  assert.equal((await player.on("Microphone")).loudness, null);
  await player.press("Enter");
  await player.until(({ loudness }) => loudness && loudness > 0.01);
});
