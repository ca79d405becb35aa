// Plays the built page in Chromium, with a player's inputs. It sees the game through `?inspect`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { chromium } from "playwright-core";

import { ROOT } from "./host.js";

/** @import { BrowserContext, BrowserContextOptions, Frame as PageFrame, Page } from "playwright-core" */
/** @import { Frame } from "../src/inspect.js" */

/** Milliseconds. Without a graphics card, a level takes most of a minute to come up. */
const PATIENCE = Number(process.env.PATIENCE ?? 180_000);
const MOST_MEMORY = 400e6;

/**
 * A browser of its own for one test. The test fails at any error in a console, or any request to another host.
 * @param {import("node:test").TestContext} test
 * @param {BrowserContextOptions} [options]
 */
export async function openBrowser(test, options) {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--use-fake-device-for-media-stream"],
  });
  const context = await browser.newContext({ viewport: { width: 854, height: 480 }, ...options });
  context.setDefaultTimeout(PATIENCE);
  /** @type {string[]} */
  const faults = [];
  context.on("console", (line) => void (line.type() === "error" && faults.push(line.text())));
  context.on("weberror", (error) => void faults.push(String(error.error())));
  context.on("request", (request) => {
    if (!/^(blob:|data:|http:\/\/(127\.0\.0\.1|localhost):)/.test(request.url())) faults.push(`It asked for ${request.url()}`);
  });
  test.after(async () => {
    await browser.close();
    assert.deepEqual(faults, []);
  });
  return context;
}

export class Player {
  /**
   * @param {Page} page
   * @param {Page | PageFrame} [game] The page, or its iframe.
   */
  constructor(page, game = page) {
    this.page = page;
    this.game = game;
    this.usesFinger = false;
  }

  /**
   * @param {BrowserContext} browser
   * @param {string} address
   */
  static async visit(browser, address) {
    const player = new Player(await browser.newPage());
    await player.page.goto(address);
    return player.started();
  }

  async started() {
    await this.game.locator("#loading").waitFor({ state: "hidden" });
    return this;
  }

  async reload() {
    await this.page.reload();
    return this.started();
  }

  frame() {
    return this.game.evaluate(() => window.whiskerwatt.nextFrame());
  }

  /** @param {(frame: Frame) => unknown} holds */
  async until(holds) {
    const deadline = Date.now() + PATIENCE;
    for (;;) {
      const frame = await this.frame();
      if (!frame.isLoading && holds(frame)) return frame;
      assert.ok(Date.now() < deadline, `${holds} never held on ${frame.screen}: ${frame.labels.map((it) => it.words)}`);
    }
  }

  /** @param {string} screen */
  on(screen) {
    return this.until((frame) => frame.screen === screen);
  }

  /**
   * Waits for some words, and says where they are once the page has settled.
   * @param {string | RegExp} words
   */
  async sees(words) {
    /** @param {Frame} frame */
    const place = (frame) => frame.labels.find((it) => (words instanceof RegExp ? words.test(it.words) : it.words === words))?.at;
    /** @type {number[] | undefined} */
    let at;
    await this.until((frame) => String(at) === String((at = place(frame))) && at);
    return /** @type {[number, number]} */ (at);
  }

  /** @param {(string | RegExp)[]} entries */
  async choose(...entries) {
    for (const words of entries) {
      const at = await this.sees(words);
      if (this.usesFinger) await this.page.touchscreen.tap(...at);
      else await this.page.mouse.click(...at);
      await this.frame();
    }
  }

  /** @param {string[]} keys */
  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frame();
      await this.frame();
    }
  }

  /** @param {string} name */
  async beginAs(name) {
    await this.choose("New game");
    await this.sees("Skip");
    await this.press("Space");
    await this.sees("That's me");
    await this.page.keyboard.type(name);
    await this.sees(name);
    await this.press("Enter");
    await this.sees("Make your cat");
    await this.press("Enter");
    return this.until((frame) => frame.screen === "Playing" && frame.name === name);
  }

  /** @param {number} metres */
  async hasGone(metres) {
    const { at: from } = await this.frame();
    return this.until(({ at }) => apart(at, from) > metres);
  }

  /** Walks a few steps, and waits for the cat to stand. */
  async walk() {
    await this.page.keyboard.down("w");
    await this.hasGone(2);
    await this.page.keyboard.up("w");
    const { tick } = await this.frame();
    return this.until((frame) => frame.tick > tick + 45);
  }

  /** @param {string} words Those of the entry that downloads. */
  async download(words) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.choose(words)]);
    return { name: download.suggestedFilename(), path: await download.path() };
  }

  /** @param {string} path */
  async importCat(path) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.choose("Import a cat")]);
    await chooser.setFiles(path);
  }

  /** Takes a picture into `dist/pictures/`, and checks the memory. @param {string} name */
  async picture(name) {
    // The cover of a level that has just loaded takes a few frames to lift.
    if (await this.game.locator("#loading[hidden] ~ #trouble[hidden]").count()) for (let count = 0; count < 5; count++) await this.frame();
    // Playwright's own screenshot changes the page's scale for a moment, and the next touch can then land elsewhere.
    const { data } = await (await this.page.context().newCDPSession(this.page)).send("Page.captureScreenshot");
    await mkdir(join(ROOT, "dist/pictures"), { recursive: true });
    await writeFile(join(ROOT, `dist/pictures/${name}.png`), data, "base64");
    const bytes = await this.game.evaluate(() => window.whiskerwatt?.memoryBytes() ?? 0);
    console.log(`${name}: ${Math.round(bytes / 1e6)} MB of memory`);
    assert.ok(bytes < MOST_MEMORY);
  }
}

/**
 * In metres.
 * @param {number[]} one
 * @param {number[]} other
 */
export function apart(one, other) {
  return Math.hypot(...one.map((value, axis) => value - other[axis]));
}
