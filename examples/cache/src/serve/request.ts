// What RFC 9110 and RFC 9112 ask of a request's target, conditions and framing. A value has no validator and no ranges.
import type { IncomingMessage, ServerResponse } from "node:http";
import { Refusal } from "./refusal.js";

const ABSOLUTE_FORM = /^https?:\/\/([^/?#]*)/i;
const HOST = /^(?:\[[\w:.]+\]|[\w.~%!$&'()*+,;=-]+)(?::\d*)?$/;

/** Refuses a request that is malformed, or whose end is in doubt. Nothing after one can be trusted. */
export function checkMessage({ httpVersion, headers, rawHeaders, url = "" }: IncomingMessage): void {
  if (httpVersion !== "1.1" && httpVersion !== "1.0")
    throw new Refusal(505, "This server speaks HTTP/1.1 and HTTP/1.0.");
  let hosts = 0;
  for (let i = 0; i < rawHeaders.length; i += 2)
    if (rawHeaders[i].length === 4 && rawHeaders[i].toLowerCase() === "host") hosts++;
  if (hosts > 1 || (hosts === 0 && httpVersion === "1.1") || (headers.host && !HOST.test(headers.host))) {
    throw new Refusal(400, "A request needs one valid Host.");
  }
  if (!url.startsWith("/") && !HOST.test(ABSOLUTE_FORM.exec(url)?.[1] ?? "")) {
    throw new Refusal(400, "The target must be a path, or an http URL with a host and no user.");
  }
  const transfer = headers["transfer-encoding"]?.toLowerCase();
  if (transfer === undefined) return;
  if (httpVersion === "1.0") throw new Refusal(400, "HTTP/1.0 has no Transfer-Encoding. Send a Content-Length.");
  if (transfer !== "chunked")
    throw new Refusal(transfer.endsWith("chunked") ? 501 : 400, "The only Transfer-Encoding here is chunked.");
}

/** The path as it was sent. A URL parser would remove a key's dots. */
export function pathOf({ url = "" }: IncomingMessage): string {
  const target = url.startsWith("/") ? url : url.replace(ABSOLUTE_FORM, "");
  if (/[^!-"$-~]/.test(target))
    throw new Refusal(400, "The target has a # or a character outside ASCII. Percent-encode it.");
  const query = target.indexOf("?");
  return query < 0 ? target : target.slice(0, query);
}

export function isRead({ method }: IncomingMessage): boolean {
  return method === "GET" || method === "HEAD";
}

export function isConditional({ headers }: IncomingMessage): boolean {
  return headers["if-match"] !== undefined || headers["if-none-match"] !== undefined;
}

/**
 * Returns whether to go on. It answers 304 itself, and throws a 412. No entity tag is ever current, so only `*` can
 * match. The conditions on dates are ignored, as they must be for a resource that has none.
 */
export function meetsConditions(response: ServerResponse, exists: boolean): boolean {
  const { "if-match": match, "if-none-match": noneMatch } = response.req.headers;
  if (match !== undefined && !(match === "*" && exists)) {
    throw new Refusal(
      412,
      exists
        ? "If-Match fails, since nothing here has an entity tag. Use *."
        : "If-Match fails, since nothing is there.",
    );
  }
  if (noneMatch !== undefined && noneMatch !== "*" && noneMatch.replace(/"[^"]*"/g, "").includes("*")) {
    throw new Refusal(400, "If-None-Match takes either * or a list of entity tags.");
  }
  if (noneMatch !== "*" || !exists) return true;
  if (!isRead(response.req)) throw new Refusal(412, "If-None-Match fails, since the key exists.");
  response.writeHead(304).end();
  return false;
}

/** An HTTP/1.0 client knows no interim response. */
export function expectsContinue({ headers, httpVersion }: IncomingMessage): boolean {
  return headers.expect !== undefined && httpVersion === "1.1";
}

/** Refuses a body whose bytes are not the whole value as it is. */
export function checkBody(response: ServerResponse): void {
  const { headers, httpVersion } = response.req;
  const { "content-encoding": coding = "identity" } = headers;
  if (httpVersion === "1.0" && headers["content-length"] === undefined)
    throw new Refusal(411, "An HTTP/1.0 body needs a Content-Length.");
  if (headers["content-range"] !== undefined) throw new Refusal(400, "A value is sent whole, with no Content-Range.");
  if (!/^(identity)?$/i.test(coding)) {
    response.setHeader("Accept-Encoding", "identity");
    throw new Refusal(415, "A value is stored as it is sent, so it can have no Content-Encoding.");
  }
}
