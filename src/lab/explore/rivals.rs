//! The thesis model, the mixture and the kernel estimate on one sample, with their errors.

use crate::chart::plot::{Ink, Plot};
use crate::compare::CompareError;
use crate::lab::experiment::Experiment;
use crate::lab::fit::{Estimate, estimates, method_name, settings};
use crate::lab::report::{Card, Fact, Report, Width, hold_estimates, strip, truth_plot};
use crate::lab::state::State;
use crate::lab::truth::label;
use crate::number::significant;
use crate::result::Uncertainty;
use crate::settings::Method;
use crate::study::error::squared_error;
use serde::{Deserialize, Serialize};

const METHODS: [Method; 3] = [Method::Fourier, Method::Dpm, Method::Kde];

const DRAWS: usize = 1000;

pub struct Rivals;

#[derive(Serialize, Deserialize)]
pub struct Entry {
    estimate: Estimate,
    pub error: f64,
}

impl Experiment for Rivals {
    type Outcome = Entry;

    fn jobs(_: &State) -> usize {
        METHODS.len()
    }

    fn run(state: &State, job: usize) -> Result<Entry, CompareError> {
        let (populations, method) = (&state.populations()[..1], METHODS[job]);
        let mut settings = settings(state, populations, method, DRAWS);
        if method == Method::Kde {
            // The plain kernel estimate knows no bounds, and what it spills counts against it.
            settings.bounds = (None, None);
        }
        let estimate = estimates(state, populations, &settings)?.groups.remove(0);
        Ok(Entry { error: squared_error(&populations[0], &estimate.x, &estimate.mean), estimate })
    }

    fn report(state: &State, outcomes: &[Option<Entry>]) -> Report {
        let (population, values) = state.first();
        let summary = vec![label(&population), state.size_in_words(), state.prior_in_words()];
        let mut report = Report { summary, ..Report::default() };
        let truth = truth_plot("", &[population]);
        let least = outcomes.iter().flatten().map(|entry| entry.error).fold(f64::MAX, f64::min);
        for (index, (method, entry)) in METHODS.into_iter().zip(outcomes).enumerate() {
            let Some(Entry { estimate, error }) = entry else { continue };
            let (name, ink) = (method_name(method), Ink::Series(index));
            let rank = match error / least {
                ..=1.0 => "the least squared error".into(),
                ratio => format!("{ratio:.2} times the least"),
            };
            report.facts.push(Fact::new(name, significant(*error, 3), rank));
            let band = Uncertainty::of(method).word();
            let mut plot = Plot {
                title: name.into(),
                caption: format!("Dashed: truth. Band: 95% {band}."),
                strips: vec![strip(&values, ink)],
                ..truth.clone()
            };
            plot.curves.push(estimate.curve(ink).named("Estimate"));
            let mut card = Card::chart(Width::Third, plot);
            card.add_draws(estimate, ink);
            report.cards.push(card);
        }
        hold_estimates(&mut report.cards);
        report
    }
}
