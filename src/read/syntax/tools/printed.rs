//! What pandas, NumPy and R print. They leave out most of a long table, and say so.

use crate::read::error::ReadError;
use crate::read::syntax::cell::is_number;
use crate::read::syntax::text::head;

/// The whole number that follows `before` in a text.
fn number_after(text: &str, before: &str) -> Option<usize> {
    let rest = text.split_once(before)?.1.trim_start().replace(',', "");
    rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

fn is_ellipsis(word: &str) -> bool {
    matches!(word, "..." | "…")
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', ',', '\t', '[', ']', '│', '┆']).filter(|word| !word.is_empty())
}

/// What a print-out that is cut short does show.
fn shown(text: &str, last: &str) -> Option<String> {
    let is_gap = |line: &str| {
        words(line).any(is_ellipsis) && words(line).all(|word| is_ellipsis(word) || word == "..")
    };
    let has_gap = || text.lines().any(is_gap);
    let rows = || {
        let is_row = |line: &&str| *line != last && words(line).any(is_number);
        text.lines().filter(is_row).count()
    };
    let of = |shown: usize, all: Option<usize>, noun: &str| match all {
        Some(all) => format!("{shown} of {} {noun}", crate::number::count(all)),
        None => format!("{shown} of the {noun}"),
    };
    if last.starts_with('[') && last.contains(" rows x ") {
        return match has_gap() {
            true => Some(of(rows(), number_after(last, "["), "rows")),
            false => words(text).any(is_ellipsis).then(|| "some of the columns".to_owned()),
        };
    }
    if last.contains("Length: ") && last.contains("dtype") && has_gap() {
        return Some(of(rows(), number_after(last, "Length: "), "rows"));
    }
    if text.contains("max.print")
        || text.lines().any(|line| line.starts_with('#') && line.contains(" more row"))
    {
        return Some("the first rows".to_owned());
    }
    let array =
        text.split_once('[').filter(|(before, _)| before.len() < 40 && !before.contains('\n'));
    match array.map(|(_, rest)| rest.rsplit_once(']').map_or(rest, |parts| parts.0)) {
        Some(array) if array.lines().flat_map(words).any(is_ellipsis) => {
            let values = array.lines().flat_map(words).filter(|word| is_number(word)).count();
            Some(of(values, number_after(text, "shape=("), "values"))
        }
        // In a column of numbers, dots between two rows stand for the rows between them.
        _ => text
            .lines()
            .any(|line| is_gap(line) && words(line).count() > 1 && line.contains("  "))
            .then(|| of(rows(), None, "rows")),
    }
}

/// Refuses a print-out that is cut short, and takes the closing line off one that is whole.
pub fn check_is_whole(text: &mut String) -> Result<(), ReadError> {
    let body = text.trim_end();
    let (before, last) = body.rsplit_once('\n').unwrap_or(("", body));
    if head(text).len() < text.len() {
        return Ok(());
    }
    if let Some(shown) = shown(body, last) {
        return Err(ReadError::CutShort(shown));
    }
    if last.starts_with('[') && last.contains(" rows x ")
        || last.contains("dtype: ") && !before.is_empty()
    {
        text.truncate(before.len());
    }
    Ok(())
}
