//! The result of a run, from the draws so far.

mod group;
pub mod layout;
mod pair;
mod traces;

use crate::decision::decide;
use crate::estimator::Share;
use crate::result::{Comparison, DistanceScale, Gauge, PairResult, Uncertainty};
use crate::sampling::convergence::Checks;
use crate::sampling::diagnostics::Checker;
use crate::sampling::plan::Plan;
use crate::sampling::record::Record;
use crate::settings::{Method, Settings, SettingsError, Tolerance};
use crate::setup::Setup;
use crate::words::{notes, verdict::describe};
use layout::Layout;

/// What the groups' and the pairs' parts have in common.
pub struct Summariser<'a> {
    setup: &'a Setup,
    layout: &'a Layout,
    record: &'a Record,
    checker: Checker,
    done: bool,
    converged: bool,
    /// By group: the mean density at its nodes, and whether that follows the values.
    means: Vec<Vec<f64>>,
    resolved: Vec<bool>,
}

impl<'a> Summariser<'a> {
    /// With the `checks` of a finished run, the result is final.
    pub fn new(
        setup: &'a Setup,
        layout: &'a Layout,
        record: &'a Record,
        checks: Option<&Checks>,
    ) -> Self {
        let groups = 0..setup.groups.len();
        let is_exact = setup.settings.method == Method::Kde && record.plan().dependence.is_none();
        let mean = |group: usize| match setup.groups[group]
            .candidates
            .as_ref()
            .and_then(|it| it.kernel.as_ref())
        {
            Some(kernel) if is_exact => kernel.density.clone(),
            _ => record.mean(group),
        };
        let mut summariser = Self {
            setup,
            layout,
            record,
            checker: Checker::new(record.draws(), record.plan().chains),
            done: checks.is_some(),
            converged: checks.is_some_and(|checks| checks.converged),
            means: groups.clone().map(mean).collect(),
            resolved: Vec::new(),
        };
        summariser.resolved = groups.map(|group| summariser.is_resolved(group)).collect();
        summariser
    }

    /// The pairs with their verdicts, and without words or anything that is only shown.
    pub fn verdicts(&self) -> Vec<PairResult> {
        let mut pairs: Vec<_> = (0..self.setup.pairs.len()).map(|pair| self.pair(pair)).collect();
        let settings = &self.setup.settings;
        judge(
            &mut pairs,
            settings,
            &self.setup.groups[self.setup.groups.len() - 1].name,
            &self.checker,
        );
        pairs
    }

    pub fn comparison(&self) -> Comparison {
        let Self { setup, layout, record, done, converged, .. } = *self;
        let groups: Vec<_> = (0..setup.groups.len()).map(|group| self.group(group)).collect();
        let mut comparison = Comparison {
            x: layout.x.clone(),
            pairs: (0..setup.pairs.len()).map(|pair| self.described_pair(pair)).collect(),
            skipped: notes::skipped(setup),
            notes: notes::notes(setup, &groups, done && !converged),
            design: setup.units.design,
            units: setup.units.clone(),
            false_directions: setup.false_directions,
            scale: DistanceScale::of(&setup.settings),
            uncertainty: Uncertainty::of(setup.settings.method),
            estimators: estimators(record.plan()),
            step: groups.iter().filter_map(|group| group.step).reduce(f64::max),
            view: layout.view,
            settings: setup.settings.clone(),
            draws: record.draws(),
            chains: record.plan().chains,
            progress: record.progress(),
            groups,
            done,
            converged,
            version: env!("CARGO_PKG_VERSION").to_owned(),
        };
        comparison.judge();
        comparison
    }
}

/// The estimators' shares of the pairs' draws, on average.
fn estimators(plan: &Plan) -> Vec<Share> {
    let pairs = plan.pairs.iter().flatten();
    let pooled = pairs.clone().flat_map(|pair| &pair.pooled).fold(0.0, |sum, it| sum + it.0)
        / pairs.count().max(1) as f64;
    let groups = plan.groups.iter().filter(|group| !group.parts.is_empty());
    let alone = |method: Method| {
        let parts =
            groups.clone().flat_map(|group| &group.parts).filter(|part| part.method == method);
        let weight =
            parts.map(|part| part.weight).sum::<f64>() / groups.clone().count().max(1) as f64;
        Share { method, pooled: false, weight: weight * (1.0 - pooled) }
    };
    let shares = [Method::Series, Method::Fourier, Method::Dpm, Method::Kde].map(alone).into_iter();
    shares
        .chain([Share { method: Method::Series, pooled: true, weight: pooled }])
        .filter(|it| it.weight > 0.0)
        .collect()
}

/// `last` names the last group, which is the fixed value if there is one.
fn judge(pairs: &mut [PairResult], settings: &Settings, last: &str, checker: &Checker) {
    let tolerance = settings.tolerance.unwrap_or(Tolerance::DEFAULT);
    for pair in pairs {
        decide(pair, &tolerance, checker, settings.against.is_some() && pair.b == last);
    }
}

impl Comparison {
    /// Judges every pair again, from the draws that it has. Without a tolerance, by the default.
    pub fn set_tolerance(
        &mut self,
        tolerance: impl Into<Option<Tolerance>>,
    ) -> Result<(), SettingsError> {
        let tolerance = tolerance.into();
        tolerance.map_or(Ok(()), Tolerance::validate)?;
        let level = tolerance.and_then(|tolerance| tolerance.level());
        let lacks = |pair: &PairResult| {
            pair.effects.posteriors.len() > 1 && pair.effects.posterior(level).is_none()
        };
        if self.pairs.iter().any(lacks) {
            let rule = "a quantile that this result has; compare again for another".into();
            return Err(SettingsError { name: "tolerance.of", rule });
        }
        self.settings.tolerance = tolerance;
        self.judge();
        Ok(())
    }

    fn judge(&mut self) {
        let last = &self.groups[self.groups.len() - 1].name;
        judge(&mut self.pairs, &self.settings, last, &Checker::new(self.draws, self.chains));
        let has_ratio = self
            .pairs
            .iter()
            .flat_map(|pair| &pair.criteria)
            .any(|it| it.measure == Gauge::MeanGap);
        let percent = Tolerance::DEFAULT.percent.filter(|_| has_ratio);
        self.settings.tolerance.get_or_insert(Tolerance { percent, ..Tolerance::DEFAULT });
        describe(self);
    }
}
