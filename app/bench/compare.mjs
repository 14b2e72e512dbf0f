// Times the same work on each build in turn, and prints it as one row.

/** @typedef {{ url: string, command: string, npm: string, isCurrent: boolean }} Build */
/** @typedef {{ name: string, text: string, urls: string[] }} Input */
/** @typedef {Record<string, number>} Figures */

const RUNS = Number(process.env.RUNS ?? 3);

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * Prints the median of each figure for the current build, and for the baseline with the ratio if there is one.
 * @param {string} title
 * @param {Build[]} builds
 * @param {(build: Build) => Promise<Figures> | Figures} measure
 */
export async function compare(title, builds, measure, runs = RUNS) {
  /** @type {Figures[][]} */
  const results = builds.map(() => []);
  for (let run = 0; run < runs; run++)
    for (const [place, build] of builds.entries()) results[place].push(await measure(build));
  for (const name of Object.keys(results[0][0])) {
    const [now, before] = results.map((all) => median(all.map((figures) => figures[name])));
    const against = before ? `, baseline ${before.toFixed(0)}, ${(before / now).toFixed(1)}x` : "";
    console.log(`${title}: ${name} ${now.toFixed(0)}${against}`);
  }
}
