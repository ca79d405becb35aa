// Starts the sound. A worker mixes it and feeds a worklet directly, so that neither ever waits for the page.

/** That of the game's sounds. The browser converts it for the device. */
const SAMPLE_RATE = 44_100;

/** @type {{ context: AudioContext, worker: Worker, output: AudioWorkletNode } | undefined} */
export let sound;

/** @param {WebAssembly.Module} module */
export async function startSound(module) {
  try {
    const context = new AudioContext({ sampleRate: SAMPLE_RATE });
    // A browser allows sound only after a click, a tap or a key.
    const follow = () => void (document.hidden ? context.suspend() : context.resume());
    for (const event of ["pointerdown", "pointerup", "keydown", "gamepadconnected", "visibilitychange"]) {
      addEventListener(event, follow, { capture: true });
    }
    await context.audioWorklet.addModule(new URL("sound-worklet.js", import.meta.url));
    const output = new AudioWorkletNode(context, "speakers", { numberOfInputs: 0, outputChannelCount: [2] });
    output.connect(context.destination);
    const worker = new Worker(new URL("sound-worker.js", import.meta.url), { type: "module" });
    const { port1, port2 } = new MessageChannel();
    output.port.postMessage(port1, [port1]);
    worker.postMessage({ module, port: port2 }, [port2]);
    sound = { context, worker, output };
  } catch (cause) {
    console.warn(`The game has no sound, which needs HTTPS: ${cause}`);
  }
}

/** @param {string} frame */
export function sendSoundFrame(frame) {
  if (sound?.context.state === "running") sound.worker.postMessage(frame);
}
