//! Table 2 and Figures 7 to 9 of the thesis: the errors of the series and of a kernel estimate.

use super::{Average, THESIS_N, done, of_kind, or_pending, summary};
use crate::chart::plot::{Axis, Curve, Ink, Key, Plot, extent};
use crate::compare::CompareError;
use crate::data::{Sample, Support};
use crate::estimator::kde;
use crate::lab::experiment::Experiment;
use crate::lab::report::{Card, Fact, Report, Width};
use crate::lab::state::State;
use crate::lab::thesis::{Thesis, mean};
use crate::lab::truth::midpoints;
use crate::number::count;
use crate::settings::{BandwidthRule, FourierSettings};
use crate::study::population::thesis_models;
use serde::{Deserialize, Serialize};

const MODELS: usize = 3;
/// Data sets of each model in the thesis.
const SETS: usize = 100;
/// The noise of a mean of this many draws adds about 0.0002 to a squared error.
const DRAWS: usize = 400;
/// The midpoint rule, since two of the true densities are steep at the ends.
const CELLS: usize = 200;
pub const MIXTURE: usize = 10;
pub const KERNEL: usize = 11;

/// Table 2 as printed. Rows: I = 1 to 10, the mixture, the KDE. In each, the squared and then the
/// absolute error for models 1 to 3.
const PUBLISHED: [[[f64; MODELS]; 2]; 12] = [
    [[0.173, 0.087, 0.082], [0.349, 0.237, 0.236]],
    [[0.096, 0.055, 0.110], [0.206, 0.180, 0.259]],
    [[0.098, 0.056, 0.078], [0.211, 0.183, 0.215]],
    [[0.103, 0.059, 0.084], [0.218, 0.187, 0.224]],
    [[0.104, 0.059, 0.082], [0.219, 0.186, 0.221]],
    [[0.103, 0.060, 0.084], [0.218, 0.188, 0.224]],
    [[0.103, 0.060, 0.084], [0.219, 0.188, 0.224]],
    [[0.102, 0.060, 0.084], [0.217, 0.188, 0.224]],
    [[0.102, 0.060, 0.084], [0.217, 0.187, 0.225]],
    [[0.101, 0.060, 0.084], [0.216, 0.187, 0.225]],
    [[0.102, 0.058, 0.082], [0.217, 0.185, 0.223]],
    [[0.122, 0.102, 0.077], [0.261, 0.238, 0.187]],
];

/// The three models take turns.
pub struct Accuracy;

#[derive(Serialize, Deserialize)]
pub struct Errors {
    /// For each row of Table 2, the integrated squared and absolute error.
    pub rows: Vec<[f64; 2]>,
    /// The squared error in each cell, of the mixture and of the KDE.
    pub pointwise: [Vec<f64>; 2],
}

/// One cell of Table 2.
pub struct Cell {
    pub here: Average,
    pub published: f64,
}

impl Cell {
    /// `measure` is 0 for the squared error and 1 for the absolute.
    pub fn new(
        outcomes: &[Option<Errors>],
        row: usize,
        measure: usize,
        model: usize,
    ) -> Option<Self> {
        let here = Average::of(of_kind(outcomes, model, MODELS).map(|set| set.rows[row][measure]))?;
        Some(Self { here, published: PUBLISHED[row][measure][model] })
    }

    /// The gap in standard errors of the difference, the thesis having drawn its own data sets.
    pub fn gap(&self) -> f64 {
        let error = self.here.standard_error().hypot(self.here.sd / (SETS as f64).sqrt());
        (self.here.mean - self.published).abs() / error
    }
}

fn row_name(row: usize) -> String {
    match row {
        MIXTURE => "Mixture".into(),
        KERNEL => "KDE".into(),
        _ => format!("I = {}", row + 1),
    }
}

impl Experiment for Accuracy {
    type Outcome = Errors;

    fn jobs(state: &State) -> usize {
        MODELS * SETS * state.repeats
    }

    fn run(state: &State, job: usize) -> Result<Errors, CompareError> {
        let model = &thesis_models()[job % MODELS];
        let values = model.sample(THESIS_N, &mut state.data_stream(job, 0));
        let thesis = Thesis::on_unit_interval(midpoints((0.0, 1.0), CELLS));
        let truth: Vec<f64> = thesis.grid().nodes().iter().map(|&y| model.density(y)).collect();
        let estimate = |row: usize| {
            if row == KERNEL {
                let sample = Sample::new(values.clone());
                let bandwidth = kde::bandwidth(&sample, BandwidthRule::Sj);
                return Ok(
                    kde::Model::new(&sample, bandwidth, Support::default()).estimate(thesis.grid())
                );
            }
            let terms = (row < MIXTURE).then_some(row + 1);
            let prior = FourierSettings { terms, ..FourierSettings::default() };
            thesis
                .draw(&values, prior, DRAWS, state.fit_stream(job, row))
                .map(|draws| mean(draws.densities.iter()))
        };
        let misses =
            |row| Ok(estimate(row)?.iter().zip(&truth).map(|(a, b)| (a - b).abs()).collect());
        let misses: Vec<Vec<f64>> =
            (0..PUBLISHED.len()).map(misses).collect::<Result<_, CompareError>>()?;
        let integrals = |misses: &Vec<f64>| {
            [2, 1].map(|power| misses.iter().map(|it| it.powi(power)).sum::<f64>() / CELLS as f64)
        };
        Ok(Errors {
            rows: misses.iter().map(integrals).collect(),
            pointwise: [MIXTURE, KERNEL].map(|row| misses[row].iter().map(|it| it * it).collect()),
        })
    }

