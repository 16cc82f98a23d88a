//! One group, from its own values alone.

use super::dependence::design_effect;
use crate::data::frame::{Continuous, Frame};
use crate::data::group::Censored;
use crate::data::recording::{Recording, has_a_shape};
use crate::data::{Grid, Group, Observed, Sample};
use crate::effects::{GroupEffects, GroupUnits};
use crate::estimator::planner::{Candidates, adapts};
use crate::floats::Floats;
use crate::pair::cells::Fitted;
use crate::result::Statistics;
use crate::settings::{MIN_GROUP_SIZE, Settings};

const MOST_POINTS: usize = 500;

pub struct GroupSetup {
    pub name: String,
    pub n: usize,
    pub nominal: bool,
    /// Whether the values are codes for words, which have no ratio.
    pub labelled: bool,
    pub censored: Vec<Censored>,
    pub missing: usize,
    pub statistics: Statistics,
    /// The values, or evenly spaced ranks of many.
    pub points: Floats,
    pub effects: GroupEffects,
    pub observed: Observed,
    /// As found, whether or not the method adapts to it.
    pub recording: Recording,
    /// Missing if the values are too few for a distribution.
    pub frame: Option<Frame>,
    /// Missing if they have no density.
    pub candidates: Option<Candidates>,
}

impl GroupSetup {
    pub fn new(
        group: &Group,
        units: &GroupUnits,
        unit_count: usize,
        sample: Sample,
        effects: GroupEffects,
        settings: &Settings,
    ) -> Self {
        let (n, nominal) = (group.size(), group.nominal == Some(true));
        let mut observed = Observed::new(group, sample, units.weights.as_deref());
        let (statistics, points) = (statistics(&observed, &effects), points(&observed.sample));
        if units.repeated {
            observed.size /= design_effect(group, units, unit_count, &observed);
        }
        observed.sweep();
        let recording = Recording::find(group, &observed.sample, settings);
        let frame = (n >= MIN_GROUP_SIZE).then(|| {
            let is_published = !adapts(settings) && !nominal && has_a_shape(&observed.sample);
            let used =
                if is_published { Recording::as_declared(settings) } else { recording.clone() };
            Frame::new(&observed, used, settings.log)
        });
        let values = frame.as_ref().and_then(|frame| frame.continuous.as_ref());
        Self {
            name: group.name.clone(),
            n,
            nominal,
            labelled: group.levels.as_ref().is_some_and(|levels| levels.len() > 2),
            censored: group.censored.clone().unwrap_or_default(),
            missing: group.missing.unwrap_or(0),
            candidates: values.map(|values| Candidates::new(values, settings)),
            statistics,
            points,
            effects,
            observed,
            recording,
            frame,
        }
    }

    pub fn fitted(&self) -> Option<Fitted<'_>> {
        let grid = self.candidates.as_ref().map(|candidates| &candidates.grid);
        Some(Fitted { observed: &self.observed, frame: self.frame.as_ref()?, grid })
    }

    pub fn density(&self) -> Option<(&Continuous, &Grid)> {
        self.fitted()?.density()
    }

    /// The step that its estimators took the values to be rounded to.
    pub fn step(&self) -> Option<f64> {
        self.frame.as_ref()?.recording.step()
    }
}

/// Weighted as the effects are.
fn statistics(observed: &Observed, effects: &GroupEffects) -> Statistics {
    let quantile = |level: f64| {
        let found = effects.quantiles.iter().find(|quantile| quantile.level == level);
        found.map_or(f64::NAN, |quantile| quantile.value.median)
    };
    let [q1, median, q3] = [0.25, 0.5, 0.75].map(quantile);
    let (min, max) = (observed.sample.min(), observed.sample.max());
    let mean = median + observed.mean_of(|value| value - median);
    Statistics { mean, sd: effects.sd, min, q1, median, q3, max }
}

fn points(sample: &Sample) -> Floats {
    let count = sample.len().min(MOST_POINTS);
    let rank = |i: usize| i as f64 / (count - 1).max(1) as f64 * (sample.len() - 1) as f64;
    (0..count).map(|i| sample.values()[rank(i).round() as usize]).collect()
}
