//! Populations drawn from the posterior of pilot data.

use super::copula::CopulaPosterior;
use super::marginal::{Marginal, Piece};
use super::request::require;
use super::scenario::{Prospect, Scenario, StudyLayout};
use super::{Aim, Goal, Obstacle, PlanError};
use crate::compare::{CompareError, compare};
use crate::data::check::checked;
use crate::data::rounding::Lattice;
use crate::data::{Group, Sample};
use crate::decision::within_in_each_draw;
use crate::effects::{Design, Outcome, Units};
use crate::number::{count, percent};
use crate::result::{Comparison, Gauge, GroupResult, PairResult, Reason};
use crate::rng::{Purpose, Rng, gamma, normal, stream};
use crate::settings::{Method, Settings, Tolerance};
use crate::words::terms::listed;
use std::sync::Arc;

const DRAWS: usize = 600;
/// No study is planned for a verdict that is less probable than this to be the true one.
const LEAST_PLAUSIBLE: f64 = 0.25;

pub fn prospect(groups: Vec<Group>, aim: &Aim, settings: &Settings) -> Result<Prospect, PlanError> {
    let mut groups = checked(groups, settings).map_err(CompareError::from)?;
    let wanted = if settings.against.is_some() { 1 } else { 2 };
    if groups.len() != wanted || groups.iter().any(|group| group.size() < 2) {
        return Err(PlanError::NotAPair);
    }
    // The series follows rounding and point masses, and its groups' draws are those of the pair.
    let (method, control) = (Method::Series, None);
    let fit =
        Settings { method, control, draws: DRAWS, chains: 2, keep_draws: true, ..settings.clone() };
    let mut result = compare(groups.clone(), &fit)?;
    let mut pair = result.pairs.remove(0);

    groups.iter_mut().for_each(|group| group.serial = None);
    let units = Units::new(&groups);
    let layout = layout(&units, result.design, aim)?;
    let copulas = (layout.design != Design::Independent)
        .then(|| CopulaPosterior::new(&groups, &units, layout.design == Design::Serial));
    for (group, its) in groups.iter_mut().zip(&units.groups) {
        group.ids = its.index.as_ref().map(|index| index.iter().copied().map(f64::from).collect());
    }

    let rng = &mut stream(settings.seed, Purpose::Simulation, 1, 0);
    let drawn = |draw: usize| -> Vec<Marginal> {
        result.groups[..wanted]
            .iter()
            .map(|group| marginal(&result, group, &pair, draw, rng))
            .collect()
    };
    let mut draws: Vec<Vec<Marginal>> = (0..DRAWS).map(drawn).collect();
    let tolerance = settings.tolerance.unwrap_or(Tolerance::DEFAULT);
    let other = |marginals: &[Marginal], level| {
        settings.against.unwrap_or_else(|| marginals[wanted - 1].statistic(level))
    };
    if pair.ranks.is_empty() {
        let gaps: Vec<f64> = draws.iter().map(|it| it[0].mean() - other(it, None)).collect();
        let sorted = Sample::new(gaps.clone());
        pair.ranks =
            gaps.iter().map(|&gap| (sorted.count_below(gap) as f64 + 0.5) / DRAWS as f64).collect();
    }
    for (marginals, &rank) in draws.iter_mut().zip(pair.ranks.iter()) {
        let other = other(marginals, tolerance.level());
        marginals[0] =
            with_effect(marginals[0].clone(), other, rank, &result.groups[0], &pair, &tolerance);
    }

    let sameness = if wanted == 2 { pair.same_probability } else { 0.0 };
    let ones = |draws: usize| (draws as f64 * sameness + 0.5) as usize;
    let mut scenarios = Vec::new();
    let truths = draws.into_iter().zip(within_in_each_draw(&pair, &tolerance));
    for (draw, (mut marginals, is_within)) in truths.enumerate() {
        let is_one = ones(draw + 1) > ones(draw);
        if is_one {
            marginals = vec![marginals.swap_remove(ones(draw) % 2); 2];
        }
        let is_goal_true = match aim.goal {
            Goal::Either => true,
            Goal::Higher => !is_one,
            goal => (goal == Goal::Similar) == (is_one || is_within),
        };
        if is_goal_true {
            let copula = copulas.as_ref().map(|it| it.draw(rng)).unwrap_or_default();
            scenarios.push(Arc::new(Scenario { marginals, copula }));
        }
    }
    let plausibility = scenarios.len() as f64 / DRAWS as f64;
    let too_unlikely = (plausibility < LEAST_PLAUSIBLE).then_some(Obstacle::OtherVerdict);
    let obstacle = match (aim.goal, pair.reason) {
        (Goal::Higher, _) if pair.effects.mean.is_none() => Some(Obstacle::NoRatio),
        // A direction takes no tolerance, so the verdict's reason does not bear on it.
        (Goal::Higher, _) => too_unlikely,
        (_, Reason::NoRatio) => Some(Obstacle::NoRatio),
        (_, Reason::NearTolerance) if plausibility < aim.power.max(0.8) => {
            Some(Obstacle::AtTolerance)
        }
        _ => too_unlikely,
    };
    let mut origin = format!(
        "the posterior of pilot data ({} values)",
        listed(groups.iter().map(|group| count(group.size())))
    );
    if sameness >= 0.005 {
        origin += &format!(
            ", in which the two are one population with a probability of {}",
            percent(sameness)
        );
    }
    let plausibility = (aim.goal != Goal::Either).then_some(plausibility);
    let is_nonnegative = is_nonnegative(&result);
    Ok(Prospect { scenarios, layout, is_nonnegative, groups, origin, plausibility, obstacle })
}

