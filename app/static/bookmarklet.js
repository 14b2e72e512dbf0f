/* Runs on the user's own site. The app puts its own address in place of the word in capitals. */
void (async () => {
  const robots = await fetch("/robots.txt", { cache: "no-store", credentials: "omit" });
  if (robots.status !== 200) throw new Error(`HTTP ${robots.status}`);
  const page = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  /** @type {(name: string, attributes: object) => string} */
  const tag = (name, attributes) => Object.assign(document.createElement(name), attributes).outerHTML;
  const resources = [
    `HTTP/1.1 ${page?.status ?? 200}`,
    `Location: ${location.href}`,
    `X-Robots-Tag: ${page?.headers.get("x-robots-tag") ?? ""}`,
    "",
    ...[...document.querySelectorAll("meta")].map(({ name, content }) => tag("meta", { name, content })),
    ...performance
      .getEntriesByType("resource")
      .filter(({ name }) => name !== robots.url && name !== page?.url)
      .map(({ name }) => tag("embed", { src: name })),
  ].join("\n");
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(await robots.arrayBuffer());
  const link = `ROBOTSMITH#${new URLSearchParams({ robots: text, site: location.origin, url: location.href, resources, page: "bulk" })}`;
  if (!window.open(link)) location.href = link;
})().catch((error) => alert(`robots.txt: ${error.message}`));
