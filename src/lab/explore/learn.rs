//! Watch it learn: the posterior of one or two densities, and of their distance, beside the truth.

use crate::chart::plot::{Axis, Curve, Ink, Key, Mark, Plot, Ticks};
use crate::compare::CompareError;
use crate::data::Sample;
use crate::lab::experiment::Experiment;
use crate::lab::fit::{Estimate, Estimates, estimates, given, method_name, settings};
use crate::lab::report::{
    Card, Fact, MOST_DOTS, Report, Width, dashed, dashed_key, hold_estimates, strip, truth_plot,
};
use crate::lab::state::State;
use crate::lab::thesis::share_below;
use crate::lab::truth::{self, epsilon_zero, label, midpoints};
use crate::number::{chance, short, significant};
use crate::result::Uncertainty;
use crate::settings::Method;
use crate::study::error::squared_error;
use crate::study::population::Population;
use serde::{Deserialize, Serialize};

const DRAWS: usize = 2000;

pub struct Learn;

#[derive(Serialize, Deserialize)]
pub struct Lesson {
    pub estimates: Vec<Estimate>,
    /// With two populations, the draws of M.
    pub distances: Vec<f64>,
    /// The true M of two populations, or the squared error of the estimate of one.
    pub gap: f64,
}

impl Experiment for Learn {
    type Outcome = Lesson;

    fn run(state: &State, _: usize) -> Result<Lesson, CompareError> {
        let populations = state.populations();
        let settings = settings(state, &populations, state.method, DRAWS);
        let Estimates { groups: estimates, distances } = estimates(state, &populations, &settings)?;
        let gap = match &populations[..] {
            [a, b] => truth::distance(a, b),
            _ => squared_error(&populations[0], &estimates[0].x, &estimates[0].mean),
        };
        Ok(Lesson { estimates, distances, gap })
    }

    fn report(state: &State, outcomes: &[Option<Lesson>]) -> Report {
        let populations = state.populations();
        let names: Vec<String> = populations.iter().map(label).collect();
        let summary =
            vec![names.join(" against "), state.size_in_words(), method_name(state.method).into()];
        let mut report = Report { summary, ..Report::default() };
        if state.method == Method::Fourier {
            report.summary.push(state.prior_in_words());
            report.summary.extend(given(state, &populations));
        }
        let Some(lesson) = &outcomes[0] else { return report };
        let so_far = if state.n == 0 { "no data yet: this is the prior" } else { "values so far" };
        report.facts.push(Fact::new("Sample size", state.size_in_words(), so_far));
        report.cards.push(densities(state, &populations, lesson));
        hold_estimates(&mut report.cards);
        if lesson.distances.is_empty() {
            let error = significant(lesson.gap, 3);
            report.facts.push(Fact::new("Squared error", error, "∫(estimate − truth)²"));
            return report;
        }
        let draws = Sample::new(lesson.distances.clone());
        let [lower, median, upper] =
            [0.05, 0.5, 0.95].map(|it| format!("{:.3}", draws.quantile(it)));
        let probability = chance(share_below(draws.values(), state.epsilon));
        let name = if state.epsilon == epsilon_zero() { "ε₀" } else { "ε" };
        let tolerance = format!("{name} = {}", short(state.epsilon, 4));
        report.facts.extend([
            Fact::new("True M", format!("{:.3}", lesson.gap), "∫(f₁ − f₂)²"),
            Fact::new("Estimated M", median, format!("90% interval: {lower} to {upper}")),
            Fact::new(format!("P(M < {name})"), probability, &tolerance),
        ]);
        report.summary.push(tolerance);
        let curve = probabilities(&draws, lesson.gap, state.epsilon, name);
        report.cards.push(Card::chart(Width::Narrow, curve).dragging("epsilon"));
        report
    }
}

fn densities(state: &State, populations: &[Population], lesson: &Lesson) -> Card {
    let title = if state.n == 0 { "The prior and the truth" } else { "Estimates and the truth" };
    let mut plot = truth_plot(title, populations);
    for (group, (population, estimate)) in populations.iter().zip(&lesson.estimates).enumerate() {
        let ink = Ink::Series(group);
        plot.curves.push(estimate.curve(ink).named(label(population)));
        plot.strips.push(strip(&state.values(population, group), ink));
        plot.legend.push(Key::new(label(population), ink));
    }
    plot.legend.push(dashed_key("Truth", Ink::Text));
    let bands = Uncertainty::of(state.method).word();
    let draws = if state.curves { " Thin curves: draws." } else { "" };
    let dots = if state.n > MOST_DOTS {
        format!("the first {MOST_DOTS} values")
    } else {
        "the data".into()
    };
    plot.caption = format!("Shading: 95% {bands} bands. Dots: {dots}.{draws}");
    let mut card =
        Card::chart(if populations.len() == 1 { Width::Full } else { Width::Wide }, plot);
    for (group, estimate) in lesson.estimates.iter().enumerate() {
        card.add_draws(estimate, Ink::Series(group));
    }
    card
}

/// Figures 10 and 11 of the thesis.
fn probabilities(draws: &Sample, truth: f64, tolerance: f64, name: &str) -> Plot {
    // The axis grows by doubling, so that it seldom moves while values arrive.
    let least = (1.7 * truth).max(4.0 * epsilon_zero());
    let end = least * (draws.quantile(0.8) / least).max(1.0).log2().ceil().exp2();
    let end = end.max(tolerance);
    let mut x = midpoints((0.0, end), 120);
    x.insert(0, 0.0);
    let below = |epsilon: f64| share_below(draws.values(), epsilon);
    let y: Vec<f64> = x.iter().map(|&epsilon| below(epsilon)).collect();
    let truth_line = dashed(Curve::new(&[truth; 2], &[0.0, 1.0], Ink::Series(2)));
    Plot {
        title: "How far apart are they?".into(),
        description: format!(
            "The probability that M is below ε: {} at {name}, and {} at the true M.",
            chance(below(tolerance)),
            chance(below(truth))
        ),
        x: Axis::new("Tolerance ε", (0.0, end)),
        y: Axis::new("Probability, P(M < ε)", (0.0, 1.0)).with_ticks(Ticks::Percent),
        legend: vec![dashed_key("True M", truth_line.ink)],
        curves: vec![
            truth_line,
            Curve { width: 2.75, ..Curve::new(&x, &y, Ink::Text).named("P(M < ε)") },
        ],
        marks: vec![
            Mark::Span { from: 0.0, to: tolerance, ink: Ink::Accent },
            Mark::Marker {
                x: tolerance,
                y: below(tolerance),
                ink: Ink::Accent,
                label: name.into(),
            },
        ],
        caption: "ε₀ is the M of two standard normal curves one SD apart.".into(),
        ..Plot::default()
    }
}
