import type { ServerResponse } from "node:http";
import type { Socket } from "node:net";
import type { Rc } from "@offheap/refcount";
import { Body } from "./body.js";
import { refuse } from "./refusal.js";
import { checkBody, checkMessage, expectsContinue } from "./request.js";
import type { Store } from "./store.js";

/** Answers `response.req`, or throws. */
export type Handler = (connection: Connection, response: ServerResponse) => void;

/** With this many bytes or blocks unsent to one client, its next request waits. */
const MAX_UNSENT_BYTES = 2 ** 17;
const MAX_UNSENT = 8;
/** Node reads on whenever a reply drains, so past this many waiting requests the socket is paused again. */
const MAX_WAITING = 64;

/**
 * All that one client holds in the Memory. It is kept by socket, because a pipelined response that is still queued
 * is not told when its client drops.
 */
export class Connection {
  private readonly socket: Socket;
  private readonly store: Store;
  private readonly handle: Handler;
  /** Requests take effect in their order, so those behind a body wait here until it has been used. */
  private readonly waiting: ServerResponse[] = [];
  /** Each owns a reference to the block that its bytes are in. */
  private readonly unsent = new Map<ServerResponse, Rc>();
  private body: Body | undefined = undefined;
  private unsentBytes = 0;
  private paused = false;
  private closing = false;
  /** Set once a response will close the connection. A request behind that one would take effect, and get no answer. */
  private ended = false;

  constructor(socket: Socket, store: Store, handle: Handler) {
    this.socket = socket;
    this.store = store;
    this.handle = handle;
    socket.on("close", () => this.releaseAll());
    socket.on("resume", () => {
      if (this.waiting.length <= MAX_WAITING) return;
      this.paused = true;
      socket.pause();
    });
  }

  accept(response: ServerResponse): void {
    this.waiting.push(response);
    this.advance();
  }

  /** Calls `use` with the request's whole body, which is good during that call. */
  receive(response: ServerResponse, maxBytes: number, use: (bytes: Uint8Array) => void): void {
    const request = response.req;
    checkBody(response);
    const body = new Body(this.store, maxBytes, Number(request.headers["content-length"] ?? 0));
    this.body = body;
    if (expectsContinue(request)) {
      response.writeContinue();
      this.ended = false;
    }

    request.on("data", (chunk: Uint8Array) => {
      if (this.body !== body) return;
      try {
        body.append(chunk);
      } catch (error) {
        refuse(response, error);
        this.endBody();
      }
    });
    request.on("end", () => {
      if (this.body !== body) return;
      try {
        use(body.bytes());
      } catch (error) {
        refuse(response, error);
      }
      this.endBody();
    });
  }

  /** Sends the block's bytes with no further copy, and retains it for as long as the socket needs them. */
  send(response: ServerResponse, type: string, block: Rc<"bytes">): void {
    const { counter, memory } = this.store;
    const bytes = memory.bytes(block, counter.sizeOf(block));
    response.writeHead(200, { "Content-Type": type, "Content-Length": bytes.length }).end(bytes);
    // Most often the kernel has taken it all by now.
    if (response.writableFinished) return;

    this.unsent.set(response, counter.retain(block));
    this.unsentBytes += bytes.length;
    response.on("finish", () => {
      if (!this.unsent.delete(response)) return;
      counter.release(block);
      this.unsentBytes -= bytes.length;
      this.advance();
    });
  }

  /** Ends the connection once what is under way is done. */
  close(): void {
    this.closing = true;
    this.advance();
  }

  private advance(): void {
    // A destroyed socket's "close" releases what is held, and nothing would release more.
    if (this.socket.destroyed) return;
    while (this.waiting.length > 0 && this.body === undefined && this.hasRoom()) {
      const response = this.waiting.shift() as ServerResponse;
      if (this.ended) continue;
      try {
        this.admit(response);
        this.handle(this, response);
      } catch (error) {
        refuse(response, error);
      }
    }
    if (this.paused && this.waiting.length <= MAX_WAITING) {
      this.paused = false;
      this.socket.resume();
    }
    // A response without a block may still be queued behind the one that has just been sent.
    if (this.closing && this.body === undefined && this.unsent.size === 0) {
      setImmediate(() => this.socket.destroySoon());
    }
  }

  private admit(response: ServerResponse): void {
    const request = response.req;
    const end = (): void => {
      this.ended = true;
      response.setHeader("Connection", "close");
    };
    try {
      checkMessage(request);
    } catch (error) {
      end();
      throw error;
    }
    if (request.httpVersion === "1.0") end();
    // Node closes the connection unless the body is asked for.
    else this.ended = expectsContinue(request);
  }

  private hasRoom(): boolean {
    return this.unsentBytes < MAX_UNSENT_BYTES && this.unsent.size < MAX_UNSENT;
  }

  private endBody(): void {
    this.body?.release();
    this.body = undefined;
    this.advance();
  }

  private releaseAll(): void {
    for (const block of this.unsent.values()) this.store.counter.release(block);
    this.unsent.clear();
    this.endBody();
  }
}
