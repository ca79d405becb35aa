// The rules give the same result in the browser as on the desktop, and the best graphics fit in its memory.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile, readdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { Host, ROOT } from "./host.js";
import { Player, openBrowser } from "./player.js";

const EXAMPLES = join(ROOT, "examples");

test("each example of a built-in level or a save ends with the desktop's state_hash", async (t) => {
  const desktop = process.env.WHISKERWATT ?? assert.fail("WHISKERWATT must name the desktop's executable");
  const host = await Host.start(t);
  const player = await Player.visit(await openBrowser(t, { viewport: { width: 160, height: 90 } }), `${host.game}?inspect&level=mill`);
  const hashes = new Set();
  const unequal = [];
  for (const name of (await readdir(EXAMPLES, { recursive: true })).filter((name) => name.endsWith(".toml"))) {
    const script = await readFile(join(EXAMPLES, name), "utf8");
    const from = /^from = "(.+)"$/m.exec(script)?.[1];
    if (!from && !/^level = "\w+"$/m.test(script)) continue;
    const save = from && (await readFile(join(EXAMPLES, dirname(name), from), "utf8"));
    // A page has no files, so it is handed the save, and the script must name none.
    const text = script.replace(/^from = .+$/m, 'level = "valley"');
    const { state_hash } = JSON.parse(execFileSync(desktop, ["run", join(EXAMPLES, name)], { encoding: "utf8" }));
    const inBrowser = await player.page.evaluate(({ text, save }) => window.whiskerwatt.runScript(text, save), { text, save });
    if (inBrowser !== state_hash) unequal.push(name);
    hashes.add(state_hash);
  }
  assert.deepEqual(unequal, []);
  console.log(`${hashes.size} scripts are equal`);
  assert.ok(hashes.size >= 5);
});

test("on the highest preset, a tour from the title to a work and back stays within the memory", async (t) => {
  const host = await Host.start(t);
  const player = await Player.visit(await openBrowser(t, { viewport: { width: 640, height: 360 } }), `${host.game}?inspect&preset=high`);
  await player.picture("high-title");
  for (const [chapter, level] of [["The Old Mill", "mill"], ["The Valley", "valley"]]) {
    await player.choose("Chapters", chapter);
    await player.until((frame) => frame.level === level && frame.screen === "Playing");
    await player.picture(`high-${level}`);
    await player.press("Escape");
  }
});
