//! The roles that the caller gave, and the roles in the end.

use crate::read::error::ReadError;
use crate::read::options::{Condition, Names, TableOptions, listed};
use crate::read::report::Question;
use crate::read::table::Table;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Guess,
    Nothing,
    Field(usize),
}

impl Choice {
    pub fn field(self) -> Option<usize> {
        if let Self::Field(field) = self { Some(field) } else { None }
    }

    pub fn or_guess(self, guess: impl FnOnce() -> Option<usize>) -> Option<usize> {
        if self == Self::Guess { guess() } else { self.field() }
    }
}

pub struct Asked {
    pub values: Vec<usize>,
    /// None to guess.
    pub counts: Option<Vec<usize>>,
    pub group: Choice,
    pub split: Choice,
    pub id: Choice,
    pub weight: Choice,
    pub time: Choice,
    pub is_single: bool,
    /// The fields that have a role, or are filtered by their labels.
    taken: Vec<usize>,
}

impl Asked {
    pub fn new(table: &Table, options: &TableOptions) -> Result<Self, ReadError> {
        let fields = |names: &Option<Names>| match names {
            Some(Names::Flag(false)) => Ok(Vec::new()),
            _ => listed(names).iter().map(|name| table.field(name)).collect(),
        };
        let choice = |names: &Option<Names>| match names {
            None => Ok(Choice::Guess),
            Some(Names::Flag(false)) => Ok(Choice::Nothing),
            Some(names) => table.field(&names.to_vec().join(", ")).map(Choice::Field),
        };
        let (values, counts) = (fields(&options.value)?, fields(&options.count)?);
        let (group, split, id) =
            (choice(&options.group)?, choice(&options.split)?, choice(&options.id)?);
        let (weight, time) = (choice(&options.weight)?, choice(&options.time)?);
        let mut taken = [&values[..], &counts].concat();
        taken.extend([group, split, id, weight, time].into_iter().filter_map(Choice::field));
        for (name, condition) in options.filter.iter().flatten() {
            if let Condition::Labels(_) = condition {
                taken.push(table.field(name)?);
            }
        }
        let counts = options.count.is_some().then_some(counts);
        let is_single = options.single == Some(true);
        Ok(Self { values, counts, group, split, id, weight, time, is_single, taken })
    }

    /// The fields that a guess may use.
    pub fn free<'a>(&'a self, table: &'a Table) -> impl Iterator<Item = usize> + 'a {
        (0..table.fields.len()).filter(|i| !table.fields[*i].is_ignored && !self.taken.contains(i))
    }
}

/// Indices of fields.
#[derive(Clone, Debug, Default)]
pub struct Roles {
    /// None if the headings of `counts` are the values.
    pub values: Vec<usize>,
    pub counts: Vec<usize>,
    pub group: Option<usize>,
    pub split: Option<usize>,
    pub weight: Option<usize>,
    /// Whether several value columns make one sample.
    pub is_pooled: bool,
    /// Whether another choice of columns would have been as sensible.
    pub is_guess: bool,
    /// Another reading of the table.
    pub question: Option<Question>,
}

impl Roles {
    /// Whether columns that stand side by side are one group each.
    pub fn is_wide(&self) -> bool {
        !self.is_pooled && self.values.len() * self.counts.len().max(1) > 1
    }

    pub fn uses(&self, field: usize) -> bool {
        self.values.contains(&field)
            || self.counts.contains(&field)
            || [self.group, self.split, self.weight].contains(&Some(field))
    }
}
