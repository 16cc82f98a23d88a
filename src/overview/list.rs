//! The columns' answers together. Among many columns some would differ by chance, so "different"
//! and a direction each stand only if they pass Holm's adjustment (Holm 1979).

use super::column::Assessment;
use super::missing::MissingTest;
use super::result::{Finding, FindingPair};
use super::words;
use crate::effects::{LEVEL, holm_p_values};
use crate::result::Verdict;
use crate::settings::CERTAINTY;

/// One for each assessment. A column that is not done counts as showing nothing, so what stands
/// on the way also stands at the end.
pub fn findings(assessments: &[Option<&Assessment>]) -> Vec<Option<Finding>> {
    let each = |p_value: fn(&Assessment) -> f64| {
        assessments.iter().map(move |assessment| assessment.map_or(1.0, p_value))
    };
    let of_missing = assessments.iter().flatten().flat_map(|it| &it.missing).map(|it| it.p_value);
    let all = holm_p_values(each(|it| it.finding.p_value).chain(of_missing).collect());
    let (of_values, of_missing) = all.split_at(assessments.len());
    let directions = holm_p_values(each(|it| it.direction_p_value).collect());
    let mut of_missing = of_missing.iter();
    let finding = |(index, assessment): (usize, &Option<&Assessment>)| {
        let assessment = (*assessment)?;
        let mut finding = Finding { p_value: of_values[index], ..assessment.finding.clone() };
        if assessments.len() > 1 {
            temper(&mut finding, assessment, directions[index]);
        }
        if let Some(test) = &assessment.missing {
            add_missing(&mut finding, test, *of_missing.next()?);
        }
        Some(finding)
    };
    assessments.iter().enumerate().map(finding).collect()
}

/// Takes back what could be chance among this many columns.
fn temper(finding: &mut Finding, assessment: &Assessment, direction_p_value: f64) {
    if finding.verdict == Verdict::Different && finding.p_value >= LEVEL {
        (finding.verdict, finding.higher) = (Verdict::Undecided, None);
        (finding.headline, finding.sentence) =
            (words::BY_CHANCE.into(), assessment.undecided.clone());
    } else if finding.higher.is_some() && direction_p_value >= LEVEL {
        finding.higher = None;
        (finding.headline, finding.sentence) = assessment.undirected.clone();
    }
}

/// A share of missing cells that has credibly changed gives the verdict, if that is the worse one.
fn add_missing(finding: &mut Finding, test: &MissingTest, p_value: f64) {
    finding.missing = Some(test.shares.clone());
    if p_value >= LEVEL || test.probability >= CERTAINTY {
        return;
    }
    let verdict =
        if 1.0 - test.probability >= CERTAINTY { Verdict::Different } else { Verdict::Undecided };
    let said = words::missing(test);
    if let Some(FindingPair { a, b, picture, .. }) = &mut finding.pair {
        for (name, heights) in [a, b].into_iter().zip(&mut picture.heights) {
            let present = 1.0 - test.shares.of(name).unwrap_or(0.0);
            heights.iter_mut().for_each(|height| *height *= present);
        }
    }
    finding.probability = finding.probability.min(test.probability);
    if finding.verdict == Verdict::Different || finding.verdict == verdict {
        finding.sentence = format!("{} {}", finding.sentence, said.sentence);
        finding.change = format!("{}; {}", finding.change, said.change);
        return;
    }
    let rest = if finding.pair.is_some() { "Of the values that are there: " } else { "" };
    finding.sentence = format!("{} {rest}{}", said.sentence, finding.sentence);
    (finding.headline, finding.change, finding.tolerance) =
        (said.headline, said.change, said.tolerance);
    (finding.verdict, finding.size, finding.p_value) = (verdict, Some(test.size), p_value);
}
