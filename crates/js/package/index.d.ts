/** A robots.txt. Bytes are judged exactly as a crawler gets them; a string is taken as UTF-8. */
export type Robots = string | Uint8Array;

export interface Options {
  /** A token or a User-Agent header. `test` defaults to Googlebot, `lint` and `diff` to every crawler. */
  agent?: string;
  /** Reads the file this way, whatever the crawler. */
  dialect?: "google" | "bing" | "yandex" | "rfc9309" | "first-match";
  /** The origin that the file belongs to. Without it, `test` takes the commonest among the first 1,000 URLs. */
  site?: string;
  /** Treats every URL as this site's. */
  anySite?: boolean;
}

export interface Result {
  url: string;
  verdict: "allow" | "disallow" | "other-site";
  /** The deciding line. */
  line: number | null;
  /** Something unknown about the crawler that would change the verdict. */
  uncertain: string | null;
}

export interface Finding {
  code: string;
  severity: "error" | "warning" | "note";
  line: number;
  message: string;
  /** `*` stands for any crawler not named. */
  agents: string[];
  example: string | null;
}

export interface Change {
  agents: string[];
  example: string;
  old: "allow" | "disallow";
  new: "allow" | "disallow";
  oldLine: number | null;
  newLine: number | null;
}

export interface Comparison {
  /** Whether every verdict is proven the same. */
  identical: boolean;
  changes: Change[];
  /** There are more changes than are listed. */
  more: boolean;
  /** Crawlers for which the question could not be decided. */
  undecided: string[];
}

/** The verdict for each URL, in order. Pass all URLs at once: the file is parsed once a call. */
export function test(robots: Robots, urls: readonly string[], options?: Options): Result[];
export function lint(robots: Robots, options?: Options): Finding[];
export function diff(older: Robots, newer: Robots, options?: Options): Comparison;
