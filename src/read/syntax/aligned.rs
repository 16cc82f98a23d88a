//! Tables whose columns are set apart by spaces.

use super::row::{Row, opens_comment};
use std::ops::Range;

/// More words on a line than anyone lines up.
const MAX_ALIGNED: usize = 500;

/// The character positions that a column covers.
pub type Span = Range<usize>;

/// Each word or quoted phrase of a line: its character positions and its bytes.
fn words(line: &str) -> impl Iterator<Item = (Span, Range<usize>)> {
    let is_gap = |c| c == ' ' || c == '\t';
    let (mut offset, mut position) = (0, 0);
    std::iter::from_fn(move || {
        let gap = line[offset..].find(|c| !is_gap(c))?;
        let rest = &line[offset + gap..];
        let (may_quote, mut is_quoted) = (rest.starts_with('"'), false);
        let ends = |c| {
            is_quoted ^= may_quote && c == '"';
            !is_quoted && is_gap(c)
        };
        let length = rest.find(ends).unwrap_or(rest.len());
        let starts = (position + gap, offset + gap);
        (position, offset) = (starts.0 + rest[..length].chars().count(), starts.1 + length);
        Some((starts.0..position, starts.1..offset))
    })
}

/// Splits a line at its spaces. With spans, a cell may be empty or hold several words.
pub fn split<'a>(line: &'a str, spans: &[Span], fields: &mut Vec<&'a str>) {
    fields.clear();
    if spans.is_empty() || opens_comment(line) {
        return fields.extend(words(line).map(|(_, bytes)| &line[bytes]));
    }
    let mut cells: Vec<Range<usize>> = Vec::new();
    for (place, bytes) in words(line) {
        let next = spans.partition_point(|span| span.end <= place.start).min(spans.len() - 1);
        let is_nearer_left = next > 0
            && spans[next].start.saturating_sub(place.end)
                > place.start.saturating_sub(spans[next - 1].end);
        let column = next - usize::from(is_nearer_left);
        cells.resize(cells.len().max(column + 1), bytes.start..bytes.start);
        cells[column].end = bytes.end;
    }
    fields.extend(cells.into_iter().map(|bytes| &line[bytes]));
}

/// The columns of rows that line up, or none if they do not.
pub fn spans(head: &str, rows: &[Row]) -> Vec<Span> {
    let lines: Vec<&str> = head.split('\n').take(rows.last().map_or(0, |row| row.line)).collect();
    let lines = rows.iter().filter_map(|row| lines.get(row.line - 1));
    // Runs of positions that some word covers, with the number of words in each.
    let mut covered: Vec<(Span, usize)> = Vec::new();
    for (place, _) in lines.clone().flat_map(|line| words(line).take(MAX_ALIGNED)) {
        let first = covered.partition_point(|(span, _)| span.end < place.start);
        let last = covered.partition_point(|(span, _)| span.start <= place.end);
        let joined = covered
            .drain(first..last)
            .fold((place, 1), |(a, m), (b, n)| (a.start.min(b.start)..a.end.max(b.end), m + n));
        covered.insert(first, joined);
    }
    let is_padded = lines.into_iter().any(|line| line.trim_end().contains("  "));
    let mut spans: Vec<Span> = Vec::new();
    for (span, count) in covered {
        match spans.last_mut() {
            // A word that stands alone one space further on ends a long name.
            Some(last) if count == 1 && span.start == last.end + 1 => last.end = span.end,
            _ => spans.push(span),
        }
    }
    if is_padded && spans.len() > 1 { spans } else { Vec::new() }
}
