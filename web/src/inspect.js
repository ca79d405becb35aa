// With `?inspect` in the address, `window.whiskerwatt` lets a test watch the game. It cannot change it.

import { sound } from "./sound.js";

/**
 * @typedef {object} Frame
 * @property {string} screen
 * @property {boolean} isLoading
 * @property {string} level
 * @property {number} tick
 * @property {string} name The cat's.
 * @property {[number, number, number]} at The cat's place.
 * @property {number} facing The camera's, in degrees.
 * @property {number | null} loudness What the microphone hears.
 * @property {{ words: string, at: [number, number] }[]} labels Each text and touch button, with its middle in the page.
 *
 * @typedef {object} Inspector
 * @property {() => Promise<Frame>} nextFrame
 * @property {() => number} memoryBytes
 * @property {(script: string, save?: string) => string} runScript Gives its `state_hash`.
 * @property {() => typeof sound} sound
 */

/** @type {((frame: Frame) => void)[]} */
const waiting = [];

/**
 * @param {WebAssembly.Memory} memory
 * @param {(script: string, save?: string) => string} runScript
 */
export function inspect(memory, runScript) {
  window.whiskerwatt = {
    nextFrame: () => new Promise((resolve) => waiting.push(resolve)),
    memoryBytes: () => memory.buffer.byteLength,
    runScript,
    sound: () => sound,
  };
}

/** @param {string} report */
export function reportFrame(report) {
  waiting.splice(0).forEach((resolve) => resolve(JSON.parse(report)));
}
