//! About the same tolerance in other units, for a reader who switches between them.

use super::estimation::allowed;
use crate::decision::norm;
use crate::measure::squared::{relative_of, shift_of};
use crate::result::Gauge;
use crate::settings::Tolerance;
use crate::words::contrast::Contrast;
use crate::words::limits::{Limit, limits};

/// About the same limit for this pair, in SD.
pub fn in_sd(contrast: Contrast, limit: Limit) -> Option<f64> {
    match limit.gauge {
        Gauge::Shift => Some(limit.value),
        Gauge::Distance if contrast.pair.distance.is_empty() => None,
        Gauge::Distance => Some(shift_of((limit.value / norm(contrast.pair)).min(0.99))),
        _ => {
            let (from, to) = allowed(contrast, limit, None)?;
            Some(if to.is_finite() { to } else { -from } / contrast.narrower_sd()?)
        }
    }
}

/// About the same tolerance for this pair, as a round limit on another gauge.
pub fn converted(contrast: Contrast, gauge: Gauge) -> Tolerance {
    let now = contrast.result.tolerance();
    let shift = limits(contrast).first().and_then(|&limit| in_sd(contrast, limit));
    let shift = shift.or(Tolerance::DEFAULT.shift).unwrap_or(1.0);
    let round = |value: Option<f64>, digits: usize, otherwise: f64| {
        let value = value.filter(|it| it.is_normal() && *it > 0.0).unwrap_or(otherwise);
        format!("{value:.*e}", digits - 1).parse().ok()
    };
    let gap = contrast.narrower_sd().map(|sd| shift * sd);
    let on_statistic = Tolerance { of: now.of, side: now.side, ..Tolerance::default() };
    match gauge {
        Gauge::Distance => {
            let epsilon = Some(relative_of(shift) * norm(contrast.pair));
            Tolerance { epsilon: round(epsilon, 3, 0.01), ..Tolerance::default() }
        }
        Gauge::Difference => Tolerance { difference: round(gap, 2, 1.0), ..on_statistic },
        Gauge::Percent | Gauge::MeanGap => {
            let percent = gap.map(|gap| 100.0 * gap / contrast.groups()[1].effects.mean.median);
            Tolerance { percent: round(percent, 2, 10.0), ..on_statistic }
        }
        // Beside the default percentage, the limit in SD would not be the one shown for rates.
        _ if contrast.is_rate() => {
            Tolerance { shift: round(Some(shift), 2, 0.5), ..Tolerance::default() }
        }
        _ => Tolerance { shift: round(Some(shift), 2, 0.5), ..Tolerance::DEFAULT },
    }
}
