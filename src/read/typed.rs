//! Judgements of what is typed or pasted, which the page needs at once.

use super::options::{InputFacts, TableOptions};
use super::roles::clash;
use super::syntax::Document;
use super::syntax::cell::Cell;
use super::syntax::row::bare;

/// So much of a paste is looked at.
const EXAMINED: usize = 1 << 15;

/// Whether a text has columns or several groups, unlike the one list that a paste box takes.
pub fn is_table(text: &str) -> bool {
    let head = &text[..text.floor_char_boundary(EXAMINED)];
    let head = head.rsplit_once('\n').filter(|_| head.len() < text.len()).map_or(head, |it| it.0);
    match Document::new(head.into(), &InputFacts::default(), &TableOptions::default()) {
        Ok(document) => document.is_table(),
        // The reading of the whole says what is wrong with it, if anything is.
        Err(_) => head.trim_start().starts_with(['{', '[']) || head.trim().contains('\n'),
    }
}

/// One number, with either decimal mark. None for `1,204`, which could be two.
pub fn parse_number(text: &str) -> Option<f64> {
    let number = Cell::of(bare(text)).number()?;
    let is_open = number.point.zip(number.comma).is_some_and(|(a, b)| a != b) && text.contains(',');
    (!is_open).then(|| number.likeliest())
}

/// Why samples in these units cannot be compared, if they cannot.
pub fn unit_clash(units: &[String]) -> Option<String> {
    clash("groups", units.iter().map(String::as_str))
}
