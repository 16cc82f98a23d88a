//! One column by itself: the job of an executor.

use super::missing::{self, MissingTest, Tally};
use super::parcel::Parcel;
use super::result::{Finding, FindingPair};
use super::screen::screened;
use super::size::greatest;
use super::words::Change;
use crate::chart::{Subject, View, thumbnail};
use crate::data::Group;
use crate::effects::EffectPosterior;
use crate::result::{Comparison, PairResult, Reason, Verdict};
use crate::schedule::{Job, MessageError};
use crate::settings::{Settings, Tolerance};
use crate::words::limits::{Limit, bounding};
use crate::words::terms::unit_of;
use crate::words::verdict::describe_in;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct ColumnJob {
    /// Or why there are none.
    pub groups: Result<Vec<Parcel>, String>,
    pub tallies: Vec<Tally>,
    /// What the values measure, with its unit.
    pub label: String,
    /// As JSON, since postcard cannot read their untagged parts.
    pub settings: String,
}

/// A column's answer, with all that the list needs to hold it to a stricter level.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Assessment {
    /// Of the values, with no regard to the other columns.
    pub finding: Finding,
    pub direction_p_value: f64,
    /// The headline and the sentence without the direction, and the sentence without "different".
    pub undirected: (String, String),
    pub undecided: String,
    pub missing: Option<MissingTest>,
}

impl Job for ColumnJob {
    type Output = Assessment;
    type Error = MessageError;

    /// A column that cannot be compared says why, and does not stop the others.
    fn run(self) -> Result<Assessment, MessageError> {
        let settings: Settings = serde_json::from_str(&self.settings).map_err(MessageError::new)?;
        let result = self.groups.and_then(|groups| compared(groups, &settings));
        let per_unit =
            result.iter().flat_map(|it| &it.groups).map(|it| it.effects.n / it.effects.units);
        let per_unit = per_unit.fold(1.0, f64::max);
        let missing = missing::test(&self.tallies, settings.control.as_deref(), per_unit);
        let assessment = result.map_or_else(failed, |result| assess(result, self.label));
        Ok(Assessment { missing, ..assessment })
    }
}

fn compared(groups: Vec<Parcel>, settings: &Settings) -> Result<Comparison, String> {
    let groups: Vec<Group> = groups.into_iter().map(Group::from).collect();
    let mut settings = Settings { keep_draws: false, overlay: false, ..settings.clone() };
    // Categories have no mean or quantile for a tolerance to judge.
    if groups.iter().any(|group| group.nominal == Some(true)) {
        settings.tolerance = settings.tolerance.filter(|it| it.shift.or(it.epsilon).is_some());
    }
    let result = screened(groups, &settings).map_err(|error| error.to_string())?;
    match &result.groups[..] {
        [only] => Err(format!("Only “{}” has enough values.", only.name)),
        _ => Ok(result),
    }
}

fn failed(sentence: String) -> Assessment {
    let headline = "Cannot be compared".into();
    let finding =
        Finding { headline, sentence, probability: 0.5, p_value: 1.0, ..Finding::default() };
    Assessment { finding, direction_p_value: 1.0, ..Assessment::default() }
}

/// The greater, the more different: by the verdict, and then by the size.
pub fn rank(verdict: Verdict, size: Option<f64>) -> f64 {
    let step = match verdict {
        Verdict::Similar => 0.0,
        Verdict::Undecided => 2.0,
        Verdict::Different => 4.0,
    };
    step + size.map_or(0.0, |size| size / (1.0 + size))
}

/// A p-value for one population, from two looks at the data. One is the effect: its direction, or
/// the sign of the quantile that the tolerance judges. The other is the whole distribution, whose
/// odds of one population bound a p-value by Markov's inequality.
fn p_value(pair: &PairResult, tolerance: &Tolerance) -> f64 {
    let judged = tolerance.level().and_then(|level| pair.effects.posterior(Some(level)));
    let of_quantile = judged.map_or(1.0, |EffectPosterior { difference, .. }| {
        2.0 * difference.cdf(0.0).min(difference.negated().cdf(0.0))
    });
    let odds = pair.same_probability / (1.0 - pair.same_probability);
    2.0 * pair.effects.direction.p_value.min(of_quantile).min(odds)
}

fn assess(mut result: Comparison, label: String) -> Assessment {
    let (tolerance, tested) = (result.tolerance(), result.pairs.len() as f64);
    let ranked = |pair: PairResult| {
        (rank(pair.verdict, greatest(&pair, &tolerance).map(|it| it.1.median)), pair)
    };
    let most = result.pairs.drain(..).map(ranked).max_by(|a, b| a.0.total_cmp(&b.0));
    result.pairs.extend(most.map(|it| it.1));
    let view = View { label, ..View::default() };
    let words = |result: &mut Comparison| {
        describe_in(result, unit_of(&view.label));
        (result.pairs[0].headline.clone(), result.pairs[0].sentence.clone())
    };

    let (headline, sentence) = words(&mut result);
    let (subject, pair) = (Subject { result: &result, view: &view }, &result.pairs[0]);
    let contrast = subject.contrast_of(pair);
    let (change, size) = (Change::of(contrast), greatest(pair, &tolerance));
    let groups = contrast.ordered(contrast.groups());
    let finding = Finding {
        verdict: pair.verdict,
        probability: pair.probability,
        higher: pair.higher.clone(),
        headline,
        sentence,
        change: change.words,
        size: size.map(|it| it.1),
        tolerance: size.map_or_else(String::new, |(it, _)| {
            Limit { gauge: bounding(it.measure), value: it.limit }.amount(contrast)
        }),
        p_value: tested * p_value(pair, &tolerance),
        pair: Some(FindingPair {
            a: pair.a.clone(),
            b: pair.b.clone(),
            n: (groups[0].n, groups[1].n),
            design: pair.effects.design,
            statistic: change.statistic,
            difference: change.effect.map(|it| it.difference),
            ratio: change.effect.and_then(|it| it.ratio),
            picture: thumbnail::of(subject, &groups),
        }),
        missing: None,
    };
    let direction_p_value = tested * pair.effects.direction.p_value;

    let pair = &mut result.pairs[0];
    (pair.higher, pair.effects.direction.higher) = (None, None);
    let undirected = words(&mut result);
    let pair = &mut result.pairs[0];
    (pair.verdict, pair.reason) = (Verdict::Undecided, Reason::WithinNoise);
    let (_, undecided) = words(&mut result);
    Assessment { finding, direction_p_value, undirected, undecided, missing: None }
}
