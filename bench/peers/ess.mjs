// One estimator of effective sample size for both sides of a race, apart from either's own.

/** @param {ArrayLike<number>} values */
const mean = (values) => Array.from(values).reduce((sum, value) => sum + value, 0) / values.length;

/**
 * Each draw's normal score, by Tukey's approximation to the normal quantile function.
 * @param {ArrayLike<number>} draws
 * @returns {Float64Array}
 */
function normalScores(draws) {
  const scores = new Float64Array(draws.length);
  const ranked = Array.from(draws, (value, index) => ({ value, index })).sort((a, b) => a.value - b.value);
  ranked.forEach(({ index }, rank) => {
    const level = (rank + 0.625) / (draws.length + 0.25);
    scores[index] = 4.91 * (level ** 0.14 - (1 - level) ** 0.14);
  });
  return scores;
}

/**
 * Bulk ESS: ranks, split chains and Geyer's monotone sequence (Vehtari et al. 2021,
 * doi:10.1214/20-BA1221).
 * @param {ArrayLike<number>} draws chain after chain
 * @param {number} chains
 * @returns {number}
 */
export function bulkEss(draws, chains) {
  const scores = normalScores(draws);
  const length = Math.floor(draws.length / chains / 2);
  const halves = Array.from({ length: 2 * chains }, (_, half) =>
    scores.slice(half * length, (half + 1) * length),
  );
  const means = halves.map(mean);
  const centred = halves.map((half, i) => half.map((score) => score - (means[i] ?? 0)));
  /** @param {number} lag */
  const covariance = (lag) =>
    mean(centred.map((half) => half.reduce((sum, score, i) => sum + score * (half[i - lag] ?? 0), 0))) /
    length;
  const grand = mean(means);
  const between = means.reduce((sum, value) => sum + (value - grand) ** 2, 0) / (means.length - 1);
  const variance = covariance(0);
  /** @param {number} lag */
  const correlation = (lag) =>
    lag === 0 ? 1 : 1 - ((variance * length) / (length - 1) - covariance(lag)) / (variance + between);
  let time = -1;
  for (let lag = 0, pair = Number.POSITIVE_INFINITY; lag + 1 < length; lag += 2) {
    pair = Math.min(pair, correlation(lag) + correlation(lag + 1));
    if (!(pair > 0)) break;
    time += 2 * pair;
  }
  return (length * halves.length) / time;
}
