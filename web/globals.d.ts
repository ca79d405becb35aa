interface Window {
  whiskerwatt: import("./src/inspect.js").Inspector;
}

// TypeScript has no library for the inside of an audio worklet.
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: typeof AudioWorkletProcessor): void;
