// What `crates/whiskerwatt/src/platform/browser/` exports. wasm-bindgen writes the module itself.

export default function init(from: { module_or_path: WebAssembly.Module }): Promise<{ memory: WebAssembly.Memory }>;
export function initSync(from: { module: WebAssembly.Module }): void;
export function play(options: string): void;
export function runScript(text: string, save?: string): string;

export class Speakers {
  static open(): Speakers;
  follow(frame: string): void;
  synthesise(): boolean;
  mix(frames: number): Float32Array<ArrayBuffer>;
}
