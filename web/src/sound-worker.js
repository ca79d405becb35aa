// Runs the game's mixer. The page sends what should be sounding, and the worklet asks for each block of the mix.

import { initSync, Speakers } from "./whiskerwatt.js";

/** @param {{ module: WebAssembly.Module, port: MessagePort }} start */
function run({ module, port }) {
  initSync({ module });
  const speakers = Speakers.open();
  port.onmessage = (/** @type {MessageEvent<number>} */ { data: frames }) => {
    const block = speakers.mix(frames);
    port.postMessage(block, [block.buffer]);
  };

  // Each slice of a new sound is a task of its own, so that the worklet is answered between them.
  const slices = new MessageChannel();
  let isSynthesising = false;
  const synthesise = () => {
    isSynthesising = speakers.synthesise();
    if (isSynthesising) slices.port2.postMessage(null);
  };
  slices.port1.onmessage = synthesise;
  onmessage = (/** @type {MessageEvent<string>} */ { data: frame }) => {
    speakers.follow(frame);
    if (!isSynthesising) synthesise();
  };
}

onmessage = ({ data }) => run(data);
