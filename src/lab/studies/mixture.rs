//! Figures 1 to 9 of Gong, Chan and Liu: the Dirichlet process mixture, under their prior, against
//! a kernel estimate at the bandwidth with the least error.

use super::{Average, done, of_kind, or_pending, summary};
use crate::chart::plot::{Curve, Ink, Key, Plot};
use crate::compare::CompareError;
use crate::data::{Anchor, Grid, Sample, Scale, Support};
use crate::estimator::{Model, StepError, dpm, kde};
use crate::lab::experiment::Experiment;
use crate::lab::report::{Card, Fact, Report, Width, dashed_key, hold_estimates, truth_plot};
use crate::lab::state::State;
use crate::lab::thesis::mean;
use crate::lab::truth::key;
use crate::number::{count, significant};
use crate::rng::Rng;
use crate::settings::{BandwidthRule, DpmPrior};
use crate::study::error::squared_error;
use crate::study::population::{Population, paper_populations};
use serde::{Deserialize, Serialize};

const SIZES: [usize; 3] = [1000, 5000, 10_000];
const CASES: usize = 9;
/// Binned in this many cells, the samples give the errors that three times as many cells do.
const CELLS: usize = 400;
const DRAWS: usize = 500;
const SWEEPS_PER_DRAW: usize = 3;
const NAMES: [&str; 2] = ["DPM", "KDE"];
/// The only errors that the paper prints, DPM then KDE: for the normal mixture at n = 1,000.
const PUBLISHED: (usize, [&str; 2]) = (6, ["0.178", "0.185"]);

/// The nine cases take turns.
pub struct Mixture;

#[derive(Serialize, Deserialize)]
pub struct Scored {
    x: Vec<f64>,
    density: Vec<f64>,
    /// Integrated and squared, over the whole line.
    pub error: f64,
}

