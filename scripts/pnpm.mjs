import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

export const root = new URL("..", import.meta.url);
const { packageManager } = JSON.parse(readFileSync(new URL("package.json", root), "utf8"));

/**
 * Runs the workspace's own version of pnpm at its root. It prints only when the command fails, and then exits.
 * @param {string} command
 */
export function pnpm(command) {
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
