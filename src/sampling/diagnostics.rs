//! R-hat and effective sample sizes from split chains (Vehtari, Gelman, Simpson, Carpenter and
//! Bürkner 2021, doi:10.1214/20-BA1221). They see draws, never the sampler.

use crate::normal;
use crate::order::ascending;
use crate::simd::single::dot;
use serde::{Deserialize, Serialize};

/// Autocorrelations past this lag are not summed. Chains that slow fail R-hat or the ESS anyway.
const MAX_LAG: usize = 2000;

/// Rank-normalised checks of the draws of one quantity. One that is undefined is missing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Diagnostics {
    pub rhat: Option<f64>,
    /// Bulk effective sample size.
    pub ess: Option<f64>,
}

/// Checks quantities that were drawn `draws` times in all, chain after chain.
pub struct Checker {
    draws: usize,
    chains: usize,
    /// The length of half a chain.
    half: usize,
    /// The normal score of each rank, made on first use.
    scores: std::cell::OnceCell<Vec<f32>>,
}

impl Checker {
    pub fn new(draws: usize, chains: usize) -> Self {
        Self { draws, chains, half: draws / chains / 2, scores: std::cell::OnceCell::new() }
    }

    /// The chains' halves, end to end.
    fn halves<T: Copy>(&self, draws: &[T], convert: impl Fn(T) -> f32) -> Vec<f32> {
        let mut halves = Vec::with_capacity(draws.len());
        for chain in 0..self.chains {
            let start = super::span(self.draws, self.chains, chain).start;
            halves.extend(draws[start..][..2 * self.half].iter().map(|&draw| convert(draw)));
        }
        halves
    }

    /// R-hat, the greater of the bulk's and the folded draws', and the bulk ESS.
    pub fn diagnose(&self, draws: &[f32]) -> Diagnostics {
        if self.half < 4 {
            return Diagnostics::default();
        }
        let values = self.halves(draws, |draw| draw);
        let order = ascending(&values);
        let bulk = Split::new(self.normal_scores(&order), self.half);
        // Walking out from the median gives the order of the distances from it.
        let middle = order.len() / 2;
        let median = order[middle - 1].0.midpoint(order[middle].0);
        let (mut below, mut above) = (middle, middle);
        let outward = (0..order.len()).map(|_| {
            let down = below > 0
                && (above == order.len() || median - order[below - 1].0 <= order[above].0 - median);
            let (value, index) = order[if down { below - 1 } else { above }];
            (below, above) = (below - usize::from(down), above + usize::from(!down));
            ((value - median).abs(), index)
        });
        let folded = Split::new(self.normal_scores(&outward.collect::<Vec<_>>()), self.half);
        Diagnostics {
            rhat: bulk.rhat().map(|rhat| folded.rhat().map_or(rhat, |folded| folded.max(rhat))),
            ess: bulk.ess(),
        }
    }

    /// The share of the draws in which something holds, and its Monte Carlo standard error.
    pub fn share(&self, draws: &[bool]) -> (f64, f64) {
        let share = draws.iter().filter(|&&holds| holds).count() as f64 / draws.len() as f64;
        let varies = self.half >= 4 && 0.0 < share && share < 1.0;
        let ess = varies.then(|| Split::new(self.halves(draws, f32::from), self.half).ess());
        let within = share * (1.0 - share) / ess.flatten().unwrap_or(draws.len() as f64);
        // Where one slow sampler gives some of the draws, the others hide its autocorrelation. It
        // still shows in how far the chains' own shares lie apart.
        let squares = (0..self.chains).map(|chain| {
            let its = &draws[super::span(self.draws, self.chains, chain)];
            (its.iter().filter(|&&holds| holds).count() as f64 / its.len() as f64 - share).powi(2)
        });
        let between = squares.sum::<f64>() / (self.chains * (self.chains - 1)).max(1) as f64;
        (share, within.max(between).sqrt())
    }

    /// Each draw's normal score, given the (value, index) pairs in order. Ties share a middle rank.
    fn normal_scores(&self, order: &[(f32, u32)]) -> Vec<f32> {
        let table = self.scores.get_or_init(|| {
            let count = order.len();
            let lower: Vec<f32> = (0..count / 2)
                .map(|rank| normal::quantile((rank as f64 + 0.625) / (count as f64 + 0.25)) as f32)
                .collect();
            lower.iter().copied().chain(lower.iter().rev().map(|score| -score)).collect()
        });
        let mut scores = vec![0.0; order.len()];
        let mut rank = 0;
        for tied in order.chunk_by(|a, b| a.0 == b.0) {
            let score = table[rank + (tied.len() - 1) / 2].midpoint(table[rank + tied.len() / 2]);
            tied.iter().for_each(|&(_, index)| scores[index as usize] = score);
            rank += tied.len();
        }
        scores
    }
}

/// Half-chains, each centred on its own mean.
struct Split {
    centred: Vec<f32>,
    length: usize,
    /// The mean variance within a half-chain, W.
    within: f64,
    /// The estimate of the whole variance, var⁺.
    total: f64,
}

impl Split {
    fn new(mut values: Vec<f32>, length: usize) -> Self {
        let centre = |chain: &mut [f32]| {
            let mean = crate::simd::single::sum([chain], |[value]| value) / length as f64;
            chain.iter_mut().for_each(|value| *value -= mean as f32);
            mean
        };
        let means: Vec<f64> = values.chunks_mut(length).map(centre).collect();
        let grand = means.iter().sum::<f64>() / means.len() as f64;
        let between =
            means.iter().map(|mean| (mean - grand).powi(2)).sum::<f64>() / (means.len() - 1) as f64;
        let mut split = Self { centred: values, length, within: 0.0, total: 0.0 };
        let variance = split.autocovariance(0);
        (split.within, split.total) =
            (variance * length as f64 / (length - 1) as f64, variance + between);
        split
    }

    fn autocovariance(&self, lag: usize) -> f64 {
        self.centred.chunks(self.length).map(|chain| dot(&chain[lag..], chain)).sum::<f64>()
            / self.centred.len() as f64
    }

    fn rhat(&self) -> Option<f64> {
        (self.within > 0.0).then(|| (self.total / self.within).sqrt())
    }

    /// By Geyer's initial monotone sequence.
    fn ess(&self) -> Option<f64> {
        (self.total > 0.0).then(|| {
            let correlation = |lag: usize| {
                if lag == 0 {
                    1.0
                } else {
                    1.0 - (self.within - self.autocovariance(lag)) / self.total
                }
            };
            let (mut time, mut last) = (-1.0, f64::MAX);
            for lag in (0..(self.length - 2).min(MAX_LAG)).step_by(2) {
                last = last.min(correlation(lag) + correlation(lag + 1));
                if last <= 0.0 {
                    break;
                }
                time += 2.0 * last;
            }
            let draws = self.centred.len() as f64;
            draws / time.max(1.0 / draws.log10())
        })
    }
}
