/** Adds what browsers have and bare shells lack, and `print`, which Node lacks. */
export function addMissingGlobals() {
  globalThis.print ??= console.log;
  // A warning on standard output would spoil the results there.
  globalThis.console = { ...globalThis.console, warn() {} };
  globalThis.TextEncoder ??= class {
    encode(text) {
      return Uint8Array.from(unescape(encodeURIComponent(text)), (character) => character.charCodeAt(0));
    }
  };
  globalThis.TextDecoder ??= class {
    decode(buffer) {
      const bytes = new Uint8Array(buffer);
      return decodeURIComponent(escape(Array.from(bytes, (byte) => String.fromCharCode(byte)).join('')));
    }
  };
}
