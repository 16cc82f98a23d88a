//! The draws of a run, stored by chain and index, so that the order of their arrival is no matter.

use super::cells::Cells;
use super::distance::{between, norm, shift_of};
use crate::data::frame::Frame;
use crate::sampling::chain::Chain;
use crate::sampling::diagnostics::{Checker, Diagnostics};
use crate::sampling::plan::Plan;
use crate::settings::{LARGE_DATA, MAX_LARGE_THINNING, MAX_STORED_VALUES, MAX_THINNING};

const MAX_RHAT: f64 = 1.05;
/// With this many effective draws, no probability has a Monte Carlo error above 0.02.
const ENOUGH_DRAWS: f64 = 625.0;
/// A run with fewer draws is asked for this share of them.
const ENOUGH_SHARE: f64 = 0.16;
/// More draws are not worth their time once the shift is known to within this many SDs.
const FINE_ENOUGH: f64 = 0.005;

/// What is kept of one chain.
struct Track {
    drawn: usize,
    /// Every `stride`-th row.
    rows: Vec<f32>,
    /// For each pair and draw: M in working units, and R.
    distances: Vec<Vec<[f32; 2]>>,
    /// For each group and draw: the density at its median.
    monitors: Vec<Vec<f32>>,
}

/// The diagnostics of all groups and pairs.
#[derive(Clone)]
pub struct Checks {
    pub groups: Vec<Diagnostics>,
    pub pairs: Vec<Diagnostics>,
    pub converged: bool,
}

pub struct Record {
    plan: Plan,
    pub(super) cells: Cells,
    pub(super) pairs: Vec<(usize, usize)>,
    /// The node at each group's median.
    medians: Vec<usize>,
    stride: usize,
    tracks: Vec<Track>,
    pub(super) thinning: usize,
    /// Set when the run is over.
    pub(super) checks: Option<Checks>,
}

impl Record {
    pub(super) fn new(frame: &Frame, plan: Plan) -> Self {
        let groups = plan.groups();
        let mut record = Self {
            cells: Cells::new(frame, &plan),
            pairs: (0..groups).flat_map(|a| (a + 1..groups).map(move |b| (a, b))).collect(),
            medians: frame.fitted().map(|sample| plan.grid.cell(sample.quantile(0.5))).collect(),
            stride: (plan.draws as u64 * plan.row() as u64).div_ceil(MAX_STORED_VALUES as u64)
                as usize,
            tracks: Vec::new(),
            thinning: 1,
            checks: None,
            plan,
        };
        record.clear();
        record
    }

