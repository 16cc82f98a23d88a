//! Phrases for messages.

const LONGEST_QUOTE: usize = 60;
const LONGEST_LIST: usize = 12;

/// The text on one line, cut if it is long.
pub fn shorten(text: &str) -> String {
    let mut letters = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut short: String = letters.by_ref().take(LONGEST_QUOTE).collect();
    short.extend(letters.next().map(|_| '…'));
    short
}

pub fn quote(text: &str) -> String {
    format!("“{}”", shorten(text))
}

/// The first few items, and how many more there are.
pub fn list(items: impl IntoIterator<Item = String>) -> String {
    let mut items = items.into_iter();
    let shown = items.by_ref().take(LONGEST_LIST).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

pub fn quote_all<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    list(names.into_iter().map(|name| quote(name)))
}

pub fn count(n: usize, noun: &str) -> String {
    format!("{n} {noun}{}", if n == 1 { "" } else { "s" })
}

/// Whether the text is one of the space-separated words, in any case.
pub fn is_one_of(text: &str, words: &str) -> bool {
    words
        .as_bytes()
        .split(|&byte| byte == b' ')
        .any(|word| word.eq_ignore_ascii_case(text.as_bytes()))
}

/// The ASCII form of a full-width character.
pub fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from_u32(c as u32 - 0xfee0).unwrap_or(c),
        _ => c,
    }
}
