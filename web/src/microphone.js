// The microphone. Its sound goes to no speaker and is never kept: the game takes only how loud it is.

/** Milliseconds between readings. Each covers about twice as long, so none of the sound is missed. */
const EVERY = 25;

export class Microphone {
  #context = new AudioContext();
  #analyser = new AnalyserNode(this.#context, { fftSize: 2048 });
  /** @type {unknown} */
  #fault;
  #stream = this.#open().catch((fault) => void (this.#fault = fault));

  async #open() {
    // A browser's own treatment would level a scream out.
    const audio = { autoGainControl: false, echoCancellation: false, noiseSuppression: false };
    const stream = await navigator.mediaDevices.getUserMedia({ audio });
    stream.getTracks().forEach((track) => (track.onended = () => (this.#fault = new Error("it has gone"))));
    if (this.#context.state !== "closed") this.#context.createMediaStreamSource(stream).connect(this.#analyser);
    return stream;
  }

  /** The latest samples, a moment from now. They are zeros while the browser asks for permission. */
  async listen() {
    await new Promise((resolve) => setTimeout(resolve, EVERY));
    if (this.#fault) throw this.#fault;
    const samples = new Float32Array(this.#analyser.fftSize);
    this.#analyser.getFloatTimeDomainData(samples);
    return samples;
  }

  close() {
    void this.#stream.then((stream) => stream?.getTracks().forEach((track) => track.stop()));
    void this.#context.close();
  }
}