    fn report(state: &State, outcomes: &[Option<Errors>]) -> Report {
        let design =
            format!("{} data sets of {THESIS_N} values a model", count(SETS * state.repeats));
        let mut cards = vec![
            table(outcomes, 0, "Table 2: mean integrated squared error"),
            table(outcomes, 1, "Table 2: mean integrated absolute error"),
        ];
        cards
            .extend((0..MODELS).map(|model| Card::chart(Width::Third, pointwise(outcomes, model))));
        let mut csv = String::from("model,data_set,fit,squared_error,absolute_error\n");
        for (job, set) in done(outcomes) {
            for (row, [squared, absolute]) in set.rows.iter().enumerate() {
                let (model, index) = (job % MODELS + 1, job / MODELS + 1);
                csv += &format!("{model},{index},{},{squared},{absolute}\n", row_name(row));
            }
        }
        Report { summary: summary(state, outcomes, design), facts: facts(outcomes), cards, csv }
    }
}

/// The cells of Table 2 that have two data sets or more.
pub fn cells(outcomes: &[Option<Errors>]) -> Vec<Cell> {
    let places =
        (0..PUBLISHED.len() * 2 * MODELS).map(|i| (i / (2 * MODELS), i / MODELS % 2, i % MODELS));
    let cells = places.filter_map(|(row, measure, model)| Cell::new(outcomes, row, measure, model));
    cells.filter(|cell| cell.here.count > 1).collect()
}

fn facts(outcomes: &[Option<Errors>]) -> Vec<Fact> {
    let gaps: Vec<f64> = cells(outcomes).iter().map(Cell::gap).collect();
    let near = gaps.iter().filter(|&&gap| gap < 3.0).count();
    let widest = gaps.iter().copied().fold(0.0, f64::max);
    let note = format!("within 3 SE; worst {widest:.1}");
    let mut facts = vec![Fact::new("Cells that agree", format!("{near} of {}", gaps.len()), note)];
    facts.extend((0..MODELS).map(|model| {
        let mean = |row| Cell::new(outcomes, row, 0, model).map(|cell| cell.here.mean);
        let ratio = mean(MIXTURE).zip(mean(KERNEL)).map(|(a, b)| format!("{:.2}", a / b));
        let published = PUBLISHED[MIXTURE][0][model] / PUBLISHED[KERNEL][0][model];
        let label = format!("Mixture ÷ KDE, model {}", model + 1);
        Fact::new(label, or_pending(ratio), format!("squared error; thesis {published:.2}"))
    }));
    facts
}

fn table(outcomes: &[Option<Errors>], measure: usize, title: &str) -> Card {
    let row = |(row, published): (usize, &[[f64; MODELS]; 2])| {
        let pair = |model: usize| {
            let here = Cell::new(outcomes, row, measure, model).map(|cell| cell.here.in_words());
            [or_pending(here), format!("{:.3}", published[measure][model])]
        };
        std::iter::once(row_name(row)).chain((0..MODELS).flat_map(pair)).collect()
    };
    let head = ["Fit", "Model 1", "Thesis", "Model 2", "Thesis", "Model 3", "Thesis"];
    Card::table(Width::Half, title, &head, PUBLISHED.iter().enumerate().map(row).collect())
        .with_note("Mean ± standard error here, then the published mean of 100 other data sets.")
}

fn pointwise(outcomes: &[Option<Errors>], model: usize) -> Plot {
    let x = midpoints((0.0, 1.0), CELLS);
    let sets = of_kind(outcomes, model, MODELS);
    let total = sets.clone().count() as f64;
    let curve = |(fit, name): (usize, &str)| {
        let mean =
            |cell: usize| sets.clone().map(|set| set.pointwise[fit][cell]).sum::<f64>() / total;
        Curve::new(&x, &(0..CELLS).map(mean).collect::<Vec<_>>(), Ink::Series(fit)).named(name)
    };
    let curves: Vec<Curve> =
        ["Fourier mixture", "KDE"].into_iter().enumerate().map(curve).collect();
    let highest = extent(curves.iter().flat_map(|curve| curve.y.iter().copied())).1;
    Plot {
        title: format!("Model {} (Figure {})", model + 1, model + 7),
        description: "The mean squared error of both estimates at each point.".into(),
        x: Axis::new("y", (0.0, 1.0)),
        y: Axis::new("Mean squared error", (0.0, 1.05 * highest)),
        legend: curves.iter().map(|curve| Key::new(&curve.name, curve.ink)).collect(),
        curves,
        ..Plot::default()
    }
}
