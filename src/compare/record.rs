//! The draws of a run, stored by chain and index, so that the order of their arrival is no matter.

use super::convergence::Checks;
use super::feed::{Feed, Format};
use crate::sampling::plan::Plan;

/// Fewer draws a chain than this are not worth showing.
const LEAST_SHOWN: usize = 10;

/// What is kept of one chain.
struct Track {
    drawn: usize,
    digests: Vec<f32>,
    rows: Vec<f32>,
    /// Of all its rows, stored or not.
    mean: Vec<f32>,
}

pub struct Record {
    plan: Plan,
    format: Format,
    tracks: Vec<Track>,
    /// Steps per draw in this round, by group.
    thinning: Vec<usize>,
    /// Set when the run is over.
    pub(super) checks: Option<Checks>,
}

impl Record {
    pub fn new(plan: Plan) -> Self {
        let (format, length) = (Format::new(&plan), plan.chain_length(0));
        let track = |_| Track {
            drawn: 0,
            digests: Vec::with_capacity(length * format.digest()),
            rows: Vec::with_capacity(length.div_ceil(format.stride) * format.row),
            mean: vec![0.0; format.row],
        };
        let tracks = (0..plan.chains).map(track).collect();
        Self { format, tracks, thinning: vec![1; plan.groups()], checks: None, plan }
    }

    pub(super) fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Takes a chain's next chunk.
    pub fn accept(&mut self, chain: usize, chunk: &[f32]) {
        let (track, format) = (&mut self.tracks[chain], &self.format);
        let [rows, digests, mean] = format.split(chunk);
        track.rows.extend_from_slice(rows);
        track.digests.extend_from_slice(digests);
        track.mean.copy_from_slice(mean);
        track.drawn += digests.len() / format.digest();
    }

    /// Runs a chain to its end on this thread.
    pub(super) fn exhaust(&mut self, chain: usize, feed: &mut Feed) {
        while let Some(chunk) = feed.advance(&mut || false) {
            self.accept(chain, chunk);
        }
    }

    /// Once all chains are done: ends the run or, if it has not converged, clears the draws and
    /// returns the thinning with which the chains must go on.
    pub fn conclude(&mut self) -> Option<Vec<usize>> {
        let checks = Checks::of(self);
        let thinning = checks.next_thinning(&self.thinning);
        if thinning == self.thinning {
            self.checks = Some(checks);
            return None;
        }
        for track in &mut self.tracks {
            track.drawn = 0;
            track.digests.clear();
            track.rows.clear();
        }
        self.thinning.clone_from(&thinning);
        Some(thinning)
    }

    fn arrived(&self) -> usize {
        self.tracks.iter().map(|track| track.drawn).sum()
    }

    /// The share of this round's draws that have come.
    pub(super) fn progress(&self) -> f64 {
        self.arrived() as f64 / self.plan.draws as f64
    }

    /// How many of a chain's draws count. While chains run, that is what the slowest has.
    fn length(&self, chain: usize) -> usize {
        if self.progress() == 1.0 {
            self.tracks[chain].drawn
        } else {
            self.tracks.iter().map(|track| track.drawn).min().unwrap_or(0)
        }
    }

    /// Whether every chain has given enough draws for a summary.
    pub fn is_worth_showing(&self) -> bool {
        self.draws() >= LEAST_SHOWN * self.plan.chains
    }

    pub(super) fn draws(&self) -> usize {
        (0..self.plan.chains).map(|chain| self.length(chain)).sum()
    }

    pub(super) fn pairs(&self) -> &[(usize, usize)] {
        &self.format.pairs
    }

    /// One number of every digest, chain after chain.
    fn column(&self, index: usize) -> Vec<f32> {
        let mut column = Vec::with_capacity(self.draws());
        for (chain, track) in self.tracks.iter().enumerate() {
            let digests = track.digests.chunks(self.format.digest()).take(self.length(chain));
            column.extend(digests.map(|digest| digest[index]));
        }
        column
    }

    /// The draws of a group's density at its median.
    pub(super) fn monitor(&self, group: usize) -> Vec<f32> {
        self.column(2 * group)
    }

    /// The draws of a group's first trace.
    pub(super) fn first_trace(&self, group: usize) -> Vec<f32> {
        self.column(2 * group + 1)
    }

    /// The draws of a pair's M, in working units.
    pub(super) fn distances(&self, pair: usize) -> Vec<f32> {
        self.column(2 * (self.format.groups + pair))
    }

    /// The draws of a pair's R.
    pub(super) fn relatives(&self, pair: usize) -> Vec<f32> {
        self.column(2 * (self.format.groups + pair) + 1)
    }

    /// A group's mean density at the nodes, over all draws that have come.
    pub(super) fn mean(&self, group: usize) -> Vec<f64> {
        let mut mean = vec![0.0; self.plan.grid.size()];
        for track in &self.tracks {
            let share = track.drawn as f64 / self.arrived() as f64;
            let its = &track.mean[group * self.plan.slot()..];
            mean.iter_mut().zip(its).for_each(|(mean, &its)| *mean += share * f64::from(its));
        }
        mean
    }

    /// The stored rows of a chain, each with the index of its draw.
    pub(super) fn rows(&self, chain: usize) -> impl Iterator<Item = (usize, &[f32])> {
        let draws = (0..self.length(chain)).step_by(self.format.stride);
        draws.zip(self.tracks[chain].rows.chunks(self.format.row))
    }
}
