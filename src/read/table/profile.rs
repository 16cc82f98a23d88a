//! What a column holds, in the few counts from which its kind and its role are guessed.

use super::column::{Column, stretches};
use super::decimal::Evidence;
use super::moment::is_date;
use crate::read::label::{is_absent, key};
use crate::read::syntax::cell::{Cell, DURATION, Number};
use crate::read::syntax::row::unescaped;
use hashbrown::HashMap;
use std::collections::BTreeMap;
use std::ops::Range;

/// A column with more distinct cells than this does not list them.
const MAX_LEVELS: usize = 300;

#[derive(Clone, Debug, Default)]
pub struct Profile {
    pub filled: usize,
    pub numbers: usize,
    /// Cells that state a limit, or say that they lie beyond one.
    pub limits: usize,
    pub texts: usize,
    /// Those of the texts that are formulas.
    pub formulas: usize,
    /// Those of the numbers that are whole, and that are durations.
    pub wholes: usize,
    pub durations: usize,
    /// Whether most of the texts are dates.
    pub has_dates: bool,
    /// The first text that has a digit, and so may have been meant as a number.
    pub near_miss: Option<String>,
    pub has_spaced_number: bool,
    /// Numbers that follow another; those that are one more than it; those that are no less.
    pub moves: usize,
    pub steps: usize,
    pub rises: usize,
    pub first: f64,
    pub least: f64,
    pub greatest: f64,
    pub evidence: Evidence,
    /// The first distinct cells, and how often each occurs.
    levels: Vec<(String, usize)>,
    /// How many labels there are, however they are spelled, or a lower bound if they are many.
    pub distinct: usize,
    /// Whether cells recur, as labels do and names do not.
    pub repeats: bool,
}

/// Counts each word, and the first other cells with the row where each was first met.
#[inline(never)]
fn count_cells(
    column: &Column,
    rows: Range<usize>,
    words: &mut [usize],
    plain: &mut HashMap<u64, (usize, usize)>,
) {
    for row in rows {
        let code = column.code(row);
        match code.word() {
            Some(word) => words[word] += 1,
            None if plain.len() > MAX_LEVELS => {}
            None => plain.entry(column.key(code)).or_insert((row, 0)).1 += 1,
        }
    }
}

impl Profile {
    pub fn of(column: &Column) -> Self {
        let mut profile =
            Self { least: f64::INFINITY, greatest: f64::NEG_INFINITY, ..Self::default() };
        let mut word_counts = vec![0; column.words.len()];
        let (mut plain, mut previous) = (HashMap::new(), f64::NAN);
        for rows in stretches(column.rows()) {
            count_cells(column, rows, &mut word_counts, &mut plain);
        }
        let has_number =
            |word| matches!(column.words.cell(word), Cell::Number(_) | Cell::Beyond(..));
        if !plain.is_empty() || (0..word_counts.len()).any(has_number) {
            for rows in stretches(column.rows()) {
                previous = profile.add_numbers(column, rows, previous);
            }
        }
        profile.filled = column.codes.len() - word_counts[0];
        profile.moves = profile.numbers.saturating_sub(1);
        let plain: BTreeMap<usize, usize> = plain.into_values().collect();
        let plain = plain.into_iter().map(|(row, count)| (column.text(column.code(row)), count));
        profile.levels = plain.collect();
        profile.add_words(column, &word_counts);
        profile.count_labels();
        profile
    }

    /// Takes the last number before these rows, and returns the last so far.
    #[inline(never)]
    fn add_numbers(&mut self, column: &Column, rows: Range<usize>, mut previous: f64) -> f64 {
        for row in rows {
            match column.cell(column.code(row)) {
                Cell::Number(number) => previous = self.add(number, previous, row),
                Cell::Beyond(_, Some(limit)) => self.evidence.add(limit, row),
                _ => {}
            }
        }
        previous
    }