fn is_nonnegative(result: &Comparison) -> bool {
    result.groups.iter().all(|group| group.statistics.min >= 0.0)
}

fn layout(units: &Units, design: Design, aim: &Aim) -> Result<StudyLayout, PlanError> {
    let facts = &units.layout;
    let rule = "given only where a unit holds several values";
    require(aim.values_per_unit.is_none() || facts.repeated, "valuesPerUnit", rule)?;
    let found = facts.values / units.groups.iter().map(|group| group.units).sum::<f64>();
    Ok(StudyLayout {
        design,
        shares_units: facts.shared > 0,
        values_per_unit: aim.values_per_unit.unwrap_or(found.round() as usize),
        unit_name: facts.unit_name.clone(),
    })
}

/// One draw of a group's population.
fn marginal(
    result: &Comparison,
    group: &GroupResult,
    pair: &PairResult,
    draw: usize,
    rng: &mut Rng,
) -> Marginal {
    let of_rate = |shape: f64, rng: &mut Rng| gamma(shape, rng).unwrap_or(0.0);
    let (n, statistics) = (group.n as f64, group.statistics);
    if pair.effects.outcome == Outcome::YesNo && group.point_masses.len() < 2 {
        // Jeffreys's posterior allows for the outcome that was not seen.
        let [yes, no] =
            [statistics.mean, 1.0 - statistics.mean].map(|it| of_rate(it * n + 0.5, rng));
        return Marginal::yes_no(yes / (yes + no));
    }
    if !group.has_density && group.point_masses.is_empty() {
        return of_few(group, &result.settings, pair.effects.outcome, rng);
    }
    let shares =
        group.point_masses.iter().filter_map(|it| Some((it.value, it.draws.as_ref()?[draw])));
    // A draw's far tails are the prior's, and may leave it without a mean.
    let reach = statistics.max - statistics.min;
    let floor = if is_nonnegative(result) { -group.step.unwrap_or(0.0) / 2.0 } else { f64::MIN };
    let (least, most) = (floor.max(statistics.min - reach), statistics.max + reach);
    let density = group
        .density
        .draws
        .as_ref()
        .filter(|_| group.has_density)
        .map_or(&[][..], |all| &all[draw]);
    let spread: Vec<Piece> = (result.x.windows(2).zip(density.windows(2)))
        .filter(|(x, _)| x[1] > least && x[0] < most)
        .map(|(x, y)| Piece {
            from: x[0].max(least),
            to: x[1],
            mass: (x[1] - x[0].max(least)) * y[0].midpoint(y[1]),
        })
        .collect();
    let lattice =
        group.step.map(|step| Lattice::declared(step, &Sample::new(group.points.to_vec())));
    Marginal::new(&spread, &shares.collect::<Vec<_>>(), lattice)
}

/// Values too few to show a shape: levels by the Bayesian bootstrap, and numbers as a normal
/// population under the usual flat prior on its mean and log SD.
fn of_few(group: &GroupResult, settings: &Settings, outcome: Outcome, rng: &mut Rng) -> Marginal {
    if matches!(outcome, Outcome::Ordered | Outcome::Categories) {
        let shares = group.points.iter().map(|&value| (value, gamma(1.0, rng).unwrap_or(0.0)));
        return Marginal::new(&[], &shares.collect::<Vec<_>>(), None);
    }
    let sample = Sample::new(group.points.to_vec()).map(|x| if settings.log { x.ln() } else { x });
    let df = sample.len() as f64 - 1.0;
    let sd = sample.sd() * (df / 2.0 / gamma(df / 2.0, rng).unwrap_or(1.0)).sqrt();
    let mean = sample.mean() + sd * normal(rng) / (df + 1.0).sqrt();
    let in_data_units = |x: f64| if settings.log { x.clamp(-300.0, 300.0).exp() } else { x };
    Marginal::of_normal_score(|z| in_data_units(mean + sd * z))
}

/// The decision gives each draw the effect that has its `rank` in the effect's own posterior. This
/// moves the first population so that it has that effect against the `other`'s statistic. Piles
/// stay where they are: those at zero under a stretch, and any others by leaving all in place.
fn with_effect(
    first: Marginal,
    other: f64,
    rank: f64,
    group: &GroupResult,
    pair: &PairResult,
    tolerance: &Tolerance,
) -> Marginal {
    let judges = |gauge| pair.criteria.iter().any(|it| it.measure == gauge);
    let can_move = pair.effects.outcome != Outcome::Ordered
        && group.point_masses.iter().all(|it| it.value == 0.0);
    let effect = pair
        .effects
        .posterior(tolerance.level())
        .filter(|_| can_move && pair.effects.outcome != Outcome::YesNo);
    let target = effect.and_then(|effect| match &effect.ratio {
        Some(ratio) if judges(Gauge::Percent) => Some(other * ratio.quantile(rank)),
        _ => judges(Gauge::Difference).then(|| other + effect.difference.quantile(rank)),
    });
    let own = first.statistic(tolerance.level());
    match target.filter(|target| target.is_finite()) {
        Some(target) if group.statistics.min >= 0.0 && own > 0.0 && target > 0.0 => {
            first.map(|x| x * target / own)
        }
        Some(target) if group.point_masses.is_empty() => first.map(|x| x + target - own),
        _ => first,
    }
}
