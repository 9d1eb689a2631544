/** Makes text safe between tags and in a double-quoted attribute. */
export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);
}

export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

export function count(value: number): string {
  return Number(value).toLocaleString("en-US");
}

export function size(bytes: number): string {
  // What would round to 1024 of one unit is 1 of the next.
  const unit = Math.min(3, Math.floor(Math.log2(Math.max(1, bytes * 1.00005)) / 10));
  return `${Number((bytes / 1024 ** unit).toFixed(1))} ${["B", "KiB", "MiB", "GiB"][unit]}`;
}

/** Only none is 0%, and only all is 100%. */
export function percent(share: number): number {
  return share > 0 && share < 1 ? Math.min(99, Math.max(1, Math.round(share * 100))) : share * 100;
}

export function hex(address: number): string {
  return `0x${address.toString(16).padStart(8, "0")}`;
}
