//! Finding words in cells and headings, and phrases for messages.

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

/// The words of a heading such as `subject_id` or `SubjectID`, in lower case and without digits.
pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in name.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphabetic() || c == '#' { c } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

/// Whether a heading ends in one of the words: `patient_id` is an ID, but `patient_age` is not.
pub fn is_called(name: &str, list: &str) -> bool {
    let words = words(name);
    let is_rate = words.iter().any(|word| word == "per");
    let mut words = words.iter().rev().skip_while(|word| is_one_of(word, "number num code name"));
    !is_rate && words.next().is_some_and(|word| is_one_of(word, list))
}

/// Whether any word of a heading is one of the words.
pub fn mentions(name: &str, list: &str) -> bool {
    words(name).iter().any(|word| is_one_of(word, list))
}

/// The ASCII form of a full-width character.
pub fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from_u32(c as u32 - 0xfee0).unwrap_or(c),
        _ => c,
    }
}
