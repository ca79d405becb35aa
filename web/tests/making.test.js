// A level is made in one browser, and won in another.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { Host } from "./host.js";
import { Player, openBrowser } from "./player.js";

/**
 * @param {Player} player
 * @param {string} field
 * @param {string} text
 */
async function fill(player, field, text) {
  await player.choose(field);
  await player.on("Typing");
  await player.page.keyboard.type(text);
  await player.press("Enter");
  await player.on("LevelEditor");
}

test("a level is made, outlives a reload, and is won from its pack by a friend", async (t) => {
  const host = await Host.start(t);
  const maker = await Player.visit(await openBrowser(t), `${host.game}?inspect`);
  await maker.choose("Make a level", "A Lawn");
  await fill(maker, "Name", "<b>Stroll");
  await maker.choose("Creatures", "Speaker");
  await maker.page.mouse.click(250, 150);
  await maker.sees("Words");
  await fill(maker, "Search", "sensor");
  await maker.choose("Sensor");
  await maker.page.mouse.click(427, 240);
  await maker.choose("Goal");
  await maker.sees("Saved");
  await maker.picture("editor");

  await maker.reload();
  await maker.choose("Make a level", "<b>Stroll");
  const pack = await maker.download("Export");
  assert.equal(pack.name, "Whiskerwatt-b-Stroll.wwpack");
  await maker.page.close();

  const friend = await Player.visit(await openBrowser(t), `${host.game}?inspect`);
  await friend.choose("Workshop");
  const [chooser] = await Promise.all([friend.page.waitForEvent("filechooser"), friend.choose("Add a pack")]);
  await chooser.setFiles({ name: pack.name, mimeType: "application/zip", buffer: await readFile(pack.path) });
  await friend.sees("<b>Stroll");
  await friend.picture("workshop");
  await friend.choose("<b>Stroll");
  await friend.on("Playing");
  await friend.page.keyboard.down("w");
  await friend.on("Finished");
  await friend.page.keyboard.up("w");
  await friend.choose("Back to the Workshop");
  await friend.sees(/^0:\d\d/);
});
