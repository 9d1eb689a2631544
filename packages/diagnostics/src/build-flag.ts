/** Whether this is the debug build. A bundler drops `if (DIAGNOSTICS) {…}` from a release. */
export const DIAGNOSTICS: boolean = DEBUG;
