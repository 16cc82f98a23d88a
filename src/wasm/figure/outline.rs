//! What the page needs to lay an answer out: its labels, its charts and its tolerance's fields.

use crate::chart::conversion::in_sd;
use crate::chart::{ChartKind, Subject};
use crate::number::chance;
use crate::result::Gauge;
use crate::settings::ToleranceSide;
use crate::words::contrast::Contrast;
use crate::words::design;
use crate::words::effect::statistic_name;
use crate::words::limits::{Limit, gauge_label, is_judged, limits};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The fields of a tolerance that hold a limit.
#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum LimitKey {
    Shift,
    Epsilon,
    Percent,
    Difference,
}

impl From<LimitKey> for Gauge {
    fn from(key: LimitKey) -> Self {
        match key {
            LimitKey::Shift => Self::Shift,
            LimitKey::Epsilon => Self::Distance,
            LimitKey::Percent => Self::Percent,
            LimitKey::Difference => Self::Difference,
        }
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LimitField {
    key: LimitKey,
    value: f64,
    /// The reader sees and types `value` times this.
    factor: f64,
    /// What it bounds, such as "means".
    subject: String,
    /// About the same limit in SD.
    in_sd: Option<f64>,
}

/// Of the pair in focus.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PairOutline {
    /// Absent if the tolerance cannot be judged.
    chance: Option<String>,
    chance_label: String,
    limits: Vec<LimitField>,
    /// The limits that this pair can take, with the names of their units.
    units: Vec<(LimitKey, String)>,
    /// The levels that `of` can take, with their names; none for the mean.
    statistics: Vec<(Option<f64>, String)>,
    sides: Vec<(ToleranceSide, String)>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Outline {
    design: String,
    false_directions: Option<String>,
    /// The pairs shown, by index, with their names.
    pairs: Vec<(usize, String)>,
    /// Each group's name, whole and shortened.
    groups: Vec<(String, String)>,
    /// How many groups have a row in the charts.
    listed: usize,
    /// The charts that there are, with their questions.
    charts: Vec<(ChartKind, String)>,
    pair: Option<PairOutline>,
}

fn of_pair(contrast: Contrast) -> PairOutline {
    let (pair, (unit, factor)) = (contrast.pair, contrast.difference_unit());
    let field = |limit: Limit| LimitField {
        key: match limit.gauge {
            Gauge::Shift | Gauge::EarthMover => LimitKey::Shift,
            Gauge::Distance => LimitKey::Epsilon,
            Gauge::MeanGap | Gauge::Percent => LimitKey::Percent,
            Gauge::Difference => LimitKey::Difference,
        },
        value: limit.value,
        factor: if limit.gauge == Gauge::Difference { factor } else { 1.0 },
        subject: limit.subject(contrast),
        in_sd: in_sd(contrast, limit),
    };
    let limits: Vec<LimitField> = limits(contrast).into_iter().map(field).collect();
    let (posteriors, tolerance) = (&pair.effects.posteriors, contrast.result.tolerance());
    let has_ratio = posteriors.iter().any(|it| it.ratio.is_some());
    let units = [
        (LimitKey::Shift, "SD", true),
        (
            LimitKey::Percent,
            "%",
            has_ratio || tolerance.percent.is_some() && tolerance.shift.is_none(),
        ),
        (
            LimitKey::Difference,
            unit.get(1..).unwrap_or("data units"),
            !posteriors.is_empty() || tolerance.difference.is_some(),
        ),
        (LimitKey::Epsilon, "absolute M", !pair.distance.is_empty() || tolerance.epsilon.is_some()),
    ];
    let levels =
        posteriors.iter().map(|it| it.level).filter(|it| it.is_none() || !contrast.is_rate());
    let [name, _] = Contrast::new(contrast.result, pair, "").names();
    // A fixed value is the later group, and the group that is named the earlier.
    let ways = if contrast.has_fixed_value() { ["lower", "higher"] } else { ["higher", "lower"] };
    let sides = [ToleranceSide::Higher, ToleranceSide::Lower].into_iter().zip(ways);
    PairOutline {
        chance: is_judged(pair).then(|| chance(pair.probability)),
        chance_label: gauge_label(contrast).replace(" SD", "\u{a0}SD"),
        limits,
        units: units.into_iter().filter(|it| it.2).map(|it| (it.0, it.1.to_owned())).collect(),
        statistics: levels.map(|level| (level, statistic_name(contrast, level))).collect(),
        sides: sides.map(|(side, way)| (side, format!("only {name} {way} counts"))).collect(),
    }
}

pub fn outline(subject: Subject) -> Outline {
    let result = subject.result;
    let question = |kind: ChartKind| Some((kind, kind.question(subject)?));
    Outline {
        design: design::line(result),
        false_directions: design::false_directions(result),
        pairs: subject.pairs().map(|(index, pair)| (index, subject.pair_name(pair))).collect(),
        groups: subject
            .samples()
            .map(|it| (it.name.clone(), result.short_name(&it.name)))
            .collect(),
        listed: subject.listed().count(),
        charts: ChartKind::ALL.into_iter().filter_map(question).collect(),
        pair: subject.contrast().map(of_pair),
    }
}
