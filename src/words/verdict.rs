//! A pair's verdict as a sentence.

use crate::number::{chance_in_words, short};
use crate::result::{Comparison, PairResult, Reason, Uncertainty, Verdict};
use crate::settings::Tolerance;

/// Past this shift, its size says nothing more.
const FAR_APART: f64 = 4.5;

pub fn describe(result: &mut Comparison) {
    let tolerance = result.tolerance();
    for pair in &mut result.pairs {
        pair.headline = format!("{:?}", pair.verdict);
        pair.sentence = sentence(pair, tolerance, result.uncertainty);
    }
}

fn sentence(pair: &PairResult, tolerance: Tolerance, uncertainty: Uncertainty) -> String {
    let (a, b) = (&pair.a, &pair.b);
    let undecided =
        |why: &str| format!("It is undecided whether “{a}” and “{b}” are alike, because {why}");
    let finding = match pair.reason {
        Reason::WithinTolerance => format!("“{a}” and “{b}” are similar"),
        Reason::BeyondTolerance => format!("“{a}” and “{b}” are different"),
        Reason::WithinNoise => {
            undecided("the samples are too small: one population could give samples this far apart")
        }
        Reason::NearTolerance => undecided("the difference lies near the tolerance"),
        Reason::Unresolved => undecided("the estimator cannot resolve these data"),
        Reason::NoRatio => undecided("the data have no such ratio"),
        Reason::SmallSamples | Reason::TooFew => undecided("the samples are too small"),
    };
    let kind =
        if uncertainty == Uncertainty::Bootstrap { "bootstrap probability" } else { "probability" };
    let event = match (tolerance.shift, tolerance.epsilon) {
        (Some(shift), _) => format!("they lie within {} SD of each other", short(shift, 3)),
        (_, Some(epsilon)) => format!("M is below {}", short(epsilon, 3)),
        _ => "they lie within the tolerance".into(),
    };
    format!(
        "{finding}. The {kind} that {event} is {}; {}.{}",
        chance_in_words(pair.probability),
        size(pair),
        tail(pair)
    )
}

fn size(pair: &PairResult) -> String {
    let decimals = if pair.shift_interval.upper - pair.shift_interval.lower < 0.15 { 2 } else { 1 };
    let [lower, upper] = [pair.shift_interval.lower, pair.shift_interval.upper]
        .map(|shift| format!("{shift:.decimals$}"));
    match () {
        _ if pair.shift_interval.lower > FAR_APART => "they barely overlap".to_owned(),
        _ if lower == upper => format!("they are like two normal curves {lower} SD apart"),
        _ => format!("they are like two normal curves {lower} to {upper} SD apart"),
    }
}

/// M is blind to thin tails, so the largest notable difference in one is spelled out.
fn tail(pair: &PairResult) -> String {
    let notable = pair.quantiles.iter().filter(|quantile| quantile.notable);
    let Some(tail) =
        notable.max_by(|a, b| a.difference.median.abs().total_cmp(&b.difference.median.abs()))
    else {
        return String::new();
    };
    let gap = tail.difference;
    let (higher, least, most) = if gap.median > 0.0 {
        (&pair.a, gap.lower, gap.upper)
    } else {
        (&pair.b, -gap.upper, -gap.lower)
    };
    let lead = if pair.verdict == Verdict::Similar {
        "But their tails differ"
    } else {
        "Their tails differ"
    };
    format!(
        " {lead}: the {:.0}% quantile of “{higher}” is higher by {} to {}.",
        100.0 * tail.level,
        short(least, 2),
        short(most, 2)
    )
}