    #[inline(always)]
    fn add(&mut self, number: Number, previous: f64, row: usize) -> f64 {
        let x = number.likeliest();
        if self.numbers == 0 {
            self.first = x;
        }
        self.least = if x < self.least { x } else { self.least };
        self.greatest = if x > self.greatest { x } else { self.greatest };
        self.steps += usize::from(x == previous + 1.0);
        self.rises += usize::from(x >= previous);
        self.numbers += 1;
        self.wholes += usize::from(x.trunc() == x);
        self.evidence.add(number, row);
        x
    }

    fn add_words(&mut self, column: &Column, counts: &[usize]) {
        let (mut examined, mut dates) = (0, 0);
        for (i, &count) in counts.iter().enumerate().skip(1).filter(|it| *it.1 > 0) {
            let word = column.words.word(i);
            if self.levels.len() <= MAX_LEVELS {
                self.levels.push((unescaped(word), count));
            }
            match column.words.cell(i) {
                Cell::Number(Number { unit: Some(DURATION), .. }) => self.durations += count,
                Cell::Number(Number { unit: None, .. }) => {
                    self.has_spaced_number |= word.contains(' ')
                }
                Cell::Beyond(..) => self.limits += count,
                Cell::Text => {
                    self.texts += count;
                    self.formulas += count * usize::from(word.len() > 1 && word.starts_with('='));
                    if i <= MAX_LEVELS {
                        (examined, dates) =
                            (examined + count, dates + count * usize::from(is_date(word)));
                    }
                    if self.near_miss.is_none() && word.contains(|c: char| c.is_ascii_digit()) {
                        self.near_miss = Some(word.to_owned());
                    }
                }
                _ => {}
            }
        }
        self.has_dates = 2 * dates > examined;
    }

    fn count_labels(&mut self) {
        let mut labels = BTreeMap::<String, usize>::new();
        for (level, count) in self.levels.iter().filter(|level| !is_absent(&level.0)) {
            *labels.entry(key(level)).or_default() += count;
        }
        self.distinct = labels.len();
        self.repeats =
            2 * labels.values().filter(|&&count| count > 1).sum::<usize>() >= labels.values().sum();
    }

    /// A column that has these labels, so many times each.
    pub fn of_labels(levels: Vec<(String, usize)>) -> Self {
        let filled = levels.iter().map(|level| level.1).sum();
        let mut profile = Self { filled, texts: filled, levels, ..Self::default() };
        profile.count_labels();
        profile
    }

    /// Adds the same column of another input.
    pub fn merge(&mut self, other: &Self) {
        self.filled += other.filled;
        self.numbers += other.numbers;
        self.limits += other.limits;
        self.texts += other.texts;
        self.wholes += other.wholes;
        self.durations += other.durations;
        self.moves += other.moves;
        self.steps += other.steps;
        self.rises += other.rises;
        (self.least, self.greatest) =
            (self.least.min(other.least), self.greatest.max(other.greatest));
        for (level, count) in &other.levels {
            match self.levels.iter().position(|known| known.0 == *level) {
                Some(known) => self.levels[known].1 += count,
                None if self.levels.len() <= MAX_LEVELS => {
                    self.levels.push((level.clone(), *count))
                }
                None => {}
            }
        }
        self.count_labels();
    }

    /// The distinct cells with their counts, unless they are too many to list.
    pub fn levels(&self) -> Option<&[(String, usize)]> {
        (self.levels.len() <= MAX_LEVELS).then_some(&self.levels)
    }

    /// Whether every cell occurs equally often, as in a design.
    pub fn is_balanced(&self) -> bool {
        self.levels().is_some_and(|levels| levels.iter().all(|level| level.1 == levels[0].1))
    }

    pub fn is_whole(&self) -> bool {
        self.wholes == self.numbers && self.durations == 0
    }

    pub fn is_within(&self, least: f64, greatest: f64) -> bool {
        self.least >= least && self.greatest <= greatest
    }

    /// Whether at least so many tenths of the numbers are one more than the number above.
    pub fn counts_up(&self, tenths: usize) -> bool {
        self.moves > 0 && 10 * self.steps >= tenths * self.moves
    }

    /// Whether at least so many tenths of the numbers are no less than the number above.
    pub fn ascends(&self, tenths: usize) -> bool {
        self.moves > 0 && 10 * self.rises >= tenths * self.moves
    }
}
