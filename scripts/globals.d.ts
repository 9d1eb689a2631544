/** Replaced at build time: true in a package's debug files, false in its release files. */
declare const DEBUG: boolean;
