//! Series in time, whose neighbours are alike.

use super::asked::{Asked, Choice};
use super::collect::{Collection, Sample};
use super::decode::Decoder;
use super::selection::Selection;
use super::structure::scores;
use crate::order::sorted_by;
use crate::read::options::TableOptions;
use crate::read::report::ColumnKind;
use crate::read::table::Table;
use crate::read::table::factor::Spelling;
use crate::read::table::kind::CLOCK_WORDS;
use crate::read::table::moment::moment;
use crate::read::words::is_called;

/// Fewer times than this, such as a few years, are batches rather than a series.
const FEWEST_TIMES: usize = 20;
/// The test looks at the start of each series.
const EXAMINED: usize = 5000;
/// The normal quantile for a one-sided level of 2.5%.
const CRITICAL: f64 = 1.96;
/// A lag-one correlation under this widens an interval by less than a twentieth.
const NEGLIGIBLE: f64 = 0.05;

/// Each row's time, or NaN. Of 3/5/24 as March and as May, the one that fits more rows in order.
fn times(table: &Table, field: usize, selection: &Selection) -> Vec<f64> {
    if table.fields[field].profile.has_dates {
        let factor = table.factor(field, Spelling { is_exact: true, has_na: false });
        let read = |day_first| {
            let moments: Vec<f64> = factor
                .labels
                .iter()
                .map(|it| moment(&it.name, day_first).unwrap_or(f64::NAN))
                .collect();
            let valid = moments.iter().filter(|moment| !moment.is_nan()).count();
            let travel: f64 = moments
                .windows(2)
                .map(|pair| (pair[1] - pair[0]).abs())
                .filter(|it| !it.is_nan())
                .sum();
            ((valid, -travel), moments)
        };
        let (days, months) = (read(true), read(false));
        let moments = if days.0 >= months.0 { days.1 } else { months.1 };
        return factor.codes.iter().map(|&code| moments[code as usize]).collect();
    }
    let of_source = |source: usize| {
        let decoder = Decoder::new(table, field, source, &selection.plain, None);
        let time = move |row| decoder.as_ref().and_then(|it| it.number(row)).unwrap_or(f64::NAN);
        (0..table.sources[source].rows()).map(time)
    };
    (0..table.sources.len()).flat_map(of_source).collect()
}

/// How many different times there are among places that are in order.
fn moments(order: &[usize], time: impl Fn(&usize) -> f64) -> usize {
    order.chunk_by(|a, b| time(a) == time(b)).count()
}

/// The places of a sample's values by time. Those of one time keep their order.
pub fn in_order(sample: &Sample, times: &[f64]) -> Vec<usize> {
    let time = |&i: &usize| times[sample.rows[i] as usize];
    let places: Vec<usize> = (0..sample.values.len()).collect();
    let falls = places.windows(2).filter(|pair| time(&pair[1]) < time(&pair[0])).count();
    if falls == 0 && !places.iter().map(time).any(f64::is_nan) {
        return places;
    }
    let sorted = sorted_by(&places, time);
    // A day of the month, or an hour, starts again. Then the rows are in order as they stand.
    let is_cyclic = 10 * falls < places.len() && 3 * moments(&sorted, time) <= 2 * places.len();
    if is_cyclic { places } else { sorted }
}

/// Whether the pooled lag-one correlation of the ranks passes chance. Under independence each
/// series' is about normal, with mean −1/n and variance 1/n (Box and Jenkins 1976, section 2.1.6).
fn has_alike_neighbours(collection: &Collection, times: &[f64]) -> bool {
    let (mut sum, mut n) = (0.0, 0.0);
    for sample in collection.wanted() {
        let order = in_order(sample, times);
        let time = |&i: &usize| times[sample.rows[i] as usize];
        let scores =
            scores(&order.iter().take(EXAMINED).map(|&i| sample.values[i]).collect::<Vec<_>>());
        let squares: f64 = scores.iter().map(|score| score * score).sum();
        if squares > 0.0 && moments(&order, time) >= FEWEST_TIMES {
            let products: f64 = scores.windows(2).map(|pair| pair[0] * pair[1]).sum();
            (sum, n) =
                (sum + scores.len() as f64 * products / squares + 1.0, n + scores.len() as f64);
        }
    }
    sum > CRITICAL * n.sqrt() && sum > NEGLIGIBLE * n
}

/// A series: the column that puts it in order, with each row's time, unless it is in order as given.
pub struct Series(pub Option<(usize, Vec<f64>)>);

pub fn series(
    table: &Table,
    asked: &Asked,
    options: &TableOptions,
    selection: &Selection,
    collection: &Collection,
) -> Option<Series> {
    let is_time = |&i: &usize| {
        let field = &table.fields[i];
        let is_clock = is_called(&field.name, CLOCK_WORDS) && field.profile.ascends(9);
        (field.kind == ColumnKind::Date || is_clock)
            && field.profile.distinct >= FEWEST_TIMES
            && table.is_shared(i)
            && !selection.roles.uses(i)
    };
    if options.serial == Some(false) || !selection.roles.counts.is_empty() {
        return None;
    }
    let finest = || {
        asked
            .free(table)
            .filter(is_time)
            .min_by_key(|&i| usize::MAX - table.fields[i].profile.distinct)
    };
    let time = asked.time.or_guess(finest).map(|field| (field, times(table, field, selection)));
    let is_told = options.serial == Some(true) || matches!(asked.time, Choice::Field(_));
    (is_told || time.as_ref().is_some_and(|time| has_alike_neighbours(collection, &time.1)))
        .then_some(Series(time))
}
