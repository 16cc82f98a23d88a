//! All that is computed once for a group, whatever it is compared with.

use super::SHOWN_LEVELS;
use super::clusters::{Clusters, Score};
use super::design::{GroupUnits, count};
use super::ecdf::Ecdf;
use super::estimate::{Estimate, Row};
use super::posterior::Limits;
use super::quantile::{Quantile, QuantileModel};
use super::rate::Rate;
use super::result::{GroupEffects, GroupQuantile};
use crate::data::{Group, Sample};
use std::borrow::Cow;

const DRAWN_UNITS: usize = 500;

pub struct Prepared<'a> {
    pub group: &'a Group,
    pub design: &'a GroupUnits,
    pub ecdf: Ecdf<'a>,
    /// The moments of the values, as if they were independent.
    pub values: Estimate,
    pub clusters: Option<Clusters>,
    /// The mean, with the units as its observations.
    pub mean: Estimate,
    /// The units' means, if a unit holds several values.
    unit_means: Option<Ecdf<'a>>,
    /// The distribution of the units, small enough to be ranked for every pair.
    pub sketch: Vec<(f64, f64)>,
    pub error_from_outliers: f64,
    pub quantiles: Vec<Quantile>,
}

impl<'a> Prepared<'a> {
    pub fn new(
        group: &'a Group,
        sample: &'a Sample,
        design: &'a GroupUnits,
        unit_count: usize,
        levels: &[f64],
    ) -> Self {
        let rows = || -> Vec<Row> {
            let weight = |row: usize| design.weights.as_ref().map_or(1.0, |weights| weights[row]);
            let row = |(row, &value)| Row { value, count: count(group, row), weight: weight(row) };
            group.values.iter().enumerate().map(row).collect()
        };
        let ecdf = match (&group.counts, &design.weights) {
            (None, None) if group.weights.is_none() => Ecdf::Plain(Cow::Borrowed(sample)),
            _ => Ecdf::new(rows()),
        };
        let values = ecdf.mean();
        let clusters = design.index.as_ref().map(|index| Clusters::new(&rows(), index, unit_count));
        let nested = clusters.as_ref().filter(|_| design.repeated);
        let unit_means = nested.map(|clusters| Ecdf::new(clusters.means(&Some)));
        let mut mean = unit_means.as_ref().map_or(values, Ecdf::mean);
        if mean.n < 2.0 {
            // One unit cannot show how units vary. They are taken to vary as its values do.
            mean.error = values.sd;
        }
        let units = unit_means.as_ref().unwrap_or(&ecdf);
        // A sketch of this size moves a rank statistic by under a tenth of its error.
        let sketch = units.sketch((16.0 * mean.n.sqrt()).max(2048.0) as usize);
        let error_from_outliers = units.error_from_outliers(&mean);
        let quantiles = Vec::new();
        let mut prepared = Self {
            group,
            design,
            ecdf,
            values,
            clusters,
            mean,
            unit_means,
            sketch,
            error_from_outliers,
            quantiles,
        };
        prepared.quantiles = prepared.estimate_quantiles(levels);
        prepared
    }

    pub fn is_fixed(&self) -> bool {
        self.values.n <= 1.0
    }

    pub fn is_binary(&self) -> bool {
        self.ecdf.distinct().all(|value| value == 0.0 || value == 1.0)
    }

    /// Whether the values are independent and weigh the same.
    pub fn is_simple(&self) -> bool {
        !self.design.repeated && self.design.weights.is_none()
    }

    /// The score of each independent observation: of each cluster, if there are any.
    pub fn observations(&self, score: Score) -> Vec<Row> {
        let scored = |row: Row| score(row.value).map(|value| Row { value, ..row });
        match &self.clusters {
            Some(clusters) => clusters.means(score),
            None => self.ecdf.rows().filter_map(scored).collect(),
        }
    }

    /// The share of the values from `lower` to `upper`, both included.
    pub fn share(&self, lower: f64, upper: f64) -> Estimate {
        if !self.design.repeated {
            return self.ecdf.share_with_error(lower, upper, &self.values);
        }
        let inside = |value| Some(f64::from((lower..=upper).contains(&value)));
        Estimate::of(&self.observations(&inside))
    }

    /// The degrees of freedom of a share's variance. That of independent values follows from the
    /// share itself.
    pub fn share_df(&self) -> f64 {
        if self.design.repeated { self.mean.df() } else { f64::INFINITY }
    }

    fn estimate_quantiles(&self, levels: &[f64]) -> Vec<Quantile> {
        let deviates = Limits::deviates(self.share_df());
        let model = QuantileModel::new(&self.ecdf, self.values.n, self.group.levels.is_some());
        // The size is measured no further out than the units reach, where a share's variance can be seen.
        let edge = self.mean.effective.recip().min(0.5);
        let inner = |level: &f64| level.clamp(edge, 1.0 - edge);
        let mut quantiles = Vec::new();
        for alike in levels.chunk_by(|a, b| inner(a) == inner(b)) {
            let size = self.effective_size(inner(&alike[0]));
            quantiles.extend(alike.iter().map(|&level| model.at(level, size, deviates)));
        }
        quantiles
    }

    /// The number of independent values that would fix this quantile as well (Woodruff 1952).
    fn effective_size(&self, level: f64) -> f64 {
        if self.is_simple() {
            return self.values.n;
        }
        let cut = self.ecdf.quantile(level);
        let cut = if cut < self.ecdf.max() { cut } else { cut.next_down() };
        Rate::new(&self.share(f64::MIN, cut), self).size.min(self.values.effective)
    }

    pub fn quantile(&self, level: f64) -> &Quantile {
        let found = self.quantiles.iter().find(|quantile| quantile.level == level);
        found.expect("every group has the standard levels")
    }

    pub fn effects(&self) -> GroupEffects {
        let at = |level| GroupQuantile { level, value: self.quantile(level).limits.interval() };
        let drawn = |means: &Ecdf| {
            let drawn = means.len().min(DRAWN_UNITS);
            let rank = |i: usize| i as f64 * (means.len() - 1) as f64 / (drawn - 1).max(1) as f64;
            (0..drawn).map(|i| means.row(rank(i) as usize).value).collect()
        };
        GroupEffects {
            n: self.values.n,
            units: self.mean.n,
            fixed: self.is_fixed(),
            mean: match self.is_binary() {
                true => Rate::new(&self.mean, self).interval(self.share_df()),
                false => self.mean.interval(),
            },
            sd: self.values.sd,
            median: at(0.5).value,
            quantiles: SHOWN_LEVELS.map(at).to_vec(),
            unit_means: self.unit_means.as_ref().filter(|_| !self.design.serial).map(drawn),
        }
    }
}
