//! One decimal mark for a whole column, from the numbers that can be read only one way.

use crate::read::options::Mark;
use crate::read::syntax::cell::Number;

#[derive(Clone, Copy, Debug, Default)]
pub struct Evidence {
    points: usize,
    commas: usize,
    /// The row of the first number that reads both ways, and whether it has a comma, as `1,204` has.
    pub either: Option<(usize, bool)>,
    /// Whether there is a whole number from 100 to 999, beside which `1.204` looks like 1204.
    hundreds: bool,
    /// How many more numbers are whole than read both ways. Among whole ones, `9.999` looks so too.
    surplus: isize,
}

impl Evidence {
    #[inline(always)]
    pub fn add(&mut self, number: Number, row: usize) {
        match (number.point, number.comma) {
            (Some(_), None) => self.points += 1,
            (None, _) => self.commas += 1,
            (Some(a), Some(b)) if a == b => {
                self.hundreds |= (100.0..1000.0).contains(&a.abs());
                self.surplus += isize::from(a != 0.0);
            }
            (Some(a), Some(b)) => {
                self.either.get_or_insert((row, a.abs() > b.abs()));
                self.surplus -= 1;
            }
        }
    }

    /// The mark that most of the numbers show, if any shows one.
    pub fn mark(columns: impl IntoIterator<Item = Self>) -> Option<Mark> {
        match columns.into_iter().fold((0, 0), |(p, c), e| (p + e.points, c + e.commas)) {
            (0, 0) => None,
            (points, commas) => Some(if commas > points { Mark::Comma } else { Mark::Point }),
        }
    }

    /// Whether, with nothing else to go by, a decimal point would be a mere guess.
    pub fn is_open(&self) -> bool {
        self.either.is_some_and(|(_, has_comma)| self.hundreds || has_comma || self.surplus >= 5)
    }
}
