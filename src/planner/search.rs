//! Which sizes to try: a ladder first, and then rounds that gather where the goal's chance passes
//! the power. The budget is counted in nominal milliseconds and never by the clock, so that a seed
//! gives one answer on every machine.

use super::curve::{Edge, LogOdds};
use super::{Aim, ChanceCurve, Ending, Goal, Obstacle};
use crate::floats::Floats;

const BUDGET: f64 = 9000.0;
/// A round is short, for a quick first figure and a chart that keeps moving.
const ROUND: f64 = 600.0;
const LEAST_IN_ROUND: usize = 8;
const MOST_IN_ROUND: usize = 200;
/// Large studies pass the budget rather than be fewer than this.
const LEAST_STUDIES: usize = 200;
/// With this many, a chance is known to about a point.
const MOST_STUDIES: usize = 1600;
/// The ladder ends where a study costs this much more than the smallest.
const LADDER_COST: f64 = 6.0;
/// 1 / φ, whose multiples spread evenly around a circle.
const GOLDEN: f64 = 0.618_033_988_749_895;

/// The sizes that can be simulated, and what one study costs in nominal milliseconds.
pub struct Effort {
    pub least: usize,
    pub most: usize,
    pub fixed: f64,
    pub per_unit: f64,
    pub ceiling: f64,
}

#[derive(Default)]
pub struct Finding {
    pub n: Option<usize>,
    pub interval: Option<(usize, usize)>,
    pub chance: f64,
    pub obstacle: Option<Obstacle>,
    pub curve: ChanceCurve,
}

pub struct Search {
    aim: Aim,
    effort: Effort,
    outcomes: Vec<(usize, Ending)>,
    /// Of the goal, once there are outcomes.
    fit: Option<LogOdds>,
    /// The sizes of the round under way.
    round: Vec<usize>,
    spent: f64,
}

impl Search {
    pub fn new(aim: Aim, effort: Effort) -> Self {
        Self { aim, effort, outcomes: Vec::new(), fit: None, round: Vec::new(), spent: 0.0 }
    }

    pub fn studies(&self) -> usize {
        self.outcomes.len()
    }

    pub fn progress(&self) -> f64 {
        if self.round.is_empty() { 1.0 } else { self.share_spent().min(0.99) }
    }

    fn share_spent(&self) -> f64 {
        let of = |studies: usize| self.studies() as f64 / studies as f64;
        (self.spent / BUDGET).min(of(LEAST_STUDIES)).max(of(MOST_STUDIES))
    }

    fn cost(&self, size: usize) -> f64 {
        self.effort.fixed + (self.effort.per_unit * size as f64).min(self.effort.ceiling)
    }

    pub fn accept(&mut self, endings: Vec<Ending>) {
        self.spent += self.round.iter().map(|&size| self.cost(size)).sum::<f64>();
        self.outcomes.extend(self.round.drain(..).zip(endings));
        self.fit = Some(self.fitted(self.aim.goal));
    }

    fn fitted(&self, goal: Goal) -> LogOdds {
        let met = |&(size, ending): &(usize, Ending)| (size, goal.is_met_by(ending));
        let fit = LogOdds::fit(&self.outcomes.iter().map(met).collect::<Vec<_>>());
        if goal == self.aim.goal { fit.rising() } else { fit }
    }

    fn greatest(&self) -> usize {
        self.outcomes.iter().map(|it| it.0).max().unwrap_or(0)
    }

