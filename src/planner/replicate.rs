//! One simulated study: its data, and the verdict on them.

use super::rule::Rule;
use super::scenario::{Prospect, Scenario, StudyLayout};
use super::search::Effort;
use super::{Aim, Ending, MAX_SIMULATED, MAX_SIMULATED_COUNT};
use crate::compare::{CompareError, verdicts};
use crate::data::Group;
use crate::data::group::{Censored, Level};
use crate::effects::Design;
use crate::floats::Floats;
use crate::normal;
use crate::rng::{Purpose, Rng, stream};
use crate::schedule::Job;
use crate::settings::{MAX_VALUES, Settings};
use rand::RngExt;
use rand_distr::Binomial;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// What all the simulated studies have in common.
#[derive(Serialize, Deserialize)]
pub struct Protocol {
    rule: Rule,
    layout: StudyLayout,
    arms: Vec<Arm>,
    /// Whether only the count of each level is drawn.
    is_counted: bool,
    /// The least and the greatest value.
    range: (f64, f64),
}

/// A group before the new values come.
#[derive(Clone, Serialize, Deserialize)]
struct Arm {
    values: Vec<f64>,
    ids: Vec<f64>,
    counts: Vec<f64>,
    /// Survey weights of these rows; and those of the pilot, from which new ones are drawn.
    weights: Vec<f64>,
    pilot_weights: Vec<f64>,
    levels: Option<Vec<Level>>,
    nominal: Option<bool>,
    censored: Option<Vec<Censored>>,
}

impl Arm {
    fn new(group: &Group, is_kept: bool, first_free_id: usize) -> Self {
        let rows = if is_kept { group.values.len() } else { 0 };
        let kept = |column: Option<&Floats>| column.map(|column| column[..rows].to_vec());
        let own_ids = || (first_free_id..first_free_id + rows).map(|id| id as f64).collect();
        Self {
            values: group.values[..rows].to_vec(),
            ids: kept(group.ids.as_ref()).unwrap_or_else(own_ids),
            counts: kept(group.counts.as_ref()).unwrap_or_else(|| vec![1.0; rows]),
            weights: kept(group.weights.as_ref()).unwrap_or_default(),
            pilot_weights: group.weights.clone().unwrap_or_default().0,
            levels: group.levels.clone(),
            nominal: group.nominal,
            censored: group.censored.clone(),
        }
    }
}

impl Protocol {
    pub fn new(prospect: &Prospect, aim: &Aim, settings: &Settings) -> Self {
        let Prospect { groups, layout, scenarios, .. } = prospect;
        // The pilot's own ids lie below its number of rows.
        let rows: usize = groups.iter().map(|group| group.values.len()).sum();
        let arm = |(group, place)| Arm::new(group, aim.more, place * rows);
        let mut marginals = scenarios.iter().flat_map(|scenario| &scenario.marginals);
        let floor = if prospect.is_nonnegative { 0.0 } else { f64::MIN };
        let (lower, upper) = settings.bounds;
        Self {
            range: (lower.map_or(floor, |it| it.max(floor)), upper.unwrap_or(f64::MAX)),
            rule: Rule::new(settings, aim.goal),
            layout: layout.clone(),
            arms: groups.iter().zip(1..).map(arm).collect(),
            is_counted: layout.design == Design::Independent
                && groups.iter().all(|group| group.weights.is_none())
                && marginals.all(|marginal| marginal.shares().is_some()),
        }
    }

    /// The costs are rough. Those with densities follow timings of normal data of 20 to 20,000 values.
    pub fn effort(&self, prospect: &Prospect) -> Effort {
        let each = self.layout.values_per_unit;
        let pilot = prospect.groups.iter().map(Group::size).max().unwrap_or(0);
        let most_values = MAX_SIMULATED.max(4 * pilot.min(MAX_VALUES / 16));
        let is_smooth = prospect.scenarios.iter().any(|it| it.marginals[0].shares().is_none());
        let per_value = match (self.is_counted, self.layout.design) {
            (true, _) => 4e-5,
            (_, Design::Independent) => 1.5e-3,
            _ => 2.5e-3,
        };
        let kept: f64 = self.arms.iter().flat_map(|arm| &arm.counts).sum();
        let base = if is_smooth && self.rule.needs_densities { 17.0 } else { 2.5 };
        Effort {
            least: if kept > 0.0 { 1 } else { 2 },
            most: if self.is_counted { MAX_SIMULATED_COUNT } else { most_values / each },
            fixed: base + per_value * kept,
            per_unit: per_value * (self.arms.len() * each) as f64,
            // Counts are written out only up to a point.
            ceiling: if self.is_counted { 80.0 } else { f64::MAX },
        }
    }

