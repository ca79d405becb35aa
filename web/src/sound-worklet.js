// Plays the blocks that the worker mixes, and asks for another as each one ends.

/** Frames in a block, which is 12 ms. */
const BLOCK = 512;
/** How many blocks are mixed ahead at first, and at most. Each gap in the sound adds one. */
const [FEWEST_AHEAD, MOST_AHEAD] = [5, 16];

class Speakers extends AudioWorkletProcessor {
  /** @type {Float32Array[]} */
  #blocks = [];
  /** The next sample of the first block, which has left and right in turn. */
  #next = 0;
  /** @type {MessagePort | undefined} */
  #worker;
  #ahead = FEWEST_AHEAD;
  #isStarved = true;

  constructor() {
    super();
    this.port.onmessage = (/** @type {MessageEvent<MessagePort>} */ { data: worker }) => {
      this.#worker = worker;
      worker.onmessage = ({ data }) => this.#blocks.push(data);
      for (let count = 0; count < this.#ahead; count++) worker.postMessage(BLOCK);
    };
  }

  /**
   * @param {Float32Array[][]} _
   * @param {Float32Array[][]} outputs
   */
  process(_, [[left, right]]) {
    // After a gap it waits for every block, or it would stutter.
    this.#isStarved &&= this.#blocks.length < this.#ahead;
    for (let frame = 0; frame < left.length && !this.#isStarved; frame++) {
      const block = this.#blocks.at(0);
      if (!block) {
        this.#starve();
        break;
      }
      left[frame] = block[this.#next++];
      right[frame] = block[this.#next++];
      if (this.#next === block.length) {
        this.#blocks.shift();
        this.#next = 0;
        this.#worker?.postMessage(BLOCK);
      }
    }
    return true;
  }

  #starve() {
    this.#isStarved = true;
    this.port.postMessage("gap");
    if (this.#ahead === MOST_AHEAD) return;
    this.#ahead++;
    this.#worker?.postMessage(BLOCK);
  }
}

registerProcessor("speakers", Speakers);
