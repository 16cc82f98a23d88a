//! Figures 12 to 17 of the thesis: P(M < ε₀) for samples of one population, and of two.

use super::{Average, THESIS_N, done, or_pending, summary};
use crate::chart::plot::{Axis, Curve, Ink, Mark, Plot, Style, Ticks};
use crate::compare::CompareError;
use crate::data::{Grid, Sample};
use crate::lab::experiment::Experiment;
use crate::lab::report::{Card, Report, Width, ordinals};
use crate::lab::state::State;
use crate::lab::thesis::{Thesis, distances, share_below};
use crate::lab::truth::{self, epsilon_zero};
use crate::number::{chance, count, percent};
use crate::settings::{CERTAINTY, FourierSettings};
use crate::study::population::thesis_models;
use std::sync::LazyLock;

/// A probability from this many draws has a standard error of about 0.01.
const DRAWS: usize = 2000;
/// The trapezoid rule on this many steps is exact to rounding for ten terms.
const STEPS: usize = 64;
const FIRST_FIGURE: usize = 12;
/// Each figure's two models, their distance as published, and the thesis's word for the result.
const FIGURES: [([usize; 2], &str, &str); 6] = [
    ([0, 0], "0", "“reasonable”"),
    ([1, 1], "0", "“reasonable”"),
    ([2, 2], "0", "“reasonable”"),
    ([0, 1], "0.118", "“reasonable”"),
    ([0, 2], "1.280", "“low”"),
    ([1, 2], "0.881", "“low”"),
];
/// The figures take turns. Those of two populations have twice the data sets.
const TURNS: [usize; 9] = [0, 1, 2, 3, 4, 5, 3, 4, 5];
const ROUNDS: usize = 50;

static DISTANCES: LazyLock<[f64; 6]> = LazyLock::new(|| {
    let models = thesis_models();
    FIGURES.map(|([a, b], ..)| truth::distance(&models[a], &models[b]))
});

pub struct Similarity;

fn figure_of(job: usize) -> usize {
    TURNS[job % TURNS.len()]
}

/// The probabilities so far of the figure with this index.
pub fn probabilities(outcomes: &[Option<f64>], figure: usize) -> Sample {
    Sample::new(done(outcomes).filter(|it| figure_of(it.0) == figure).map(|it| *it.1).collect())
}

impl Experiment for Similarity {
    /// P(M < ε₀).
    type Outcome = f64;

    fn jobs(state: &State) -> usize {
        TURNS.len() * ROUNDS * state.repeats
    }

    fn run(state: &State, job: usize) -> Result<f64, CompareError> {
        let thesis = Thesis::on_unit_interval(Grid::even(0.0, 1.0, STEPS).nodes().to_vec());
        let [a, b] = [0, 1].map(|group| {
            let model = &thesis_models()[FIGURES[figure_of(job)].0[group]];
            let values = model.sample(THESIS_N, &mut state.data_stream(job, group));
            thesis.draw(&values, FourierSettings::default(), DRAWS, state.fit_stream(job, group))
        });
        let (a, b) = (a?.densities, b?.densities);
        Ok(share_below(&distances(thesis.grid(), a.iter().zip(b.iter())), epsilon_zero()))
    }

    fn report(state: &State, outcomes: &[Option<f64>]) -> Report {
        let design = format!("{} pairs of samples of {THESIS_N} values", count(outcomes.len()));
        let mut summary = summary(state, outcomes, design);
        summary.insert(1, format!("ε₀ = {:.4}", epsilon_zero()));
        let (mut cards, mut rows) = (Vec::new(), Vec::new());
        for (figure, ([a, b], published, word)) in FIGURES.into_iter().enumerate() {
            let title =
                format!("Model {} against {} (Figure {})", a + 1, b + 1, figure + FIRST_FIGURE);
            let found = probabilities(outcomes, figure);
            let average = Average::of(found.values().iter().copied());
            let share = |cases: usize| {
                or_pending(average.map(|it| percent(cases as f64 / it.count as f64)))
            };
            rows.push(vec![
                title.clone(),
                format!("{:.3}", DISTANCES[figure]),
                published.into(),
                or_pending(average.map(Average::in_words)),
                word.into(),
                share(found.len() - found.count_below(CERTAINTY)),
                share(found.count_below(1.0 - CERTAINTY)),
            ]);
            let planned = (0..outcomes.len()).filter(|&job| figure_of(job) == figure).count();
            let ink = Ink::Series(usize::from(a != b));
            cards.push(Card::chart(Width::Third, Plot { title, ..ranks(&found, planned, ink) }));
        }
        let head =
            ["Samples", "True M", "Thesis", "Mean P(M < ε₀)", "Thesis", "P over 95%", "P under 5%"];
        cards.push(Card::table(Width::Full, "Figures 12 to 17 in numbers", &head, rows).with_note(
            "Mean ± standard error. The thesis plots its probabilities and prints no means.",
        ));
        let mut csv = String::from("figure,model_a,model_b,data_set,probability\n");
        for (job, probability) in done(outcomes) {
            let (figure, [a, b]) = (figure_of(job) + FIRST_FIGURE, FIGURES[figure_of(job)].0);
            csv += &format!("{figure},{},{},{},{probability}\n", a + 1, b + 1, job + 1);
        }
        Report { summary, cards, csv, ..Report::default() }
    }
}

fn ranks(found: &Sample, planned: usize, ink: Ink) -> Plot {
    let dots = Curve::new(&ordinals(found.len()), found.values(), ink).named("P(M < ε₀)");
    let mean = Average::of(found.values().iter().copied()).map(|it| it.mean);
    let level = |y: f64| Mark::Level { y, label: String::new() };
    // The line keeps the curve whole where the dots crowd each other out.
    let line = Curve { width: 1.75, fill: 0.08, ..dots.clone().named("") };
    Plot {
        description: "One probability for each pair of samples, in ascending order.".into(),
        x: Axis::new("Pairs of samples, sorted", (0.0, planned as f64 + 1.0))
            .with_ticks(Ticks::Whole),
        y: Axis::new(format!("P(M < ε₀), mean {}", or_pending(mean.map(chance))), (0.0, 1.0))
            .with_ticks(Ticks::Percent),
        curves: vec![Curve { style: Style::Dots, width: 1.1, ..dots }, line],
        marks: mean.map(level).into_iter().collect(),
        ..Plot::default()
    }
}