    fn groups(&self, scenario: &Scenario, size: usize, rng: &mut Rng) -> Vec<Group> {
        let StudyLayout { design, shares_units, values_per_unit, .. } = self.layout;
        let scores = (!self.is_counted).then(|| scenario.copula.scores(size, values_per_unit, rng));
        let first_id =
            self.arms.iter().flat_map(|arm| &arm.ids).fold(0.0, |a, b| f64::max(a, b + 1.0));
        let (least, most) = self.range;
        let group = |(side, mut arm): (usize, Arm)| {
            let (marginal, kept) = (&scenario.marginals[side], arm.values.len());
            if let Some(scores) = &scores {
                let value =
                    |&score: &f64| marginal.quantile(normal::cdf(score)).max(least).min(most);
                arm.values.extend(scores[side].iter().map(value));
                arm.counts.resize(arm.values.len(), 1.0);
            } else {
                for (value, count) in multinomial(&marginal.shares().unwrap_or_default(), size, rng)
                {
                    arm.values.push(value);
                    arm.counts.push(count);
                }
            }
            let new = 0..arm.values.len() - kept;
            let first_id = first_id + if shares_units { 0.0 } else { (side * size) as f64 };
            arm.ids.extend(new.clone().map(|row| first_id + (row / values_per_unit) as f64));
            let pool = &arm.pilot_weights;
            arm.weights.extend(
                new.filter(|_| !pool.is_empty()).map(|_| pool[rng.random_range(0..pool.len())]),
            );
            let has_ids = shares_units || design == Design::Nested;
            Group {
                ids: has_ids.then_some(Floats(arm.ids)),
                counts: arm.counts.iter().any(|&count| count != 1.0).then_some(Floats(arm.counts)),
                weights: (!pool.is_empty()).then_some(Floats(arm.weights)),
                serial: Some(design == Design::Serial),
                levels: arm.levels,
                nominal: arm.nominal,
                censored: arm.censored,
                ..Group::new(["A", "B"][side], arm.values)
            }
        };
        self.arms.iter().cloned().enumerate().map(group).collect()
    }
}

/// How often each value comes in `size` draws, by one binomial after another.
fn multinomial(shares: &[(f64, f64)], size: usize, rng: &mut Rng) -> Vec<(f64, f64)> {
    let (mut left, mut rest) = (size as u64, 1.0);
    let draw = |(index, &(value, share)): (usize, &(f64, f64))| {
        let binomial = Binomial::new(left, share / rest).ok().filter(|_| index + 1 < shares.len());
        let count = binomial.map_or(left, |binomial| rng.sample(binomial));
        (left, rest) = (left - count, rest - share);
        (value, count as f64)
    };
    shares.iter().enumerate().map(draw).collect()
}

#[derive(Serialize, Deserialize)]
pub struct Replicate {
    pub protocol: Arc<Protocol>,
    pub scenario: Arc<Scenario>,
    /// New units in each group.
    pub size: usize,
    pub index: usize,
}

impl Job for Replicate {
    type Output = Ending;
    type Error = CompareError;

    fn run(self) -> Result<Ending, CompareError> {
        let rule = &self.protocol.rule;
        let rng = &mut stream(rule.seed, Purpose::Simulation, 2, self.index);
        let groups = self.protocol.groups(&self.scenario, self.size, rng);
        let settings = rule.settings(rng.random());
        let pair = verdicts(groups, &settings)?.remove(0);
        let marginals = &self.scenario.marginals;
        let other = settings.against.unwrap_or_else(|| marginals[1].mean());
        let truly_higher = if marginals[0].mean() > other { pair.a } else { pair.b };
        Ok(Ending { verdict: pair.verdict, names_the_higher: pair.higher == Some(truly_higher) })
    }
}
