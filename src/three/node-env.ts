declare const process: { env: { NODE_ENV?: string } };

/** `typeof process` would not do: a bundler writes the value in place of the whole expression, and defines no `process`. */
function canReadNodeEnv(): boolean {
  try {
    return process.env.NODE_ENV !== null;
  } catch {
    return false;
  }
}

/**
 * False on a page with no bundler, which counts as production. Each development check still spells out
 * `process.env.NODE_ENV` after this, since that is what lets every bundler drop it.
 */
export const HAS_NODE_ENV: boolean = /* @__PURE__ */ canReadNodeEnv();