    /// Empty when the search is over.
    pub fn next_round(&mut self) -> &[usize] {
        let Effort { least, most, per_unit, .. } = self.effort;
        let (power, greatest) = (self.aim.power, self.greatest() as f64);
        let is_spent = self.share_spent() >= 1.0;
        // The ranges of sizes among which the round's studies take turns.
        let ranges = match self.fit.as_ref().map(|fit| (fit, fit.reaches(power, Edge::Middle))) {
            None => vec![(least as f64, (LADDER_COST / per_unit).max(16.0))],
            Some((_, Some(_))) if is_spent => Vec::new(),
            Some((fit, Some(n))) => {
                let doubt =
                    fit.reaches(power, Edge::Upper).map_or(1.0, |lower| n / lower).clamp(1.25, 3.0);
                let near = (n / doubt, n * doubt);
                vec![near, near, near, (n / 12.0, n * 3.0)]
            }
            Some(_) if greatest < most as f64 => vec![(greatest, 8.0 * greatest)],
            Some((fit, None)) if is_spent || fit.reaches(power, Edge::Upper).is_none() => {
                Vec::new()
            }
            Some(_) => vec![(greatest / 2.0, 2.0 * greatest)],
        };
        let mut cost = 0.0;
        for (turn, &(from, to)) in ranges.iter().cycle().enumerate().take(MOST_IN_ROUND) {
            if cost >= ROUND && turn >= LEAST_IN_ROUND {
                break;
            }
            let part = ((self.studies() + turn) as f64 * GOLDEN).fract();
            let size = ((from * (to / from).powf(part)).round() as usize).min(most).max(least);
            cost += self.cost(size);
            self.round.push(size);
        }
        &self.round
    }

    /// The chances of "similar" and of "different" at the sizes of the goal's `fit`.
    fn verdict_chances(&self, fit: &LogOdds) -> [Floats; 2] {
        let [similar, different] = [Goal::Similar, Goal::Different].map(|goal| self.fitted(goal));
        // The two fits are made to add up to that of either verdict, where that is the goal.
        let decided = || {
            similar.chances(Edge::Middle).zip(different.chances(Edge::Middle)).map(|(a, b)| a + b)
        };
        let factors: Vec<f64> = match self.aim.goal {
            Goal::Either => {
                decided().zip(fit.chances(Edge::Middle)).map(|(sum, it)| it / sum).collect()
            }
            _ => decided().map(|sum| sum.recip().min(1.0)).collect(),
        };
        [&similar, &different]
            .map(|it| it.chances(Edge::Middle).zip(&factors).map(|(a, b)| a * b).collect())
    }

    pub fn finding(&self) -> Finding {
        let Some(fit) = &self.fit else { return Finding::default() };
        let mut curve = ChanceCurve {
            n: fit.sizes().collect(),
            lower: fit.chances(Edge::Lower).collect(),
            upper: fit.chances(Edge::Upper).collect(),
            ..ChanceCurve::default()
        };
        match self.aim.goal {
            Goal::Higher => curve.higher = fit.chances(Edge::Middle).collect(),
            _ => [curve.similar, curve.different] = self.verdict_chances(fit),
        }
        let size = |edge| fit.reaches(self.aim.power, edge).map(rounded_up);
        let (n, greatest) = (size(Edge::Middle), self.greatest());
        let (chance, last) = (fit.chance_at(n.unwrap_or(greatest) as f64), curve.n.len() - 1);
        let obstacle = match () {
            () if self.aim.goal == Goal::Higher => Obstacle::TooMany,
            () if curve.similar[last] + curve.different[last] - chance > 0.5 => {
                Obstacle::OtherVerdict
            }
            // At the tolerance each verdict keeps the chance that the rule allows to an error.
            () if curve.lower[last] < 0.2 => Obstacle::AtTolerance,
            () => Obstacle::TooMany,
        };
        Finding {
            n,
            interval: n.map(|n| {
                (
                    size(Edge::Upper).unwrap_or(n).min(n),
                    size(Edge::Lower).unwrap_or(rounded_up(greatest as f64)).max(n),
                )
            }),
            chance,
            obstacle: (n.is_none() && self.round.is_empty()).then_some(obstacle),
            curve,
        }
    }
}

/// To a whole number, and from 100 on to half a unit of its second digit.
fn rounded_up(size: f64) -> usize {
    let step = if size < 100.0 { 1.0 } else { 10.0_f64.powf(size.log10().floor() - 1.0) / 2.0 };
    ((size / step - 1e-6).ceil() * step) as usize
}
