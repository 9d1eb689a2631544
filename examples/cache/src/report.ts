export type ShowProgress = (label: string, percent: number) => void;

export function digits(value: number, decimals = 0): string {
  return value.toLocaleString("en-US", { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}

/** The first column is set left, and the others right. */
export function aligned([labels, ...columns]: string[][]): string {
  const width = (cells: string[]): number => Math.max(...cells.map((cell) => cell.length));
  return labels
    .map((label, row) => [label.padEnd(width(labels)), ...columns.map((cells) => cells[row].padStart(width(cells)))])
    .map((cells) => cells.join("   "))
    .join("\n");
}

/** Shows progress on standard error. A terminal gets one line, which is redrawn and then erased. A log gets plain lines. */
export async function withProgress<T>(work: (show: ShowProgress) => T | Promise<T>): Promise<T> {
  const { stderr } = process;
  const redraw = (line: string): boolean => stderr.write(`\r${line.slice(0, (stderr.columns || 80) - 1)}\x1b[K`);
  try {
    return await work((label, percent) => {
      if (stderr.isTTY) redraw(`${label.padEnd(20)} [${"#".repeat(percent / 5).padEnd(20, ".")}] ${percent}%`);
      else if (percent % 25 === 0) stderr.write(`${label}: ${percent}%\n`);
    });
  } finally {
    if (stderr.isTTY) redraw("");
  }
}
