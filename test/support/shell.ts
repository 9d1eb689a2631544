import { execFile } from "node:child_process";

/** `npm run` and Vitest describe this workspace in the environment, which a user's shell would not. */
const OURS = /^(npm_(package|lifecycle|config_(local_prefix|user_agent))|INIT_CWD$|NODE_(ENV|PATH)$)/;
const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OURS.test(name)));

/** What a bash script prints. It stops at the first command that fails, and rejects with all the output. */
export function shell(cwd: string, script: string, variables: Record<string, string> = {}): Promise<string> {
  const env = { ...inherited, NO_COLOR: "1", ...variables };
  return new Promise((resolve, reject) => {
    execFile("bash", ["-euo", "pipefail", "-c", script], { cwd, env }, (error, stdout) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout),
    );
  });
}
