//! Inside the thesis model: its basis (Figure 1), the fit for each fixed I (Figures 2 and 3), and
//! the weights with which it averages them.

use crate::chart::plot::{Axis, Curve, Ink, Key, Plot, Style, Ticks};
use crate::compare::CompareError;
use crate::data::Grid;
use crate::estimator::series::fourier::basis;
use crate::lab::experiment::Experiment;
use crate::lab::fit::{Estimate, estimates, given, settings};
use crate::lab::report::{
    Card, Report, Width, dashed, dashed_key, hold_estimates, ordinals, strip, truth_plot,
};
use crate::lab::state::State;
use crate::lab::truth::label;
use crate::number::{percent, significant};
use crate::settings::Method;
use crate::study::error::squared_error;
use serde::{Deserialize, Serialize};

const MIXTURE_DRAWS: usize = 6000;
const FIXED_DRAWS: usize = 800;
const BASIS_SHOWN: [usize; 4] = [1, 2, 3, 10];

/// Job 0 is the mixture, and job I the fit with I terms.
pub struct Inside;

#[derive(Serialize, Deserialize)]
pub struct SeriesFit {
    pub estimate: Estimate,
    pub error: f64,
}

impl Experiment for Inside {
    type Outcome = SeriesFit;

    fn jobs(state: &State) -> usize {
        1 + state.prior().max_terms
    }

    fn run(state: &State, job: usize) -> Result<SeriesFit, CompareError> {
        let populations = &state.populations()[..1];
        let draws = if job == 0 { MIXTURE_DRAWS } else { FIXED_DRAWS };
        let mut settings = settings(state, populations, Method::Fourier, draws);
        settings.fourier.terms = (job > 0).then_some(job);
        settings.keep_draws &= job == 0;
        let estimate = estimates(state, populations, &settings)?.groups.remove(0);
        let error = squared_error(&populations[0], &estimate.x, &estimate.mean);
        Ok(SeriesFit { estimate, error })
    }

    fn report(state: &State, outcomes: &[Option<SeriesFit>]) -> Report {
        let (population, values) = state.first();
        let mut summary = vec![label(&population), state.size_in_words(), state.prior_in_words()];
        summary.extend(given(state, std::slice::from_ref(&population)));
        let Some(mixture) = &outcomes[0] else { return Report { summary, ..Report::default() } };
        let truth = truth_plot("The average over I", &[population]);
        let ink = Ink::Series(0);
        let with_fit = |fit: &SeriesFit| {
            let mut plot = truth.clone();
            plot.curves.push(fit.estimate.curve(ink).named("Estimate"));
            plot.caption = format!("Error {}", significant(fit.error, 2));
            plot
        };
        let legend = vec![Key::new("Posterior mean", ink), dashed_key("Truth", Ink::Text)];
        let averaged = Plot { legend, strips: vec![strip(&values, ink)], ..with_fit(mixture) };
        let caption = format!("{}, squared and integrated.", averaged.caption);
        let mut averaged = Card::chart(Width::Third, Plot { caption, ..averaged });
        averaged.add_draws(&mixture.estimate, ink);
        let mut cards = vec![
            Card::chart(Width::Third, basis_plot(state)),
            Card::chart(Width::Third, weights_plot(state, &mixture.estimate.terms)),
            averaged,
        ];
        for (terms, fit) in outcomes.iter().enumerate().skip(1) {
            let mut plot = fit.as_ref().map_or_else(|| truth.clone(), with_fit);
            plot.title = format!("I = {terms}");
            plot.caption += &format!(", weight {}", percent(mixture.estimate.terms[terms - 1]));
            (plot.x.title, plot.y.title) = Default::default();
            cards.push(Card::chart(Width::Fifth, plot));
        }
        hold_estimates(&mut cards[2..3]);
        hold_estimates(&mut cards[3..]);
        Report { summary, cards, ..Report::default() }
    }
}

fn basis_plot(state: &State) -> Plot {
    let grid = Grid::even(0.0, 1.0, 200);
    let curve = |(index, &i): (usize, &usize)| {
        let at = |&y: &f64| {
            let mut row = vec![0.0; i];
            basis(y, &mut row);
            row[i - 1]
        };
        let y: Vec<f64> = grid.nodes().iter().map(at).collect();
        let width = 2.75 - 0.5 * index as f64;
        Curve {
            width,
            ..Curve::new(grid.nodes(), &y, Ink::Series(index)).named(format!("i = {i}"))
        }
    };
    let curves: Vec<Curve> = BASIS_SHOWN.iter().enumerate().map(curve).collect();
    let sd = |i: usize| significant(((i + i % 2) as f64).powf(-state.p - 0.5), 2);
    Plot {
        title: "The basis (Figure 1)".into(),
        description: "Sines and cosines of rising frequency on the unit interval.".into(),
        x: Axis::new("y", (0.0, 1.0)),
        y: Axis::new("φᵢ(y)", (-1.5, 1.5)),
        legend: curves.iter().map(|curve| Key::new(&curve.name, curve.ink)).collect(),
        curves: curves.into_iter().rev().collect(),
        caption: format!("Prior SD of β₁: {}. Of β₁₀: {}.", sd(1), sd(10)),
        ..Plot::default()
    }
}

fn weights_plot(state: &State, posterior: &[f64]) -> Plot {
    let x = ordinals(posterior.len());
    let odds = || x.iter().map(|terms| (-state.gamma * terms).exp());
    let prior: Vec<f64> = odds().map(|it| it / odds().sum::<f64>()).collect();
    let bars = Curve::new(&x, posterior, Ink::Series(0)).named("Posterior");
    let highest = posterior.iter().chain(&prior).fold(0.4, |a, &b| b.max(a));
    let mean: f64 = x.iter().zip(posterior).map(|(terms, weight)| terms * weight).sum();
    Plot {
        title: "How many terms?".into(),
        description: "The prior and the posterior probability of each number of terms.".into(),
        x: Axis::new("Number of terms, I", (0.4, x.len() as f64 + 0.6)).with_ticks(Ticks::Whole),
        y: Axis::new("Probability", (0.0, (1.1 * highest).min(1.0))).with_ticks(Ticks::Percent),
        curves: vec![
            Curve { style: Style::Bars, width: 0.75, opacity: 0.8, ..bars },
            dashed(Curve::new(&x, &prior, Ink::Text)).named("Prior"),
        ],
        legend: vec![Key::new("Posterior", Ink::Series(0)), dashed_key("Prior", Ink::Text)],
        caption: format!("Posterior mean of I: {mean:.1}."),
        ..Plot::default()
    }
}
