import { Failure } from "./failure.js";

/** Reads `host`, `host:port` and `[ipv6]:port`. */
export function parseAddress(text) {
  const parts = /^(\[[^\]]+\]|[^:/[\]]+)(?::(\d+))?$/.exec(text.trim().toLowerCase());
  const port = Number(parts?.[2] ?? 7411);
  if (!parts || port > 65535) {
    throw new Failure(`'${text}' is not an address. Write HOST:PORT, such as localhost:7411 or [::1]:7411.`);
  }
  return { host: parts[1].replace(/[[\]]/g, ""), port, text: `${parts[1]}:${port}` };
}
