//! Lists of numbers: typed, pasted, or printed by R or Python.

use super::cell::{Cell, census, is_number, is_text};
use super::row::{Row, Visit, bare, opens_comment};
use crate::read::error::ReadError;

const MOST_TITLES: usize = 10;
const BRACKETS: [char; 6] = ['(', ')', '[', ']', '{', '}'];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct List {
    /// Source code, in which brackets and function names mean nothing.
    pub code: bool,
    /// Each list starts with its name, so a row is a name and a number.
    pub named: bool,
    /// The names are headings, on lines of their own.
    pub headed: bool,
    /// Whether a comma between digits separates numbers.
    pub commas: bool,
    /// Whether a space between digits may separate thousands.
    pub spaced: bool,
}

pub struct NamedLine<'a> {
    pub name: &'a str,
    /// Whether a colon or an equals sign follows the name.
    pub is_assigned: bool,
    pub numbers: Vec<f64>,
}

/// `x <- …`, `x = …` and `x: …`, or in plain text a first word, as the name and the rest.
fn split_name(line: &str, code: bool) -> Option<(&str, &str)> {
    let marks: &[&str] =
        if code { &["<-", "=", ":"] } else { &[": ", "\t", "=", ":", ";", ",", " "] };
    let parts = marks.iter().filter_map(|&mark| Some((mark, line.split_once(mark)?)));
    // The colon of `run 1:20` is part of a duration.
    let is_digit = |c: char| c.is_ascii_digit();
    let mut parts = parts.filter(|(mark, (name, rest))| {
        *mark != ":" || !(name.ends_with(is_digit) && rest.starts_with(is_digit))
    });
    parts.find_map(|(_, (name, rest))| {
        let name = bare(name.trim_start_matches('{'));
        let is_name =
            is_text(name) && name.contains(char::is_alphabetic) && !name.contains([',', ';', '\t']);
        (is_name && !(code && name.contains(BRACKETS)) && name != "dtype")
            .then_some((name, rest.trim()))
    })
}

/// Whether a line opens like `c(1, 2`, `x = [1, 2`, `np.array([1. 2.` or `[1] 1 2`.
fn opens_code(line: &str) -> bool {
    let line = split_name(line, true).map_or(line, |(_, rest)| rest);
    let Some((call, rest)) = line.split_once(['(', '[', '{']) else { return false };
    let first = rest
        .split([',', ' ', ';'])
        .flat_map(|word| word.split(BRACKETS))
        .find(|word| !word.is_empty());
    call.chars().all(|c| c.is_ascii_alphabetic() || c == '.')
        && !is_number(line)
        && first.is_none_or(|word| {
            !is_text(bare(word).trim_end_matches('L')) || word.starts_with("np.")
        })
}

fn filled_lines(head: &str) -> impl Iterator<Item = &str> + Clone {
    let is_filled =
        |line: &&str| !line.is_empty() && !opens_comment(line) && !line.starts_with("```");
    head.lines().map(str::trim).filter(is_filled).take(300)
}

/// Whether the text is several blocks of numbers between empty lines, each under a heading.
fn has_headings(head: &str) -> bool {
    let is_list = |line: &str| !line.contains(char::is_alphabetic) || !is_text(line.trim());
    let mut blocks = head.split("\n\n").map(str::trim).filter(|block| !block.is_empty());
    blocks.clone().nth(1).is_some()
        && blocks.all(|block| {
            block
                .split_once('\n')
                .is_some_and(|(heading, rest)| is_heading(heading) && rest.lines().all(is_list))
        })
}

fn is_heading(line: &str) -> bool {
    line.starts_with(char::is_alphabetic) && !line.contains([',', ';', '\t', '|']) && is_text(line)
}

/// Whether lines such as `98 102 110` are several numbers of one size. The groups that follow a
/// thousands separator lie anywhere from 000 to 999, whatever comes before them.
fn are_alike_parts(pieces: &[&str]) -> bool {
    let (mut leading, mut following) = (Vec::new(), Vec::new());
    for piece in pieces {
        for (i, part) in piece.split(' ').enumerate() {
            let number = Cell::of(part).number().filter(|_| i == 0 || !part.starts_with('0'));
            let Some(number) = number else { return false };
            if i == 0 { &mut leading } else { &mut following }
                .push(number.likeliest().abs() as u64);
        }
    }
    let median = |parts: &mut Vec<u64>| {
        parts.sort_unstable();
        parts.get(parts.len() / 2).copied()
    };
    median(&mut leading).zip(median(&mut following)).is_some_and(|(first, rest)| rest <= 3 * first)
}

impl List {
    /// The list, if the text is code or has blocks of numbers under headings.
    pub fn evident(head: &str) -> Option<Self> {
        let lines = filled_lines(head);
        if opens_code(lines.clone().next()?) {
            let named = lines.clone().any(|line| split_name(line, true).is_some());
            let is_printed = head.trim_start().starts_with("[1] ");
            return Some(Self { code: true, named, commas: !is_printed, ..Self::default() });
        }
        has_headings(head).then(|| Self { named: true, headed: true, ..Self::guess(head) })
    }

