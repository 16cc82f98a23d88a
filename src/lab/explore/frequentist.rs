//! The frequentist series: its cut-off, chosen by cross-validation, and its negative parts.

use crate::chart::plot::{Axis, Curve, Ink, Key, Mark, Plot, Ticks, extent};
use crate::compare::CompareError;
use crate::lab::experiment::Experiment;
use crate::lab::projection::{Projection, corrected};
use crate::lab::report::{
    Card, Fact, Report, Width, dashed, dashed_key, hold_estimates, ordinals, strip, truth_plot,
};
use crate::lab::state::{MAX_CUTOFF, State};
use crate::lab::truth::{label, midpoints, window};
use crate::number::significant;
use crate::study::error::integrate;
use serde::{Deserialize, Serialize};

const CELLS: usize = 500;

/// The series lives on the population's window, which for the thesis's models is [0, 1].
pub struct Frequentist;

#[derive(Serialize, Deserialize)]
pub struct Truncation {
    pub cutoff: usize,
    x: Vec<f64>,
    raw: Vec<f64>,
    corrected: Vec<f64>,
    /// The integrated squared error of the raw estimate for I = 1, 2, …
    pub errors: Vec<f64>,
    /// The same as cross-validation sees it, given the error at I = 0, which it cannot know.
    pub scores: Vec<f64>,
    pub corrected_error: f64,
}

impl Experiment for Frequentist {
    type Outcome = Truncation;

    fn run(state: &State, _: usize) -> Result<Truncation, CompareError> {
        let (population, values) = state.first();
        let (from, to) = window(std::slice::from_ref(&population));
        let length = to - from;
        let mapped: Vec<f64> = values.iter().map(|x| (x - from) / length).collect();
        let series = Projection::new(&mapped, MAX_CUTOFF);
        let (x, y) = (midpoints((from, to), CELLS), midpoints((0.0, 1.0), CELLS));
        let raw =
            |cutoff| -> Vec<f64> { series.raw(cutoff, &y).iter().map(|f| f / length).collect() };
        let truth: Vec<f64> = x.iter().map(|&x| population.density(x)).collect();
        let missed = |x: f64| if (from..=to).contains(&x) { 0.0 } else { population.density(x) };
        let outside = integrate(population.bounds, 2000, |x| missed(x).powi(2));
        let error = |estimate: &[f64]| {
            let squares = estimate.iter().zip(&truth).map(|(a, b)| (a - b).powi(2));
            outside + squares.sum::<f64>() * length / CELLS as f64
        };
        let cutoff = if state.cutoff == 0 { series.cross_validated() } else { state.cutoff };
        let (flat_error, corrected) = (error(&raw(0)), corrected(&raw(cutoff)));
        Ok(Truncation {
            cutoff,
            raw: raw(cutoff),
            errors: (1..=MAX_CUTOFF).map(|cutoff| error(&raw(cutoff))).collect(),
            scores: series.scores().iter().map(|score| flat_error + score / length).collect(),
            corrected_error: error(&corrected),
            corrected,
            x,
        })
    }

    fn report(state: &State, outcomes: &[Option<Truncation>]) -> Report {
        let (population, values) = state.first();
        let rule = match state.cutoff {
            0 => "I by cross-validation".into(),
            cutoff => format!("I = {cutoff}"),
        };
        let summary = vec![label(&population), state.size_in_words(), rule];
        let Some(fit) = &outcomes[0] else { return Report { summary, ..Report::default() } };

        let mut plot = truth_plot("The series and its correction", &[population]);
        let raw = Curve::new(&fit.x, &fit.raw, Ink::Series(1)).named("Raw series");
        let mended = Curve::new(&fit.x, &fit.corrected, Ink::Series(0)).named("Corrected");
        plot.legend = vec![
            Key::new(&raw.name, raw.ink),
            Key::new(&mended.name, mended.ink),
            dashed_key("Truth", Ink::Text),
        ];
        plot.curves.extend([Curve { width: 1.5, ..raw }, Curve { fill: 0.08, ..mended }]);
        plot.y.range.0 = -0.2 * plot.y.range.1;
        plot.marks.push(Mark::Level { y: 0.0, label: String::new() });
        plot.strips.push(strip(&values, Ink::Series(0)));
        plot.caption = "The correction lowers the series, then cuts it at zero.".into();

        let (least, best) = fit.errors.iter().zip(1..).fold((f64::MAX, 1), |best, (&error, i)| {
            if error < best.0 { (error, i) } else { best }
        });
        let how = if state.cutoff == 0 { "chosen by cross-validation" } else { "set by you" };
        let error = |error| significant(error, 3);
        let facts = vec![
            Fact::new("Cut-off", format!("I = {}", fit.cutoff), how),
            Fact::new(
                "Squared error, raw",
                error(fit.errors[fit.cutoff - 1]),
                "∫(series − truth)²",
            ),
            Fact::new("Corrected", error(fit.corrected_error), "with no negative part"),
            Fact::new(
                "Best in hindsight",
                format!("I = {best}"),
                format!("raw error {}", error(least)),
            ),
        ];
        let mut cards = vec![
            Card::chart(Width::Wide, plot),
            Card::chart(Width::Narrow, risks(fit)).dragging("cutoff"),
        ];
        hold_estimates(&mut cards[..1]);
        Report { summary, facts, cards, ..Report::default() }
    }
}

fn risks(fit: &Truncation) -> Plot {
    let x = ordinals(MAX_CUTOFF);
    let (lowest, highest) = extent(fit.errors.iter().chain(&fit.scores).copied());
    let scores = Curve::new(&x, &fit.scores, Ink::Series(1)).named("Cross-validation");
    let (at, label) = (fit.cutoff - 1, format!("I = {}", fit.cutoff));
    Plot {
        title: "Bias against variance".into(),
        description: "The true error and its cross-validated estimate for each cut-off.".into(),
        x: Axis::new("Cut-off, I", (0.0, MAX_CUTOFF as f64)).with_ticks(Ticks::Whole),
        y: Axis::new("Squared error", (1.1 * lowest.min(0.0), 1.05 * highest)),
        legend: vec![Key::new(&scores.name, scores.ink), dashed_key("True error", Ink::Text)],
        curves: vec![dashed(Curve::new(&x, &fit.errors, Ink::Text)).named("True error"), scores],
        marks: vec![Mark::Marker { x: x[at], y: fit.scores[at], ink: Ink::Accent, label }],
        caption: "Cross-validation knows the error only up to a constant.".into(),
        ..Plot::default()
    }
}
