//! Runs simulations, prints their table, and fails on rates that sampling error cannot explain.

use howalike::interval::Interval;
use howalike::rng::{FastRng, Purpose, stream};
use rand::SeedableRng;
use statrs::distribution::{Binomial, DiscreteCDF};

/// The chance that one cell fails though its true rate is at the limit.
const FALSE_ALARM: f64 = 1e-4;
/// The normal deviate with that tail.
const DEVIATE: f64 = 3.72;

pub struct Study {
    title: &'static str,
    seed: u32,
    pub count: usize,
    lines: Vec<String>,
    faults: Vec<String>,
}

impl Study {
    /// A whole run has `trials` in each cell, and a small one a tenth.
    pub fn new(title: &'static str, trials: usize, columns: &[&str]) -> Self {
        let seed = std::env::var("VALIDATION_SEED").ok().map(|seed| seed.parse().unwrap());
        let lines = vec![
            format!("| {} |", columns.join(" | ")),
            format!("|{}", " --- |".repeat(columns.len())),
        ];
        let count = if seed.is_some() { trials } else { trials / 10 };
        Self { title, seed: seed.unwrap_or(1), count, lines, faults: Vec::new() }
    }

    pub fn row(&mut self, name: impl std::fmt::Display) {
        self.lines.push(format!("| {name} |"));
    }

    /// Each call has random numbers of its own.
    pub fn trials<T>(&self, mut trial: impl FnMut(&mut FastRng) -> T) -> Vec<T> {
        let (row, cell) = (self.lines.len(), self.lines[self.lines.len() - 1].matches('|').count());
        let key =
            self.title.bytes().fold(row, |key, byte| key.wrapping_mul(31) ^ usize::from(byte));
        let mut rng = FastRng::from_rng(&mut stream(self.seed, Purpose::Simulation, key, cell));
        (0..self.count).map(|_| trial(&mut rng)).collect()
    }

    pub fn at_most(&mut self, most: f64, outcomes: impl IntoIterator<Item = bool>) {
        let (hits, binomial) = tally(most, outcomes);
        self.cell(percent(hits, &binomial), hits == 0 || binomial.sf(hits - 1) > FALSE_ALARM);
    }

    pub fn at_least(&mut self, least: f64, outcomes: impl IntoIterator<Item = bool>) {
        let (hits, binomial) = tally(least, outcomes);
        self.cell(percent(hits, &binomial), binomial.cdf(hits) > FALSE_ALARM);
    }

    /// Each trial says whether `higher` found the effect, and whether the rival did. The power must
    /// be 0.9 of the rival's.
    pub fn power(&mut self, trials: &[(bool, bool)]) {
        self.power_of_at_least(0.9, trials);
    }

    pub fn power_of_at_least(&mut self, least: f64, trials: &[(bool, bool)]) {
        let gains =
            || trials.iter().map(|&(ours, rival)| f64::from(ours) - least * f64::from(rival));
        let error = gains().map(|gain| gain * gain).sum::<f64>().sqrt();
        let ours = trials.iter().filter(|trial| trial.0).count() as f64;
        let rival = trials.iter().filter(|trial| trial.1).count() as f64;
        let text = format!("{:.2} of {:.0}%", ours / rival, 100.0 * rival / trials.len() as f64);
        self.cell(text, rival > 0.0 && gains().sum::<f64>() > -DEVIATE * error);
    }

    fn cell(&mut self, text: String, passes: bool) {
        let line = self.lines.last_mut().unwrap();
        line.push_str(&if passes { format!(" {text} |") } else { format!(" **{text}** |") });
        if !passes {
            self.faults.push(line.clone());
        }
    }

    pub fn finish(self) {
        println!(
            "\n### {} ({} trials a cell)\n\n{}",
            self.title,
            self.count,
            self.lines.join("\n")
        );
        assert!(self.faults.is_empty(), "{}:\n{}", self.title, self.faults.join("\n"));
    }
}

fn tally(rate: f64, outcomes: impl IntoIterator<Item = bool>) -> (u64, Binomial) {
    let (hits, n) =
        outcomes.into_iter().fold((0, 0), |(hits, n), hit| (hits + u64::from(hit), n + 1));
    assert!(n > 0, "a cell has no trials");
    (hits, Binomial::new(rate, n).unwrap())
}

fn percent(hits: u64, binomial: &Binomial) -> String {
    format!("{:.1}%", 100.0 * hits as f64 / binomial.n() as f64)
}

pub fn covers(interval: Interval, truth: f64) -> bool {
    (interval.lower - 1e-9..=interval.upper + 1e-9).contains(&truth)
}
