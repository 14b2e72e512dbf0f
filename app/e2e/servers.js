// Servers that the tests and benchmarks start on loopback.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const DIST = join(ROOT, "dist");
export const CLI = join(ROOT, "target/release/robotsmith");

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' http://127.0.0.1:*";

/** @typedef {[status: number, headers: Record<string, string>, body: string | Buffer]} Answer */

/** @param {(path: string, request: import("node:http").IncomingMessage) => Answer | Promise<Answer>} answer */
export async function serve(answer) {
  const server = createServer(async (request, response) => {
    const [status, headers, body] = await answer(decodeURIComponent(String(request.url).split("?")[0]), request);
    response.writeHead(status, headers).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { origin: `http://127.0.0.1:${port}`, close };
}

/**
 * A plain file server for a folder under a sub-path.
 * @type {(folder: string, prefix: string, headers: Record<string, string>) => (path: string) => Promise<Answer>}
 */
export const files = (folder, prefix, headers) => async (path) => {
  const name = path.slice(prefix.length).replace(/(^|\/)$/, "$1index.html");
  const body = path.startsWith(prefix) && (await readFile(join(folder, name)).catch(() => null));
  return body ? [200, { "content-type": TYPES[extname(name)] ?? "text/plain", ...headers }, body] : [404, {}, ""];
};

/** The release build as a static host would serve it. */
export async function serveSite(folder = DIST) {
  const server = await serve(
    files(folder, "/tools/robots/", { "content-security-policy": POLICY, "access-control-allow-origin": "*" }),
  );
  return { ...server, url: `${server.origin}/tools/robots/` };
}

/** @param {string[]} flags */
export async function serveWithFetcher(...flags) {
  const child = spawn(CLI, ["serve", DIST, "--port", "0", ...flags]);
  const [line] = await once(child.stdout, "data");
  return { url: String(line).match(/http\S+/)?.[0], close: () => child.kill() };
}
