// Timing, for all sections.

/** @typedef {Record<string, string | number | undefined>} Row a line of a table, by column */

/**
 * @param {number[]} values
 * @returns {number}
 */
export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? Number.NaN) + (sorted[sorted.length >> 1] ?? Number.NaN)) / 2;
}

/**
 * Runs a job with the seeds 1 to `repeats`, after a time of untimed runs. In these the engine
 * optimises the wasm, as a peer's compiler does before it is timed.
 * @template T
 * @param {(seed: number) => Promise<T>} job
 * @param {number} repeats
 * @param {number} warmUpMs
 * @returns {Promise<{ result: T, cpu: number, wall: number }[]>} in seconds; `cpu` counts all threads
 */
export async function timeRuns(job, repeats, warmUpMs = 1000) {
  for (const start = performance.now(); performance.now() - start < warmUpMs;) await job(0);
  const runs = [];
  for (let seed = 1; seed <= repeats; seed++) {
    const [usage, start] = [process.cpuUsage(), performance.now()];
    const result = await job(seed);
    const { user, system } = process.cpuUsage(usage);
    runs.push({ result, cpu: (user + system) / 1e6, wall: (performance.now() - start) / 1e3 });
  }
  return runs;
}

/**
 * Says that a peer is left out, and why.
 * @param {string} reason
 * @returns {undefined}
 */
export function skip(reason) {
  console.log(`Skipped: ${reason}\n`);
}
