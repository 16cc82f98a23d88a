//! Whether lines that each start with a name are one group each, or the rows of a table.

use super::layout::Likelihood;
use super::list::NamedLine;
use crate::read::label::FEW_LABELS;
use crate::read::words::words;

/// How many times as much the one kind of mean must vary as the other, to settle it.
const TELLING_RATIO: f64 = 4.0;

/// The variance of the means, times the number of cells in each: a mean square of a two-way table.
fn mean_square(means: Vec<f64>, cells: usize) -> f64 {
    let centre = means.iter().sum::<f64>() / means.len() as f64;
    let squares: f64 = means.iter().map(|mean| (mean - centre).powi(2)).sum();
    cells as f64 * squares / (means.len() - 1) as f64
}

pub fn are_groups(lines: &[NamedLine]) -> Likelihood {
    let lengths = || lines.iter().map(|line| line.numbers.len());
    let (shortest, longest) = (lengths().min().unwrap_or(0), lengths().max().unwrap_or(0));
    let are_distinct =
        (1..lines.len()).all(|i| lines[..i].iter().all(|it| it.name != lines[i].name));
    let are_assigned = lines.iter().all(|line| line.is_assigned);
    if longest > lines.len() && shortest > 1 || longest > 1 && are_assigned {
        return Likelihood::Yes;
    }
    if shortest < 3 || !are_distinct {
        return Likelihood::No;
    }
    // Names such as P01 and P02 number the rows, as a long run of names does.
    let are_numbered = lines.iter().all(|line| words(line.name) == words(lines[0].name));
    let (rows, columns) = (lines.len(), shortest);
    let by_row = lines.iter().map(|line| line.numbers[..columns].iter().sum::<f64>());
    let by_column = (0..columns).map(|i| lines.iter().map(|line| line.numbers[i]).sum::<f64>());
    let by_row = mean_square(by_row.map(|sum| sum / columns as f64).collect(), columns);
    let by_column = mean_square(by_column.map(|sum| sum / rows as f64).collect(), rows);
    if rows > FEW_LABELS || by_column > TELLING_RATIO * by_row && shortest == longest {
        Likelihood::No
    } else if !are_numbered && (by_row > TELLING_RATIO * by_column || shortest < longest) {
        Likelihood::Yes
    } else {
        Likelihood::Even
    }
}
