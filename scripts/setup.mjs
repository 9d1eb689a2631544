// Installs and builds the workspace with only Node and npm. It prints a step's output only when the
// step fails, so that the output of `npm start` is the program's own.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const root = new URL("..", import.meta.url);
const { packageManager } = JSON.parse(readFileSync(new URL("package.json", root), "utf8"));

/** @param {string} command */
function pnpm(command) {
  const { status, stdout, stderr } = spawnSync(`npx -y --prefer-offline ${packageManager} ${command}`, {
    cwd: root,
    shell: true,
    encoding: "utf8",
    env: { ...process.env, TURBO_TELEMETRY_DISABLED: "1", TURBO_NO_UPDATE_NOTIFIER: "1" },
  });
  if (status === 0) return;
  console.error(`${stdout}${stderr}\npnpm ${command} failed`);
  process.exit(1);
}

if (!existsSync(new URL("node_modules", root))) console.error("Installing and building...");
pnpm("install --frozen-lockfile --prod=false");
pnpm("exec turbo run build --output-logs=errors-only");
