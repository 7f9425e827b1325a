// The real solvers, as a WebAssembly module. They run in a worker, so that the page never stalls.

import { unpack } from "./common.js";
/** @import { Key, Replay } from "./common.js" */

/** @typedef {{ name: string, about: string }} Named */
/**
 * What the module has for one puzzle.
 * @typedef {{ name: string, title: string, about: string, legend: { keys: Key[] }, families: Named[],
 *   solvers: Named[], usual: string[], most_cells: number }} Offer
 */
/** @typedef {{ family: string, size: { width: number, height: number }, seed: string }} Seeded */
/** @typedef {{ puzzle: string, board: { rows: string[] } | { seeded: Seeded }, solvers: string[] }} Race */
/** @typedef {{ puzzles?: Offer[], replay?: Replay, error?: string }} Reply */

/** The worker's whole script. It is given as text, so it can use nothing else of the page's. */
function serve() {
  /** @type {Promise<WebAssembly.Module>} */
  let compiled;
  addEventListener("message", async ({ data }) => {
    if (data instanceof ArrayBuffer) return void (compiled = WebAssembly.compile(data));
    try {
      // Each request gets fresh memory, so one that fails leaves nothing behind.
      const { exports } = await WebAssembly.instantiate(await compiled);
      const { memory, reserve, respond, place } =
        /** @type {{ memory: WebAssembly.Memory } & Record<"reserve" | "respond" | "place", (bytes?: number) => number>} */ (exports);
      const bytesAt = (/** @type {number} */ start, /** @type {number} */ length) => new Uint8Array(memory.buffer, start >>> 0, length);
      const request = new TextEncoder().encode(data);
      bytesAt(reserve(request.length), request.length).set(request);
      const length = respond();
      postMessage(new TextDecoder().decode(bytesAt(place(), length)));
    } catch (error) {
      postMessage(JSON.stringify({ error: `the solvers could not run (${error})` }));
    }
  });
}

export class Solvers {
  /** @param {string} packed The module, compressed by gzip, in base64. */
  constructor(packed) {
    this.worker = new Worker(URL.createObjectURL(new Blob([`(${serve})()`], { type: "text/javascript" })));
    this.loaded = unpack(packed, "gzip").arrayBuffer();
    this.loaded.then((bytes) => this.worker.postMessage(bytes));
  }

  /**
   * Only one request may be under way at a time.
   * @param {"list" | { race: Race }} request
   * @returns {Promise<Reply>}
   */
  async ask(request) {
    await this.loaded;
    this.worker.postMessage(JSON.stringify(request));
    return new Promise((resolve) => {
      this.worker.onmessage = ({ data }) => resolve(JSON.parse(data));
      this.worker.onerror = () => resolve({ error: "the solvers could not start" });
    });
  }
}
