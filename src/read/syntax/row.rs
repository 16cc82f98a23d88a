//! A row of cells, which are slices of the text.

use super::cell::is_text;
use crate::read::error::ReadError;

pub type Visit<'v, 'a> = &'v mut dyn FnMut(&Row<'a>) -> Result<(), ReadError>;

#[derive(Clone, Debug, Default)]
pub struct Row<'a> {
    pub line: usize,
    pub fields: Vec<&'a str>,
}

/// Text without the spaces and quotes around it.
#[inline]
pub fn bare(text: &str) -> &str {
    if matches!(text.as_bytes(), [b'('..=b'~', .., b'('..=b'~'] | [b'('..=b'~']) {
        return text;
    }
    trimmed(text)
}

fn trimmed(text: &str) -> &str {
    let text = text.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '\0' | '\u{1a}' | '\u{200b}' | '\u{feff}')
    });
    let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    [("\"", "\""), ("'", "'"), ("=\"", "\""), ("“", "”")]
        .into_iter()
        .find_map(inside)
        .map_or(text, str::trim)
}

/// Within quotes, a quotation mark is written twice.
pub fn unescaped(text: &str) -> String {
    text.replace("\"\"", "\"")
}

/// Whether a line that starts so is a comment, as `#N/A` is not.
pub fn opens_comment(text: &str) -> bool {
    (text.starts_with('#') || text.starts_with("//") || text.starts_with("% ")) && is_text(text)
}

impl<'a> Row<'a> {
    pub fn cell(&self, column: usize) -> &'a str {
        self.fields.get(column).map_or("", |field| bare(field))
    }

    pub fn cells(&self) -> impl DoubleEndedIterator<Item = &'a str> {
        self.fields.iter().map(|field| bare(field))
    }

    /// The number of cells up to the last that is filled.
    pub fn width(&self) -> usize {
        self.fields.len() - self.cells().rev().take_while(|cell| cell.is_empty()).count()
    }

    /// A label such as `#1` starts a row of the table's width, and has no space after the sign.
    #[inline]
    pub fn is_comment(&self, width: usize) -> bool {
        !self.starts_plainly() && self.has_comment_form(width)
    }

    /// As nearly all rows do, which saves a closer look.
    #[inline]
    fn starts_plainly(&self) -> bool {
        let first = self.fields.first().and_then(|field| field.as_bytes().first());
        first.is_some_and(u8::is_ascii_alphanumeric)
    }

    fn has_comment_form(&self, width: usize) -> bool {
        let first = self.cell(0);
        opens_comment(first)
            && (width == 1
                || self.fields.len() != width
                || first.len() == 1
                || first.contains("# "))
    }

    /// Empty rows, rules and code fences.
    #[inline]
    pub fn is_decoration(&self) -> bool {
        !self.starts_plainly() && self.has_only_rules()
    }

    fn has_only_rules(&self) -> bool {
        let is_rule =
            |cell: &str| cell.len() >= 3 && cell.bytes().all(|byte| b"-=:+ ".contains(&byte));
        let mut filled = self.cells().filter(|cell| !cell.is_empty());
        filled
            .next()
            .is_none_or(|first| first.starts_with("```") || is_rule(first) && filled.all(is_rule))
    }
}
