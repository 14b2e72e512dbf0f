// The relay in Cloudflare's own runtime. Every request that it makes goes to a stand-in for the network.

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Miniflare, Response } from "miniflare";
import { App, expect, test } from "./fixtures.js";
import { DIST, ROOT, serveSite } from "./servers.js";

const RULES = "User-agent: *\nDisallow: /cart/\n";
const moved = (location) => new Response(null, { status: 301, headers: { location } });
const HOSTS = {
  "shop.example": () => moved("https://www.shop.example/robots.txt"),
  "www.shop.example": () => new Response(RULES, { headers: { "content-type": "text/html", "set-cookie": "a=1" } }),
  "down.example": () => new Response("", { status: 503 }),
  "loop.example": () => moved("/robots.txt"),
  "inward.example": () => moved("http://intranet/robots.txt"),
  "huge.example": () => new Response("#".repeat(11 << 20)),
};

async function startRelay(origin) {
  const requests = [];
  const contents = readFileSync(join(ROOT, "app/relay/worker.js"), "utf8");
  const config = {
    name: "relay",
    compatibilityDate: "2026-04-01",
    manifest: { mainModule: "worker.js", modules: { "worker.js": { type: "esm", contents } } },
    env: { ALLOWED_ORIGIN: { type: "text", value: origin } },
  };
  const handler = (request) => {
    requests.push({ url: request.url, cookie: request.headers.get("cookie") });
    return HOSTS[new URL(request.url).hostname]();
  };
  const relay = new Miniflare({
    cf: false,
    telemetry: { enabled: false },
    workers: [{ config, dev: { outboundService: { type: "fetcher", handler } } }],
  });
  return { relay, requests, url: String(await relay.ready) };
}

test("it fetches only a public robots.txt, and only for its own site", async () => {
  const origin = "https://tools.example";
  const { relay, requests, url } = await startRelay(origin);
  const ask = (body, headers = { origin, cookie: "secret=1" }) => fetch(url, { method: "POST", body, headers });
  const statusOf = async (address) => (await ask(address)).headers.get("x-fetched");

  expect((await ask("https://shop.example/robots.txt", { origin: "https://other.example" })).status).toBe(403);
  for (const address of [
    "https://shop.example/page",
    "https://shop.example/robots.txt?a",
    "https://shop.example:8443/robots.txt",
    "http://192.0.2.1/robots.txt",
    "http://app.internal/robots.txt",
    "ftp://shop.example/robots.txt",
  ])
    expect(await statusOf(address), address).toBe("failed");
  expect(requests).toEqual([]);

  const answer = await ask("https://shop.example/robots.txt");
  expect(await answer.text()).toBe(RULES);
  expect(["x-fetched", "x-landed", "content-type", "set-cookie"].map((name) => answer.headers.get(name))).toEqual([
    "200",
    "https://www.shop.example/robots.txt",
    "application/octet-stream",
    null,
  ]);
  for (const [host, status] of Object.entries({ down: "503", loop: "301", inward: "failed", huge: "failed" }))
    expect(await statusOf(`https://${host}.example/robots.txt`), host).toBe(status);
  expect(requests.filter(({ url }) => url.includes("loop"))).toHaveLength(6);
  expect(requests.filter(({ url, cookie }) => cookie || url.includes("intranet"))).toEqual([]);
  await relay.dispose();
});

test("a static site that names it answers a URL, and tells it only the host", async ({ page }, info) => {
  const folder = info.outputPath("site");
  cpSync(DIST, folder, { recursive: true });
  const site = await serveSite(folder);
  const { relay, url } = await startRelay(site.origin);
  const index = join(folder, "index.html");
  writeFileSync(index, readFileSync(index, "utf8").replace('relay" content=""', `relay" content="${url}"`));
  const sent = [];
  page.on("request", (request) => request.method() === "POST" && sent.push(request.postData()));

  const app = new App(page, site.url);
  await app.open();
  await expect(page.getByText("never the URL that you check")).toBeVisible();
  await page.getByLabel("URL to check").fill("shop.example/cart/secret");
  await app.button("Check").click();
  await expect(page.locator(".checked")).toContainText(/blocked for Googlebot.*Disallow: \/cart\//);
  await expect(page.getByLabel("Site", { exact: true })).toHaveValue("https://www.shop.example");
  expect(sent).toEqual(["https://shop.example/robots.txt"]);
  await relay.dispose();
  site.close();
});
