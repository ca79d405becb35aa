// Files that leave the page, and files that come into it.

/** @type {(file: File) => void} */
let take = () => {};

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function download(name, bytes) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {string} endings Those of the files to offer, such as ".glb,.gltf". */
export function chooseFile(endings) {
  // A pad's button does not count as the player's wish.
  if (navigator.userActivation?.isActive === false) throw new Error("a browser asks only after a click, a tap or a key");
  const input = /** @type {HTMLInputElement} */ (document.getElementById("file"));
  input.value = "";
  input.accept = endings;
  input.onchange = () => [...(input.files ?? [])].forEach(take);
  input.click();
}

/**
 * Hands the game each file that the player chooses, or drops on the page.
 * @param {number} mostBytes No more of a file than this is read.
 * @param {(name: string, bytes: Uint8Array) => void} receive
 */
export function receiveFiles(mostBytes, receive) {
  take = async (file) => {
    // A folder, or a file that has gone, is then refused as an empty one.
    const bytes = await file.slice(0, mostBytes).arrayBuffer().catch(() => new ArrayBuffer(0));
    receive(file.name, new Uint8Array(bytes));
  };
  window.addEventListener("dragover", (drag) => drag.preventDefault());
  window.addEventListener("drop", (drop) => {
    drop.preventDefault();
    [...(drop.dataTransfer?.files ?? [])].forEach(take);
  });
}
