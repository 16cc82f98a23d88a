//! Cells and mice: the same experiments, analysed by the cell and by the mouse.

use super::{
    JOBS, Reading, SHOWN, STUDIES, all, difference_axis, difference_in_words, forest, share,
    studies_of,
};
use crate::chart::plot::{Axis, Ink, Key, Mark, Plot, Ticks, extent, jitter};
use crate::compare::CompareError;
use crate::data::Group;
use crate::lab::experiment::Experiment;
use crate::lab::report::{Card, Fact, Report, Width};
use crate::lab::state::State;
use crate::number::{count, percent, short};
use crate::rng::{Purpose, normal, stream};
use crate::words::terms::counted;

const NAMES: [&str; 2] = ["Control", "Treated"];

pub struct Mice;

/// Each mouse's cells. More mice or cells leave those before as they were.
fn cells(state: &State, study: usize, group: usize) -> Vec<Vec<f64>> {
    let of_mouse = |mouse: usize| {
        let rng = &mut stream(state.seed, Purpose::Simulation, 2 * mouse + group, study);
        let level = group as f64 * state.difference + state.intraclass.sqrt() * normal(rng);
        (0..state.cells).map(|_| level + (1.0 - state.intraclass).sqrt() * normal(rng)).collect()
    };
    (0..state.mice).map(of_mouse).collect()
}

impl Experiment for Mice {
    /// For each study: by the cell, and by the mouse.
    type Outcome = Vec<[Reading; 2]>;

    fn jobs(_: &State) -> usize {
        JOBS
    }

    fn run(state: &State, job: usize) -> Result<Self::Outcome, CompareError> {
        let study = |study: usize| {
            let plain =
                [0, 1].map(|group| Group::new(NAMES[group], cells(state, study, group).concat()));
            let rows = state.mice * state.cells;
            let nested = [0, 1].map(|group| Group {
                ids: Some(
                    (0..rows).map(|row| ((group * rows + row) / state.cells) as f64).collect(),
                ),
                ..plain[group].clone()
            });
            Ok([Reading::of(plain, state)?, Reading::of(nested, state)?])
        };
        studies_of(job).map(study).collect()
    }

    fn report(state: &State, outcomes: &[Option<Self::Outcome>]) -> Report {
        let summary = vec![
            format!(
                "{} of {} in each group",
                counted(state.mice, "mouse"),
                counted(state.cells, "cell")
            ),
            format!("{} of the variance between mice", percent(state.intraclass)),
            difference_in_words(state),
        ];
        let Some(studies) = all(outcomes) else { return Report { summary, ..Report::default() } };
        let (values, ways) = (state.mice * state.cells, ["cells", "mice"]);
        // Kish's design effect.
        let worth = values as f64 / (1.0 + (state.cells - 1) as f64 * state.intraclass);
        let found = if state.difference == 0.0 { "False alarms" } else { "Found" };
        let of_all = |way: usize| {
            let note = format!("of {STUDIES}; the first has {}", studies[0][way].p_in_words());
            Fact::new(
                format!("{found}, counting {}", ways[way]),
                share(&studies, |it| it[way].is_significant()),
                note,
            )
        };
        let worth = Fact::new(
            format!("{} cells are worth", count(values)),
            short(worth, 2),
            "independent values",
        );
        let shown = studies[..SHOWN].iter().flatten().map(|it| it.interval_95);
        let x = difference_axis(shown, 1.0);
        let intervals = |way: usize| {
            let ink = |it: &Reading| if it.is_significant() { Ink::Series(3) } else { Ink::Muted };
            let rows = studies.iter().map(|it| (it[way].interval_95, ink(&it[way])));
            Plot {
                legend: vec![
                    Key::new("p < 0.05", Ink::Series(3)),
                    Key::new("Not significant", Ink::Muted),
                ],
                caption: format!("95% intervals of {SHOWN} experiments."),
                ..forest(&format!("Counting {}", ways[way]), x.clone(), rows)
            }
        };
        let cards = [first_experiment(state), intervals(0), intervals(1)]
            .map(|plot| Card::chart(Width::Third, plot));
        Report {
            summary,
            facts: vec![worth, of_all(0), of_all(1)],
            cards: cards.into(),
            ..Report::default()
        }
    }
}

fn first_experiment(state: &State) -> Plot {
    let (mut marks, mut values) = (Vec::new(), Vec::new());
    for group in 0..2 {
        for (mouse, cells) in cells(state, 0, group).into_iter().enumerate() {
            let (x, ink) = ((group * state.mice + mouse + 1) as f64, Ink::Series(group));
            let points =
                cells.iter().enumerate().map(|(i, &y)| (x + 0.7 * jitter(i).1, y)).collect();
            let at = (x, cells.iter().sum::<f64>() / cells.len() as f64);
            let radius = (40.0 / state.mice as f64).clamp(4.5, 6.0);
            marks.extend([Mark::Cloud { points, ink }, Mark::Dot { at, radius, ink: Ink::Text }]);
            values.extend(cells);
        }
    }
    Plot {
        title: "The first experiment".into(),
        description: "Each mouse's cells, with their mean.".into(),
        x: Axis::new("Mouse", (0.4, 2.0 * state.mice as f64 + 0.6)).with_ticks(Ticks::Whole),
        y: Axis::new("Value", extent(values)).padded(0.04, 0.04),
        marks,
        legend: (0..2).map(|group| Key::new(NAMES[group], Ink::Series(group))).collect(),
        caption: "Large dots: each mouse’s mean.".into(),
        ..Plot::default()
    }
}
