// An invented shop's crawl, in which a quarter of the URLs are indexable and the rest are variants of those.

/** @param {number} size */
export function shopCrawl(size) {
  const variants = ["", "?sort=price", "?colour=red&size=9", "?sessionid="];
  const rows = Array.from({ length: size }, (_, row) => {
    const page = (Math.floor(row / 4) * 7919) % 1_000_003;
    const query = variants[row % 4] + (row % 4 === 3 ? (row * 2654435761).toString(16) : "");
    return `https://example.com/section-${page % 40}/item-${page}.html${query},200,${query ? "Non-Indexable,Canonicalised" : "Indexable,"}\n`;
  });
  return `Address,Status Code,Indexability,Indexability Status\n${rows.join("")}`;
}
