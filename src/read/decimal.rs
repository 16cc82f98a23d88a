//! One decimal mark for a whole column, from the numbers that can be read only one way.

use super::cell::Number;
use super::options::Mark;

#[derive(Clone, Debug, Default)]
pub struct Evidence {
    points: usize,
    commas: usize,
    /// The first number that reads both ways, such as `1,204`, with its line.
    pub either: Option<(usize, String)>,
    /// Whether there is a whole number from 100 to 999, beside which `1.204` looks like 1204.
    hundreds: bool,
}

impl Evidence {
    pub fn add(&mut self, number: Number, text: &str, line: usize) {
        match (number.point, number.comma) {
            (Some(_), None) => self.points += 1,
            (None, _) => self.commas += 1,
            (Some(a), Some(b)) if a == b => self.hundreds |= (100.0..1000.0).contains(&a.abs()),
            _ => _ = self.either.get_or_insert_with(|| (line, text.to_owned())),
        }
    }

    /// The mark that most of the numbers show, if any shows one.
    pub fn mark<'a>(columns: impl IntoIterator<Item = &'a Self>) -> Option<Mark> {
        match columns.into_iter().fold((0, 0), |(p, c), e| (p + e.points, c + e.commas)) {
            (0, 0) => None,
            (points, commas) => Some(if commas > points { Mark::Comma } else { Mark::Point }),
        }
    }

    /// Whether, with nothing else to go by, a decimal point would be a mere guess.
    pub fn is_open(&self) -> bool {
        self.either.as_ref().is_some_and(|(_, text)| self.hundreds || text.contains(','))
    }
}
