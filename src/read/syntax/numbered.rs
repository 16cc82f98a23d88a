//! Whether a first row of numbers is headings, such as years or doses, or data.
//!
//! The row is weighed by its surprise: minus the logarithm of the chance that a row of data would
//! look so, which the rows below it show.

use super::cell::Cell;
use super::layout::Likelihood;
use super::row::Row;

/// No one cell counts for more than this, so that a wild value does not make its row a header.
const MOST_FROM_A_CELL: f64 = 4.0;
/// A cell with a chance under one in five is unlike its column.
const UNLIKE: f64 = 1.6;
/// Set on the generated tables of `tests/read/properties.rs`, with and without headings.
const DOUBTFUL: f64 = 6.0;
const CERTAIN: f64 = 7.5;

/// A number, and how many decimals it is written with.
type Written = (f64, usize);

fn written(row: &Row, column: usize) -> Option<Written> {
    let text = row.cell(column);
    let decimals = text.rsplit_once(['.', ',']).map_or(0, |parts| parts.1.len());
    Some((Cell::of(text).number()?.likeliest(), decimals))
}

fn is_year((x, decimals): Written) -> bool {
    decimals == 0 && (1900.0..2100.0).contains(&x)
}

/// Laplace's rule of succession.
fn surprise(seen: usize, of: usize) -> f64 {
    -((seen + 1) as f64 / (of + 2) as f64).ln()
}

/// By how far the number lies outside its column, or how seldom the column is written so.
fn cell_surprise((x, decimals): Written, below: &[Written]) -> f64 {
    let (least, greatest) =
        below.iter().fold((f64::MAX, f64::MIN), |(a, b), &(x, _)| (a.min(x), b.max(x)));
    let gap = (least - x).max(x - greatest).max(0.0);
    let range = (greatest - least).max(0.05 * greatest.abs()).max(f64::MIN_POSITIVE);
    let by_place = (below.len() - 1).min(6) as f64 * (gap / range).ln_1p();
    let as_round = below.iter().filter(|other| other.1 <= decimals).count();
    let usual = below.iter().map(|other| other.1).max().unwrap_or(0);
    // Programs drop final zeros, so each missing decimal has a chance of a tenth.
    let by_form = surprise(as_round, below.len())
        .min(usual.saturating_sub(decimals) as f64 * std::f64::consts::LN_10);
    by_place.max(by_form).min(MOST_FROM_A_CELL)
}

fn direction(numbers: &[Written]) -> Option<bool> {
    let rises = numbers.is_sorted_by(|a, b| a.0 < b.0);
    (rises || numbers.is_sorted_by(|a, b| a.0 > b.0)).then_some(rises)
}

/// Steps of one size or one ratio, as in 10, 20, 30 or 1, 10, 100.
fn is_series(numbers: &[Written]) -> bool {
    let is_even = |step: fn(f64, f64) -> f64| {
        numbers.windows(3).all(|x| (step(x[0].0, x[1].0) - step(x[1].0, x[2].0)).abs() < 1e-9)
    };
    numbers.len() > 2
        && direction(numbers).is_some()
        && (is_even(|a, b| b - a) || is_even(|a, b| b / a))
}

pub fn is_header(row: &Row, below: &[Row], numeric: &[usize]) -> Likelihood {
    let full = |row: &Row| numeric.iter().map(|&i| written(row, i)).collect::<Option<Vec<_>>>();
    let column = |&i: &usize| below.iter().filter_map(|row| written(row, i)).collect::<Vec<_>>();
    let columns: Vec<_> = numeric.iter().map(column).collect();
    let Some(names) = full(row).filter(|_| columns.iter().all(|column| column.len() >= 3)) else {
        return Likelihood::No;
    };
    let cells: Vec<f64> =
        names.iter().zip(&columns).map(|(&name, column)| cell_surprise(name, column)).collect();
    let are_years = names.iter().all(|&name| is_year(name));
    let unlike = cells.iter().filter(|&&surprise| surprise > UNLIKE).count();
    let are_distinct = (1..names.len()).all(|i| names[..i].iter().all(|it| it.0 != names[i].0));
    if !are_distinct || unlike == 0 {
        return Likelihood::No;
    }
    let is_yearless = columns.iter().flatten().all(|&cell| !is_year(cell));
    if names.len() == 1 {
        let stands_apart = are_years && is_yearless && cells[0] == MOST_FROM_A_CELL;
        return if stands_apart { Likelihood::Even } else { Likelihood::No };
    }
    let rows: Vec<Vec<Written>> = below.iter().filter_map(full).collect();
    let by_pattern = if is_series(&names) {
        surprise(rows.iter().filter(|row| is_series(row)).count(), rows.len()).min(MOST_FROM_A_CELL)
    } else {
        0.0
    };
    let by_years = if are_years && is_yearless { MOST_FROM_A_CELL } else { 0.0 };
    // Each cell of a row of data brings a little surprise by chance.
    let total = cells.iter().map(|cell| cell - 0.4).sum::<f64>() + 0.8 + by_pattern + by_years;
    let is_round = |&(x, decimals): &Written| (x.abs() * 10f64.powi(decimals as i32)) <= 1000.0;
    let are_names = are_years || direction(&names).is_some() && names.iter().all(is_round);
    let are_all_odd =
        cells.contains(&MOST_FROM_A_CELL) && cells.iter().all(|&cell| cell > UNLIKE / 2.0);
    if total >= CERTAIN && are_names && (are_years || 3 * unlike >= 2 * names.len()) {
        Likelihood::Yes
    } else if total >= DOUBTFUL || are_names && (unlike == names.len() || are_all_odd) {
        Likelihood::Even
    } else {
        Likelihood::No
    }
}
