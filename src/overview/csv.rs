//! An overview as CSV: a row for each column, the skipped ones last.

use super::result::{Overview, OverviewColumn};
use crate::export::csv::{Sheet, code};
use crate::interval::Interval;

const HEAD: &str = "name verdict higher headline a b design statistic tolerance probability p_value \
    n_a n_b missing_a missing_b difference difference_lower90 difference_upper90 ratio ratio_lower90 \
    ratio_upper90 size size_lower90 size_upper90";

fn ends(interval: Option<Interval>) -> [Option<f64>; 3] {
    interval.map_or([None; 3], |it| [it.median, it.lower, it.upper].map(Some))
}

pub fn csv(overview: &Overview) -> String {
    let (mut sheet, head) = (Sheet::new(), Vec::from_iter(HEAD.split(' ')));
    sheet.row(&head, &[]);
    for OverviewColumn { name, finding, .. } in &overview.columns {
        let (pair, missing) = (finding.pair.as_ref(), finding.missing.as_ref());
        let groups = pair.map(|it| (&*it.a, &*it.b));
        let (a, b) =
            groups.or(missing.map(|it| (&*it.groups.0, &*it.groups.1))).unwrap_or_default();
        let missing_in = |group| missing.map_or(pair.map(|_| 0.0), |it| it.of(group));
        let texts: [&str; _] = [
            name,
            &code(finding.verdict),
            finding.higher.as_deref().unwrap_or_default(),
            &finding.headline,
            a,
            b,
            &pair.map(|it| code(it.design)).unwrap_or_default(),
            pair.map_or("", |it| &it.statistic),
            &finding.tolerance,
        ];
        let numbers = [
            [Some(finding.probability), Some(finding.p_value), pair.map(|it| it.n.0 as f64)],
            [pair.map(|it| it.n.1 as f64), missing_in(a), missing_in(b)],
            ends(pair.and_then(|it| it.difference)),
            ends(pair.and_then(|it| it.ratio)),
            ends(finding.size),
        ];
        sheet.row(&texts, numbers.as_flattened());
    }
    for skipped in &overview.skipped {
        let texts = [&skipped.name, "skipped", "", &skipped.explanation];
        sheet.row(&texts, &vec![None; head.len() - texts.len()]);
    }
    sheet.finish()
}