    /// The list and its lines, if each line is a name and then numbers.
    pub fn by_row(head: &str) -> Option<(Self, Vec<NamedLine<'_>>)> {
        let split = |line| split_name(line, false).map(|(name, rest)| (line, name, rest));
        let parts: Vec<_> = filled_lines(head)
            .filter(|line| line.contains(char::is_alphanumeric))
            .map(split)
            .collect::<Option<_>>()?;
        let list = Self { named: true, ..Self::plain(parts.iter().map(|part| part.2)) };
        let named = |(line, name, rest): (&str, _, &str)| {
            let items = || list.items(rest).take(1000);
            let numbers: Vec<f64> =
                items().filter_map(|item| Some(Cell::of(item).number()?.likeliest())).collect();
            let is_assigned = line[..line.len() - rest.len()].trim_end().ends_with([':', '=']);
            let line = NamedLine { name, is_assigned, numbers };
            (line.numbers.len() > 4 * census(items()).1).then_some(line)
        };
        Some((list, parts.into_iter().map(named).collect::<Option<_>>()?))
    }

    /// How many lines come before lists such as `a: 1, 2, 3`, if the rest of the text is such.
    pub fn titles(head: &str) -> usize {
        let are_lists = |rest: &str| {
            let is_list = |line: &NamedLine| line.is_assigned && line.numbers.len() > 1;
            filled_lines(rest).any(|line| line.contains([':', '=']))
                && Self::by_row(rest)
                    .is_some_and(|(_, lines)| lines.len() > 1 && lines.iter().all(is_list))
        };
        let starts = [0].into_iter().chain(head.match_indices('\n').map(|(end, _)| end + 1));
        starts.take(MOST_TITLES).position(|start| are_lists(&head[start..])).unwrap_or(0)
    }

    /// How the numbers of a plain list are set apart.
    pub fn guess(head: &str) -> Self {
        Self::plain(filled_lines(head))
    }

    fn plain<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        let has_number = |line: &&str| line.split([' ', ',', ';', '\t', '"']).any(is_number);
        let lines: Vec<&str> = lines.filter(has_number).collect();
        let pieces = || lines.iter().flat_map(|line| Self::default().pieces(line)).take(2000);
        let words: Vec<&str> =
            pieces().flat_map(|piece| piece.split(' ')).take(2000).map(bare).collect();
        let (fitting, unfitting): (Vec<&str>, Vec<&str>) =
            words.iter().filter(|word| word.contains(',')).partition(|word| is_number(word));
        let is_list =
            |word: &&&str| word.split(',').filter(|part| is_number(bare(part))).count() > 1;
        let all_threes = |text: &str, gap| text.split(gap).all(|part| part.len() == 3);
        let commas = words.len() == 1
            || 4 * unfitting.iter().filter(is_list).count() > fitting.len()
            || words.iter().all(|word| word.len() > 7 && all_threes(word, ','));
        let gapped: Vec<&str> = pieces()
            .filter(|piece| piece.contains(' ') && !piece.split(' ').any(is_text))
            .collect();
        let spaced = pieces().nth(1).is_some()
            && gapped.iter().all(|piece| is_number(piece))
            && !are_alike_parts(&gapped);
        Self { commas, spaced, ..Self::default() }
    }

    /// What stands between the marks that always separate.
    fn pieces(self, line: &str) -> impl Iterator<Item = &str> {
        line.split(move |c| c == ';' || c == '\t' || self.commas && c == ',')
            .flat_map(|piece| piece.split(", "))
            .map(|piece| bare(piece.trim().trim_matches(',')))
            .filter(|piece| !piece.is_empty())
    }

    /// A phrase such as `Run 3` or `< 0.5` stays whole, so that its number is not taken for data.
    fn items(self, line: &str) -> impl Iterator<Item = &str> {
        self.pieces(line).flat_map(move |piece| {
            let splits = piece.contains(' ') && !(self.spaced && is_number(piece)) && {
                let (numbers, texts) = census(piece.split(' ').map(bare));
                texts == 0 || numbers > texts && !piece.contains("< ") && !piece.contains("> ")
            };
            piece.split(move |c| splits && c == ' ').filter(|item| !item.is_empty())
        })
    }

    pub fn scan_line<'a>(
        self,
        line: &'a str,
        name: &mut &'a str,
        row: &mut Row<'a>,
        visit: Visit<'_, 'a>,
    ) -> Result<(), ReadError> {
        let is_remark = opens_comment(line) || line.starts_with("```");
        if line.is_empty() || self.named && !self.headed && !line.contains(char::is_alphanumeric) {
            return Ok(());
        }
        if self.headed && is_heading(line) {
            *name = line.trim_end_matches(':');
            return Ok(());
        }
        let mut line = line;
        if let Some((new, rest)) = (self.named && !self.headed && !is_remark)
            .then(|| split_name(line, self.code))
            .flatten()
        {
            *name = new;
            line = rest;
        }
        let mut emit = |item: &'a str| {
            row.fields.clear();
            if self.named && !is_remark {
                row.fields.push(name);
            }
            row.fields.push(item);
            visit(row)
        };
        if is_remark {
            emit(line)
        } else if self.code {
            self.code_items(line).try_for_each(emit)
        } else if line.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.' || byte == b'-')
            || self.items(line).all(is_text)
        {
            emit(line)
        } else {
            self.items(line).try_for_each(emit)
        }
    }

    fn code_items(self, line: &str) -> impl Iterator<Item = &str> {
        let line = line.split('#').next().unwrap_or(line);
        // R starts each printed line with the index of its first value.
        let line =
            if self.commas { line } else { line.split_once(']').map_or(line, |parts| parts.1) };
        line.split_inclusive(move |c| {
            BRACKETS.contains(&c) || " \t;".contains(c) || self.commas && c == ','
        })
        .filter(|word| !word.ends_with('(') && !word.starts_with("dtype"))
        .map(|word| word.trim_end_matches(|c| BRACKETS.contains(&c) || " \t;,".contains(c)))
        .map(|word| word.strip_suffix('L').filter(|digits| is_number(digits)).unwrap_or(word))
        .filter(|word| !word.is_empty())
    }
}