    fn clear(&mut self) {
        self.tracks.clear();
        let length = self.plan.chain_length(0);
        self.tracks.resize_with(self.plan.chains, || Track {
            drawn: 0,
            rows: Vec::with_capacity(length.div_ceil(self.stride) * self.plan.row()),
            distances: vec![Vec::new(); self.pairs.len()],
            monitors: vec![Vec::new(); self.plan.groups()],
        });
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Takes a chain's next rows.
    pub fn accept(&mut self, chain: usize, rows: &[f32]) {
        let (track, weights, slot) =
            (&mut self.tracks[chain], &self.cells.weights, self.plan.slot());
        let mut norms = vec![0.0; self.plan.groups()];
        for row in rows.chunks(self.plan.row()) {
            let density = |group: usize| &row[group * slot..];
            for (group, monitors) in track.monitors.iter_mut().enumerate() {
                norms[group] = norm(weights, density(group));
                monitors.push(density(group)[self.medians[group]]);
            }
            for (&(a, b), distances) in self.pairs.iter().zip(&mut track.distances) {
                let distance = between(weights, density(a), density(b));
                distances.push([
                    distance as f32,
                    (distance / (norms[a] + norms[b]).max(f64::MIN_POSITIVE)) as f32,
                ]);
            }
            if track.drawn.is_multiple_of(self.stride) {
                track.rows.extend_from_slice(row);
            }
            track.drawn += 1;
        }
    }

    /// Runs a chain to its end on this thread.
    pub fn exhaust(&mut self, index: usize, chain: &mut Chain) {
        let mut rows = Vec::new();
        while !chain.is_done() {
            chain.advance(&mut rows, || false);
            self.accept(index, &rows);
        }
    }

    /// Once all chains are done: ends the run or, if it has not converged, clears the draws and
    /// returns the thinning with which the chains must go on. The tolerance plays no part in this,
    /// so moving it later gives what a new run would.
    pub fn conclude(&mut self) -> Option<usize> {
        let checks = self.check();
        let large = self.plan.tallies.iter().flatten().sum::<usize>() > LARGE_DATA;
        let most = if large { MAX_LARGE_THINNING } else { MAX_THINNING };
        if checks.converged
            || self.thinning >= most
            || large && self.shifts_are_known(&checks.pairs)
        {
            self.checks = Some(checks);
            return None;
        }
        let judged = if self.pairs.is_empty() { &checks.groups } else { &checks.pairs };
        let least =
            judged.iter().filter_map(|diagnostics| diagnostics.ess).fold(f64::MAX, f64::min);
        let factor = ((1.3 * self.enough() / least).ceil() as usize).max(2);
        self.thinning = self.thinning.saturating_mul(factor).min(most);
        self.clear();
        Some(self.thinning)
    }

    fn shifts_are_known(&self, pairs: &[Diagnostics]) -> bool {
        pairs.iter().enumerate().all(|(pair, diagnostics)| self.shift_is_known(pair, diagnostics))
    }

    /// Whether the Monte Carlo error of a pair's shift is too small to matter.
    fn shift_is_known(&self, pair: usize, diagnostics: &Diagnostics) -> bool {
        let relative = self.distances(pair).map(|draw| f64::from(draw[1])).collect();
        let [low, high] = super::bands::quantiles(relative, [0.025, 0.975]).map(shift_of);
        (high - low) / 4.0 / diagnostics.ess.unwrap_or(1.0).sqrt() <= FINE_ENOUGH
    }

    fn enough(&self) -> f64 {
        ENOUGH_DRAWS.min(ENOUGH_SHARE * self.plan.draws as f64)
    }

    /// Judges a pair or, given none, a lone group.
    fn passes(&self, pair: Option<usize>, diagnostics: &Diagnostics) -> bool {
        // With few draws, R-hat passes 1.05 by chance.
        let most = MAX_RHAT.max(1.0 + 8.0 * self.plan.chains as f64 / self.plan.draws as f64);
        let enough = diagnostics.ess.is_none_or(|ess| ess >= self.enough());
        diagnostics.rhat.is_none_or(|rhat| rhat <= most)
            && (enough || pair.is_some_and(|pair| self.shift_is_known(pair, diagnostics)))
    }

    pub(super) fn check(&self) -> Checks {
        let checker = Checker::new(self.draws(), self.chains());
        let group = |group: usize| {
            checker.diagnose(&self.gather(move |track| &track.monitors[group]).collect::<Vec<_>>())
        };
        let pair = |pair: usize| {
            checker.diagnose(&self.distances(pair).map(|draw| draw[0]).collect::<Vec<_>>())
        };
        let groups: Vec<Diagnostics> = (0..self.plan.groups()).map(group).collect();
        let pairs: Vec<Diagnostics> = (0..self.pairs.len()).map(pair).collect();
        let converged = match groups.as_slice() {
            [only] => self.passes(None, only),
            _ => pairs
                .iter()
                .enumerate()
                .all(|(pair, diagnostics)| self.passes(Some(pair), diagnostics)),
        };
        Checks { groups, pairs, converged }
    }

    /// The share of this round's draws that have come.
    pub(super) fn progress(&self) -> f64 {
        self.tracks.iter().map(|track| track.drawn).sum::<usize>() as f64 / self.plan.draws as f64
    }

    pub(super) fn chains(&self) -> usize {
        self.plan.chains
    }

    /// How many of a chain's draws count. While chains run, that is what the slowest has.
    fn length(&self, chain: usize) -> usize {
        if self.progress() == 1.0 {
            self.tracks[chain].drawn
        } else {
            self.tracks.iter().map(|track| track.drawn).min().unwrap_or(0)
        }
    }

    pub fn draws(&self) -> usize {
        (0..self.chains()).map(|chain| self.length(chain)).sum()
    }

    fn gather<'a, T: Copy + 'a>(
        &'a self,
        list: impl Fn(&'a Track) -> &'a [T] + 'a,
    ) -> impl Iterator<Item = T> + 'a {
        self.tracks
            .iter()
            .enumerate()
            .flat_map(move |(chain, track)| list(track)[..self.length(chain)].iter().copied())
    }

    /// M in working units and R, chain after chain.
    pub(super) fn distances(&self, pair: usize) -> impl Iterator<Item = [f32; 2]> + '_ {
        self.gather(move |track| &track.distances[pair])
    }

    /// The stored rows of a chain, each with the index of its draw.
    pub(super) fn rows(&self, chain: usize) -> impl Iterator<Item = (usize, &[f32])> {
        (0..self.length(chain))
            .step_by(self.stride)
            .zip(self.tracks[chain].rows.chunks(self.plan.row()))
    }

    pub(super) fn keeps_all_rows(&self) -> bool {
        self.stride == 1
    }
}
