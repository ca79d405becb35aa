// A static host with no special headers, which keeps the game under a sub-path.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));
export const SITE = join(ROOT, "dist/web");
const PATH = "/games/cat/";

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };

export class Host {
  /** The folder that it serves. */
  folder = SITE;
  isDown = false;
  /** If set, only the first half of the game is sent until it resolves. @type {Promise<void> | undefined} */
  stall;
  /** @type {string[]} */
  requests = [];
  #server = createServer((request, response) => void this.#answer(request, response));

  /** @param {import("node:test").TestContext} test */
  static async start(test) {
    const host = new Host();
    await new Promise((resolve) => host.#server.listen(0, "127.0.0.1", () => resolve(undefined)));
    test.after(() => host.#server.close().closeAllConnections());
    return host;
  }

  get #port() {
    return /** @type {import("node:net").AddressInfo} */ (this.#server.address()).port;
  }

  get game() {
    return `http://127.0.0.1:${this.#port}${PATH}`;
  }

  /** A page of another site, with the game in an iframe. */
  get portal() {
    return `http://localhost:${this.#port}/portal`;
  }

  /**
   * @param {import("node:http").IncomingMessage} request
   * @param {import("node:http").ServerResponse} response
   */
  async #answer(request, response) {
    if (this.isDown) return response.destroy();
    const path = new URL(request.url ?? "", this.game).pathname;
    this.requests.push(path);
    if (path === "/portal") {
      const frame = `<iframe src="${this.game}?inspect" style="position: fixed; inset: 0; width: 100%; height: 100%; border: 0">`;
      return response.setHeader("Content-Type", "text/html").end(`<link rel="icon" href="data:,">${frame}`);
    }
    const file = path.slice(PATH.length) || "index.html";
    const bytes = path.startsWith(PATH) && (await readFile(join(this.folder, file)).catch(() => false));
    if (typeof bytes === "boolean") return response.writeHead(404).end();
    const half = bytes.length >> 1;
    response.setHeader("Content-Type", TYPES[extname(file)] ?? "application/octet-stream").write(bytes.subarray(0, half));
    if (file.endsWith(".wasm")) await this.stall;
    response.end(bytes.subarray(half));
  }
}
