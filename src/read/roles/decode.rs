//! A cell as a value, under the decimal mark, the missing codes and the coding in use.

use super::coding::Coding;
use crate::data::group::Side;
use crate::read::label::key;
use crate::read::options::{Mark, TableOptions, listed};
use crate::read::report::Reason;
use crate::read::syntax::cell::Cell;
use crate::read::table::column::{Code, Column};
use crate::read::table::factor::Spelling;
use crate::read::table::{Part, Table, scale};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Datum {
    /// A number, and the sign that it is written with.
    Value(f64, Option<&'static str>),
    /// The limit is NaN if the cell does not state it.
    Beyond(Side, f64),
    Lost(Reason),
}

/// The options that bear on one cell.
#[derive(Default)]
pub struct Rules {
    decimal: Option<Mark>,
    missing_numbers: Vec<f64>,
    missing_words: Vec<String>,
}

impl Rules {
    pub fn new(options: &TableOptions) -> Self {
        let codes = listed(&options.missing);
        let number = |code: &String| Some(Cell::of(code).number()?.likeliest());
        Self {
            decimal: options.decimal,
            missing_numbers: codes.iter().filter_map(number).collect(),
            missing_words: codes.iter().map(|code| key(code)).collect(),
        }
    }

    /// For counts, weights and times, among which 99 is just a number.
    pub fn without_codes(&self) -> Self {
        Self { decimal: self.decimal, ..Self::default() }
    }

    pub fn is_missing(&self, word: &str) -> bool {
        !self.missing_words.is_empty() && self.missing_words.contains(&key(word))
    }

    pub fn mark(&self, table: &Table, part: Part) -> Mark {
        self.decimal.or(table.sources[part.source].known_mark(part.column)).unwrap_or(Mark::Point)
    }
}

/// Reads one input's column of a field.
pub struct Decoder<'a> {
    pub column: &'a Column,
    rules: &'a Rules,
    mark: Mark,
    /// For words: the label of each of the input's rows, and each label's value.
    coded: Option<(&'a [u32], Vec<Datum>)>,
}

impl<'a> Decoder<'a> {
    /// None if the input lacks the field.
    pub fn new(
        table: &'a Table,
        field: usize,
        source: usize,
        rules: &'a Rules,
        coding: Option<&Coding>,
    ) -> Option<Self> {
        let part = *table.fields[field].parts.iter().find(|part| part.source == source)?;
        let coded = coding.map(|coding| {
            let factor = table.factor(field, Spelling::default());
            let datum = |word: &str| match coding.value(word) {
                _ if rules.is_missing(word) => Datum::Lost(Reason::Missing),
                Some(value) => Datum::Value(value, None),
                None if scale::is_answer(word) => Datum::Lost(Reason::Text),
                None => Datum::Lost(Reason::Missing),
            };
            let labelled = factor.labels[1..].iter().map(|label| datum(&label.name));
            let data = [Datum::Lost(Reason::Missing)].into_iter().chain(labelled).collect();
            (&factor.codes[table.rows_of(source)], data)
        });
        Some(Self { column: table.column(part), rules, mark: rules.mark(table, part), coded })
    }

    /// Takes a row of the input.
    #[inline]
    pub fn datum(&self, row: usize) -> Datum {
        if let Some((labels, data)) = &self.coded {
            return data[labels[row] as usize];
        }
        let code = self.column.code(row);
        match code.word() {
            Some(word) => self.of_word(code, word),
            None => self.of_number(self.column.value(code, self.mark), None),
        }
    }

    /// The value of a cell that is a bare number, as most are, without a `Datum`'s cost.
    #[inline(always)]
    pub fn bare_number(&self, row: usize) -> Option<f64> {
        let code = self.column.code(row);
        let is_bare =
            code.word().is_none() && self.coded.is_none() && self.rules.missing_numbers.is_empty();
        if is_bare { self.column.value(code, self.mark) } else { None }
    }

    pub fn number(&self, row: usize) -> Option<f64> {
        match self.datum(row) {
            Datum::Value(x, _) | Datum::Beyond(_, x) => Some(x).filter(|x| !x.is_nan()),
            Datum::Lost(_) => None,
        }
    }

    #[inline]
    fn of_number(&self, value: Option<f64>, unit: Option<&'static str>) -> Datum {
        let codes = &self.rules.missing_numbers;
        match value {
            Some(x) if !codes.is_empty() && codes.contains(&x) => Datum::Lost(Reason::Missing),
            Some(x) => Datum::Value(x, unit),
            None => Datum::Lost(Reason::OtherMark),
        }
    }

    fn of_word(&self, code: Code, word: usize) -> Datum {
        let text = self.column.words.word(word);
        match self.column.cell(code) {
            Cell::Number(number) => self.of_number(number.with(self.mark), number.unit),
            Cell::Blank | Cell::Missing => Datum::Lost(Reason::Missing),
            _ if self.rules.is_missing(text) => Datum::Lost(Reason::Missing),
            Cell::Beyond(side, None) => Datum::Beyond(side, f64::NAN),
            Cell::Beyond(side, Some(limit)) => {
                Datum::Beyond(side, limit.with(self.mark).unwrap_or(limit.likeliest()))
            }
            Cell::Infinite => Datum::Lost(Reason::Infinite),
            Cell::Text if text.starts_with('=') => Datum::Lost(Reason::Uncalculated),
            Cell::Text => Datum::Lost(Reason::Text),
        }
    }

    /// A count or a weight.
    #[inline]
    pub fn size(&self, row: usize, is_count: bool) -> Result<f64, Reason> {
        match self.datum(row) {
            Datum::Value(x, _) if x < 0.0 => Err(Reason::Negative),
            Datum::Value(x, _) if is_count && x.trunc() != x => Err(Reason::Fraction),
            Datum::Value(x, _) => Ok(x),
            Datum::Beyond(..) => Err(Reason::Text),
            Datum::Lost(reason) => Err(reason),
        }
    }
}
