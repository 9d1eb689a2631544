import type { ServerResponse } from "node:http";
import { OffheapError } from "@offheap/pool";

/** A request that is answered with this status, and with the message as its body. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

function refusalOf(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof OffheapError && error.code === "ERR_OUT_OF_MEMORY") {
    return new Refusal(503, "Uploads and replies under way fill their memory. Try again later.");
  }
  console.error(error);
  return new Refusal(500, "The server failed. Its log has the cause.");
}

/** Answers at once, even while the request's body is still coming. */
export function refuse(response: ServerResponse, error: unknown): void {
  const { status, message } = refusalOf(error);
  const text = `${message}\n`;
  response.writeHead(status, {
    "Content-Type": "text/plain; charset=utf-8",
    "Content-Length": Buffer.byteLength(text),
    "X-Content-Type-Options": "nosniff",
  });
  response.write(text);
  // Ending may close the socket, and a client that was still sending would see a reset in place of the answer.
  if (response.req.readableEnded) response.end();
  else response.req.on("end", () => response.end()).resume();
}
