//! Whether the share of missing cells differs between the groups.

use super::result::MissingShares;
use crate::data::Group;
use crate::effects::between;
use crate::floats::Floats;
use crate::interval::Interval;
use crate::words::terms::mapped;
use serde::{Deserialize, Serialize};

/// Shares are alike within this gap, or within the default ratio of 1.25 if that allows more.
pub const LEAST_GAP: f64 = 0.02;
pub const RELATIVE_GAP: f64 = 0.25;

/// One group's cells in a column.
#[derive(Clone, Serialize, Deserialize)]
pub struct Tally {
    pub name: String,
    pub present: usize,
    pub missing: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct MissingTest {
    pub shares: MissingShares,
    /// The gap that is tolerated, the probability that it holds, and the gap in multiples of it.
    pub limit: f64,
    pub probability: f64,
    pub size: Interval,
    /// For equal shares, adjusted for the number of pairs.
    pub p_value: f64,
}

impl Tally {
    fn share(&self) -> f64 {
        self.missing as f64 / (self.present + self.missing) as f64
    }

    /// As yes/no data, of which `per_unit` cells count as one.
    fn group(&self, per_unit: f64) -> Group {
        let counts = [self.present, self.missing].map(|cells| cells as f64 / per_unit);
        let rows = [0.0, 1.0].into_iter().zip(counts).filter(|row| row.1 > 0.0);
        let (values, counts): (Vec<f64>, Vec<f64>) = rows.unzip();
        Group { counts: Some(Floats(counts)), ..Group::new("", values) }
    }
}

/// Of the two groups whose shares lie farthest apart. A missing cell has lost its unit, so where a
/// unit has several values, `per_unit` of them, they are taken to go missing together.
pub fn test(tallies: &[Tally], control: Option<&str>, per_unit: f64) -> Option<MissingTest> {
    let all =
        tallies.iter().enumerate().flat_map(|(i, a)| tallies[i + 1..].iter().map(move |b| [a, b]));
    let pairs = all.filter(|pair| {
        control.is_none_or(|control| pair.iter().any(|it| it.name == control))
            && pair.iter().all(|it| (it.present + it.missing) as f64 >= 2.0 * per_unit)
    });
    let gap = |[a, b]: &[&Tally; 2]| (a.share() - b.share()).abs();
    let [a, b] = pairs.clone().max_by(|one, other| gap(one).total_cmp(&gap(other)))?;
    if a.missing + b.missing == 0 {
        return None;
    }
    let effects = between(&a.group(per_unit), &b.group(per_unit));
    let difference = &effects.posterior(None)?.difference;
    let limit = LEAST_GAP.max(RELATIVE_GAP * a.share().min(b.share()));
    let sign = if a.share() < b.share() { -1.0 } else { 1.0 };
    Some(MissingTest {
        shares: MissingShares {
            groups: (a.name.clone(), b.name.clone()),
            shares: (a.share(), b.share()),
        },
        limit,
        probability: difference.between(-limit, limit),
        size: mapped(difference.interval(), |gap| (sign * gap / limit).max(0.0)),
        p_value: effects.direction.p_value * pairs.count() as f64,
    })
}
