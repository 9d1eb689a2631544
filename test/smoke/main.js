// Prints one line of JSON: what the packages did in all the ways that this runtime, or this page, allows.
import { checkPackages, LONG_TEXT } from "./checks.js";
import { checkThreads } from "./threads.js";

function generatesCode() {
  try {
    return new Function("return true")();
  } catch {
    return false;
  }
}

const report = { generatesCode: generatesCode(), private: checkPackages() };
if (typeof SharedArrayBuffer === "function") {
  report.shared = checkPackages({ shared: true });
  if (typeof Worker === "function") report.threads = await checkThreads(LONG_TEXT);
}
console.log(JSON.stringify(report));
