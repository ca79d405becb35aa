// The clipboard, where a browser withholds it: over plain HTTP, in another site's iframe, or by the player's choice.

/** Bevy calls `navigator.clipboard` without looking. Where that fails, the player copies or pastes in a dialog. */
export function offerClipboard() {
  const system = navigator.clipboard;
  const value = {
    async readText() {
      try {
        return await system.readText();
      } catch {
        return prompt("Paste here:") ?? "";
      }
    },
    /** @param {string} text */
    async writeText(text) {
      try {
        await system.writeText(text);
      } catch {
        prompt("Copy this:", text);
      }
    },
  };
  Object.defineProperty(navigator, "clipboard", { value });
}
