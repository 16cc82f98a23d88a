//! "Not significant" against "similar": the same studies, held against zero and against a tolerance.

use super::{
    JOBS, Reading, SHOWN, STUDIES, all, difference_axis, difference_in_words, forest, share,
    studies_of,
};
use crate::chart::plot::{Ink, Key, Mark, Plot};
use crate::compare::CompareError;
use crate::data::Group;
use crate::lab::experiment::Experiment;
use crate::lab::report::{Card, Fact, Report, Width};
use crate::lab::state::State;
use crate::lab::truth::adjustable;
use crate::result::Verdict;

const VERDICTS: [(Verdict, &str, Ink); 3] = [
    (Verdict::Similar, "Similar", Ink::Series(2)),
    (Verdict::Different, "Different", Ink::Series(3)),
    (Verdict::Undecided, "Undecided", Ink::Muted),
];

pub struct Significance;

impl Experiment for Significance {
    type Outcome = Vec<Reading>;

    fn jobs(_: &State) -> usize {
        JOBS
    }

    fn run(state: &State, job: usize) -> Result<Vec<Reading>, CompareError> {
        let group = |study: usize, group: usize| {
            let population = adjustable(group as f64 * state.difference, 1.0);
            Group::new(
                group.to_string(),
                population.sample(state.n, &mut state.data_stream(study, group)),
            )
        };
        studies_of(job).map(|study| Reading::of([0, 1].map(|it| group(study, it)), state)).collect()
    }

    fn report(state: &State, outcomes: &[Option<Vec<Reading>>]) -> Report {
        let margin = state.margin;
        let summary = vec![
            state.size_in_words(),
            difference_in_words(state),
            format!("tolerance {margin} SD"),
        ];
        let Some(studies) = all(outcomes) else { return Report { summary, ..Report::default() } };
        let truth = match state.difference - margin {
            ..0.0 => "Within",
            0.0 => "At",
            _ => "Beyond",
        };
        let of_all = format!("of {STUDIES} studies");
        let with = |verdict| share(&studies, |it| it.verdict == verdict);
        let facts = vec![
            Fact::new("The truth", truth, "the tolerance"),
            Fact::new("Not significant", share(&studies, |it| !it.is_significant()), &of_all),
            Fact::new("Similar", with(Verdict::Similar), of_all),
            Fact::new(
                "Undecided",
                with(Verdict::Undecided),
                format!("different: {}", with(Verdict::Different)),
            ),
        ];
        let x = difference_axis(studies[..SHOWN].iter().map(|it| it.interval_95), 1.15 * margin);

        let ink = |it: &Reading| if it.is_significant() { Ink::Series(1) } else { Ink::Muted };
        let tested = Plot {
            legend: vec![
                Key::new("p < 0.05", Ink::Series(1)),
                Key::new("Not significant", Ink::Muted),
            ],
            caption: format!("95% intervals of {SHOWN} studies."),
            ..forest(
                "Is the difference zero?",
                x.clone(),
                studies.iter().map(|it| (it.interval_95, ink(it))),
            )
        };
        let ink = |it: &Reading| {
            VERDICTS.iter().find(|kind| kind.0 == it.verdict).map_or(Ink::Muted, |kind| kind.2)
        };
        let mut judged = Plot {
            legend: VERDICTS.iter().map(|&(_, name, ink)| Key::new(name, ink)).collect(),
            caption: "Their 90% intervals. Shaded: the tolerance.".into(),
            ..forest("Is it small enough?", x, studies.iter().map(|it| (it.interval_90, ink(it))))
        };
        judged.marks.push(Mark::Span { from: -margin, to: margin, ink: Ink::Accent });
        let cards = vec![
            Card::chart(Width::Third, tested),
            Card::chart(Width::Third, judged).dragging("margin"),
        ];
        Report { summary, facts, cards, ..Report::default() }
    }
}
