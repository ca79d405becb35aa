// A level is made in one browser, and won in another.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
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

/**
 * @param {Player} player
 * @param {string} name
 * @param {string} path
 */
async function addPack(player, name, path) {
  await player.choose("Workshop");
  const [chooser] = await Promise.all([player.page.waitForEvent("filechooser"), player.choose("Add a pack")]);
  await chooser.setFiles({ name, mimeType: "application/zip", buffer: await readFile(path) });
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
  await addPack(friend, pack.name, pack.path);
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

// A browser's stack is small, and a panic there ends the game.
test("Yarn that is as deep as may be, and then loops for ever, does no harm", async (t) => {
  const folder = await mkdtemp(join(tmpdir(), "whiskerwatt-"));
  t.after(() => rm(folder, { recursive: true }));
  const sum = `${"(".repeat(7)}1${" + 1".repeat(41)}${")".repeat(7)}`;
  const body = `${"<<if true>>\n".repeat(24)}It makes {${sum}}.\n${"<<endif>>\n".repeat(24)}`;
  await writeFile(join(folder, "a.yarn"), `title: Deep\n---\n${body}<<jump Loop>>\n===\ntitle: Loop\n---\n<<jump Loop>>\n===\n`);
  const things = [
    "{ kind = 'block', at = [0, -0.5, 0], size = [30, 1, 30] }",
    "{ kind = 'player', at = [0, 0, 0] }",
    "{ kind = 'talker', who = 'pip', node = 'Deep', at = [0.6, 0, 0.6] }",
  ];
  await writeFile(join(folder, "a.toml"), `format = 1\nname = 'Deep'\ndialogue = ['a.yarn']\nthings = [${things}]`);
  execFileSync(process.env.WHISKERWATT ?? "whiskerwatt", ["pack", "a.toml", "--out", "a.wwpack"], { cwd: folder });

  const host = await Host.start(t);
  const player = await Player.visit(await openBrowser(t, { viewport: { width: 640, height: 360 } }), `${host.game}?inspect`);
  await addPack(player, "a.wwpack", join(folder, "a.wwpack"));
  await player.choose("Deep");
  await player.until(({ screen, tick }) => screen === "Playing" && tick > 10);
  await player.press("e");
  await player.sees("It makes 42.");
  await player.press("Enter", "Enter");
  await player.on("Playing");
  await player.walk();
});