impl Scored {
    fn new(truth: &Population, x: &[f64], density: Vec<f64>) -> Self {
        Self { error: squared_error(truth, x, &density), x: x.to_vec(), density }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Duel {
    /// The mixture, then the kernel estimate.
    pub fits: [Scored; 2],
    pub bandwidth: f64,
}

fn case(job: usize) -> (Population, usize) {
    (paper_populations()[job % CASES / SIZES.len()].clone(), SIZES[job % SIZES.len()])
}

/// The kernel estimate of this very sample that is nearest to the truth, and its bandwidth, to 2%.
pub fn best_kernel(truth: &Population, sample: &Sample) -> (Scored, f64) {
    let at = |bandwidth: f64| {
        let range = (sample.min() - 6.0 * bandwidth, sample.max() + 6.0 * bandwidth);
        let anchors = kde::anchors(sample, bandwidth);
        let grid = Grid::graded(&anchors, range, Support::default(), 2000, 1.0);
        let density = kde::Model::new(sample, bandwidth, Support::default()).estimate(&grid);
        (Scored::new(truth, grid.nodes(), density), bandwidth)
    };
    // From the plug-in bandwidth, go downhill by ever smaller factors.
    let mut best = at(kde::bandwidth(sample, BandwidthRule::Sj));
    for factor in (0..5).map(|halvings| 1.5_f64.powf(0.5_f64.powi(halvings))) {
        for step in [factor, factor.recip()] {
            while let Some(better) = Some(at(best.1 * step)).filter(|it| it.0.error < best.0.error)
            {
                best = better;
            }
        }
    }
    best
}

/// As in the paper, the mixture is told of no bound.
fn posterior_mean(truth: &Population, sample: &Sample, rng: Rng) -> Result<Scored, StepError> {
    let room = 8.0 * sample.spread();
    let range = (sample.min() - room, sample.max() + room);
    let grid = Grid::graded(&Anchor::along(sample), range, Support::default(), 640, 2.0);
    let model = dpm::Model::with_cells(sample, &grid, DpmPrior::Paper, &Scale::IDENTITY, CELLS);
    let draws = Model::Dpm(model).draws(&grid, rng, DRAWS, SWEEPS_PER_DRAW)?;
    Ok(Scored::new(truth, grid.nodes(), mean(draws.densities.iter())))
}

impl Experiment for Mixture {
    type Outcome = Duel;

    fn jobs(state: &State) -> usize {
        CASES * state.repeats
    }

    fn run(state: &State, job: usize) -> Result<Duel, CompareError> {
        let (truth, n) = case(job);
        let sample = Sample::new(truth.sample(n, &mut state.data_stream(job, 0)));
        let (kernel, bandwidth) = best_kernel(&truth, &sample);
        let mixture = posterior_mean(&truth, &sample, state.fit_stream(job, 0));
        Ok(Duel { fits: [mixture?, kernel], bandwidth })
    }

    fn report(state: &State, outcomes: &[Option<Duel>]) -> Report {
        let sets = if state.repeats == 1 { "data set" } else { "data sets" };
        let design = format!("{} {sets} for each of {CASES} cases", state.repeats);
        let head = ["Case", "DPM", "Paper", "KDE", "Paper", "Bandwidth", "DPM ÷ KDE", "DPM wins"];
        let rows = (0..CASES).map(|case| row(outcomes, case)).collect();
        let mut cards: Vec<Card> = (0..CASES)
            .map(|index| Card::chart(Width::Third, plot(index, outcomes[index].as_ref())))
            .collect();
        cards.chunks_mut(SIZES.len()).for_each(hold_estimates);
        cards.push(
            Card::table(Width::Full, "Integrated squared error", &head, rows)
                .with_note("Means over the data sets. The paper prints errors for one case only."),
        );
        let mut csv = String::from("population,n,data_set,dpm_error,kde_error,bandwidth\n");
        for (job, Duel { fits: [dpm, kde], bandwidth }) in done(outcomes) {
            let ((truth, n), set) = (case(job), job / CASES + 1);
            csv += &format!("{},{n},{set},{},{},{bandwidth}\n", key(&truth), dpm.error, kde.error);
        }
        let fact = |(index, truth): (usize, &Population)| {
            let duels = done(outcomes).filter(|(job, _)| job % CASES / SIZES.len() == index);
            let claim = ["is always better", "has the smaller error", "improves with n"][index];
            let label = format!("DPM wins: {}", truth.name);
            Fact::new(label, wins(duels.map(|it| it.1)), format!("paper: the DPM {claim}"))
        };
        let facts = paper_populations().iter().enumerate().map(fact).collect();
        Report { summary: summary(state, outcomes, design), facts, cards, csv }
    }
}

fn wins<'a>(duels: impl Iterator<Item = &'a Duel>) -> String {
    let won: Vec<bool> = duels.map(|duel| duel.fits[0].error < duel.fits[1].error).collect();
    format!("{} of {}", won.iter().filter(|&&won| won).count(), won.len())
}

fn case_name(index: usize) -> String {
    let (truth, n) = case(index);
    format!("{}, n = {}", truth.name, count(n))
}

fn row(outcomes: &[Option<Duel>], index: usize) -> Vec<String> {
    let duels = of_kind(outcomes, index, CASES);
    let mean =
        |value: &dyn Fn(&Duel) -> f64| Average::of(duels.clone().map(value)).map(|it| it.mean);
    let [dpm, kde] = [0, 1].map(|fit| mean(&|duel| duel.fits[fit].error));
    let shown = |value: Option<f64>| or_pending(value.map(|value| significant(value, 2)));
    let error = |value: Option<f64>| or_pending(value.map(|value| format!("{value:.5}")));
    let published = if index == PUBLISHED.0 { PUBLISHED.1 } else { ["–"; 2] };
    vec![
        case_name(index),
        error(dpm),
        published[0].into(),
        error(kde),
        published[1].into(),
        shown(mean(&|duel| duel.bandwidth)),
        shown(dpm.zip(kde).map(|(dpm, kde)| dpm / kde)),
        wins(duels),
    ]
}

/// The first data set of a case.
fn plot(index: usize, duel: Option<&Duel>) -> Plot {
    let mut plot = truth_plot(case_name(index), &[case(index).0]);
    plot.y.range.1 *= 0.85;
    plot.x.title.clear();
    plot.y.title.clear();
    for (fit, scored) in duel.iter().flat_map(|duel| duel.fits.iter().enumerate()) {
        let curve = Curve::new(&scored.x, &scored.density, Ink::Series(fit)).named(NAMES[fit]);
        let label = format!("{} {:.5}", NAMES[fit], scored.error);
        plot.legend.push(Key::new(label, curve.ink));
        plot.curves.insert(0, Curve { width: 1.9, ..curve });
    }
    plot.legend.push(dashed_key("Truth", Ink::Text));
    plot
}
