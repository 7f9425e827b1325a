// The types and helpers that the explorer's scripts share. The page joins all of them into one.

/** @typedef {[number, number, number]} Colour */
/** @typedef {{ x: number, y: number }} Pos */
/** @typedef {{ symbol: string, name: string, role: string, colour: Colour }} Key */
/**
 * The columns of a recording. Those of `queue`, `current` and `cells` hold differences.
 * @typedef {Record<"scanned" | "expanded" | "pushed" | "queue" | "current" | "touched" | "cells" | "work", number[]>} Recording
 */
/**
 * @typedef {{ solver: string, idea: string, answer?: string, failure: string | null,
 *   counts_expansions: boolean, counts_queue: boolean, route: Pos[], recording: Recording }} Search
 */
/** @typedef {{ title: string, legend: { keys: Key[] }, board: string[], steps_per_tick: number, searches: Search[] }} Replay */

/**
 * @template {HTMLElement} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page lacks ${selector}`);
  return element;
}

/**
 * A new element. Text that goes into it stays text.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {number} number */
export const grouped = (number) => number.toLocaleString("en-US");
/** @param {Colour} colour */
export const css = (colour) => `rgb(${colour.join(" ")})`;

/** @param {string} text What has gone wrong, or nothing if all is well again. */
export function tell(text) {
  Object.assign(find("#trouble", HTMLElement), { hidden: !text, textContent: text });
}

/**
 * The bytes of compressed data in base64.
 * @param {string} base64
 * @param {CompressionFormat} format
 * @param {number} most The bytes past which it is refused.
 */
export function unpack(base64, format, most = Infinity) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  const limit = new TransformStream({
    transform(chunk, next) {
      most -= chunk.length;
      if (most < 0) next.error(new Error("it is too large"));
      else next.enqueue(chunk);
    },
  });
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream(format)).pipeThrough(limit));
}

/** @param {string} text What `unpack` gives back, in the format "deflate". */
export async function pack(text) {
  const packed = new Response(new Blob([text]).stream().pipeThrough(new CompressionStream("deflate")));
  return btoa(Array.from(new Uint8Array(await packed.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));
}
