//! A text as a whole: its line ends, its start, and whether it is data at all.

use super::row::opens_comment;
use crate::read::error::ReadError;
use memchr::memchr;

/// Formats and headers are guessed from this much text.
const HEAD_BYTES: usize = 1 << 19;

/// The text with each line ending in `\n`, and without a byte order mark.
pub fn from_utf8(mut bytes: Vec<u8>) -> Result<String, ReadError> {
    if bytes.starts_with("\u{feff}".as_bytes()) {
        bytes.drain(..3);
    }
    if let Some(first) = memchr(b'\r', &bytes) {
        let (mut kept, mut next) = (first, first);
        while next < bytes.len() {
            // At a carriage return. The line feed after it is kept, or else it becomes one.
            next += usize::from(bytes.get(next + 1) == Some(&b'\n'));
            bytes[next] = b'\n';
            let end = memchr(b'\r', &bytes[next..]).map_or(bytes.len(), |length| next + length);
            bytes.copy_within(next..end, kept);
            (kept, next) = (kept + end - next, end);
        }
        bytes.truncate(kept);
    }
    String::from_utf8(bytes).map_err(|_| ReadError::Binary)
}

pub fn head(text: &str) -> &str {
    let head = &text[..text.floor_char_boundary(HEAD_BYTES)];
    match head.rfind('\n') {
        Some(end) if head.len() < text.len() && end > HEAD_BYTES / 2 => &head[..end],
        _ => head,
    }
}

/// How many lines of comment open the text, but for the last, which may be its header.
/// `#1` is a label.
pub fn opening_comments(text: &str) -> usize {
    let is_comment =
        |line: &str| opens_comment(line) && !line[1..].starts_with(|c: char| c.is_ascii_digit());
    let opening =
        text.lines().map(str::trim).take_while(|line| line.is_empty() || is_comment(line));
    opening.enumerate().filter(|(_, line)| !line.is_empty()).last().map_or(0, |(i, _)| i)
}

pub fn check_is_data(head: &str) -> Result<(), ReadError> {
    let start = head.trim_start();
    let controls = head.bytes().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count();
    let opens = |tag: &str| start.get(..tag.len()).is_some_and(|s| s.eq_ignore_ascii_case(tag));
    if start.is_empty() {
        Err(ReadError::Empty)
    } else if opens("$FL2") || opens("$FL3") {
        Err(ReadError::Spss)
    } else if controls > 2 && controls * 20 > head.len() || opens("%PDF") {
        Err(ReadError::Binary)
    } else if ["<!doctype", "<html", "<?xml", "<table"].into_iter().any(opens) {
        Err(ReadError::Markup)
    } else {
        Ok(())
    }
}
