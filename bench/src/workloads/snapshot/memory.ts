/** How far this process's peak resident size is above `bytes`. */
export function extraMiB(bytes: number): number {
  return (process.resourceUsage().maxRSS * 1024 - bytes) / 2 ** 20;
}
