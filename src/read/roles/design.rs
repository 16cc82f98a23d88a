//! Which values belong to one unit, such as a patient or a litter.
//!
//! Taking independent values for paired or nested ones costs a little power. The opposite mistake
//! gives false findings. So a column that is named as a unit is believed, and one that is only laid
//! out as a unit needs values that are alike within it.

use super::asked::{Asked, Choice, Roles};
use super::collect::{Collection, Sample};
use super::structure::Structure;
use crate::read::options::TableOptions;
use crate::read::report::ColumnKind;
use crate::read::table::factor::Spelling;
use crate::read::table::kind::{ID_WORDS, UNIT_WORDS, is_called_id, is_called_index};
use crate::read::table::{Field, Table};
use crate::read::words::{is_called, is_one_of, mentions, words};

/// These are units when each holds several values of a group. Otherwise they may only count rows.
const BATCH_WORDS: &str = "replicate rep experiment batch block plate run sample specimen dish \
    well slide image culture";
const VISIT_WORDS: &str = "before after pre post pretest posttest baseline followup follow retest \
    vorher nachher antes después avant après";
/// The level of the test that values of one unit are alike.
const LEVEL: f64 = 0.05;
/// Pairing is offered for any table, so that takes more.
const OFFER_LEVEL: f64 = 0.001;
/// Fewer pairs than this may be sorted, or alike, by chance.
const FEWEST_PAIRS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Units {
    /// The labels of a column.
    Field(usize),
    /// The same row of columns that stand side by side, or the same place in lists.
    Places,
}

/// In a lone column, as a spreadsheet copies it, an empty line is an empty cell and has a place.
fn places_by_line(table: &Table, sample: &Sample) -> Option<Vec<u32>> {
    let index = table.locate(*sample.rows.first()? as usize).0;
    let (source, rows) = (&table.sources[index], table.rows_of(index));
    let steps = || source.lines.windows(2).map(|pair| pair[1] - pair[0]);
    let is_column = source.columns.len() == 1
        && steps().min() == Some(1)
        && rows.contains(&(*sample.rows.last()? as usize));
    let skipped = |line: u32| source.asides.partition_point(|it| it.line < line as usize) as u32;
    let place = |line: u32| line - skipped(line);
    let own =
        |&row: &u32| place(source.lines[row as usize - rows.start]) + 1 - place(source.lines[0]);
    is_column.then(|| sample.rows.iter().map(own).collect())
}

impl Units {
    /// For each value a number from 1 that stands for its unit, or `UNLABELLED`.
    pub fn codes(self, table: &Table, roles: &Roles, sample: &Sample) -> Vec<u32> {
        match self {
            Self::Field(field) => {
                let codes = &table.factor(field, Spelling::default()).codes;
                sample.rows.iter().map(|&row| codes[row as usize]).collect()
            }
            Self::Places if roles.is_wide() => sample.rows.iter().map(|row| row + 1).collect(),
            Self::Places => places_by_line(table, sample).unwrap_or_else(|| {
                let place = |i: u32| i + 1 + sample.gaps.partition_point(|&gap| gap <= i) as u32;
                (0..sample.values.len() as u32).map(place).collect()
            }),
        }
    }
}

/// The surest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Sureness {
    NamedUnit,
    NamedId,
    LaidOut,
    Alike,
}

pub struct Design<'a> {
    table: &'a Table,
    roles: &'a Roles,
    samples: Vec<&'a Sample>,
}

impl<'a> Design<'a> {
    pub fn new(table: &'a Table, roles: &'a Roles, collection: &'a Collection) -> Self {
        Self { table, roles, samples: collection.wanted().collect() }
    }

    fn structure(&self, units: Units) -> Structure {
        Structure::new(
            self.samples.iter().map(|it| units.codes(self.table, self.roles, it)).collect(),
        )
    }

    /// Columns that were sorted one by one have lost their pairing.
    pub fn is_sorted(&self) -> bool {
        let is_sorted = |sample: &&Sample| {
            let values = &sample.values;
            values.len() >= FEWEST_PAIRS && (values.is_sorted() || values.iter().rev().is_sorted())
        };
        self.samples.len() > 1 && self.samples.iter().all(is_sorted)
    }

    /// Whether the lists are as long as each other, but for a few who dropped out.
    fn are_level(&self) -> bool {
        let lengths = || self.samples.iter().map(|sample| sample.values.len() + sample.gaps.len());
        let (shortest, longest) = (lengths().min().unwrap_or(0), lengths().max().unwrap_or(0));
        self.samples.len() > 1 && shortest >= FEWEST_PAIRS && 10 * shortest >= 9 * longest
    }

    /// How sure it is that a field names the units, and then how well they would serve.
    fn rank(&self, index: usize) -> Option<(Sureness, isize)> {
        let field = &self.table.fields[index];
        let (name, profile, is_wide) = (&field.name, &field.profile, self.roles.is_wide());
        let is_batch = is_called(name, BATCH_WORDS);
        let is_unit =
            is_called(name, UNIT_WORDS) || is_called_id(name) && mentions(name, UNIT_WORDS);
        let is_named = is_unit || is_called_id(name) || is_batch;
        let is_text = profile.texts > profile.numbers;
        let is_whole = profile.numbers > 0 && profile.is_whole();
        let is_numbering = profile.greatest - profile.least + 1.0 == profile.distinct as f64;
        let could_be_unnamed = field.is_named
            && !is_called_index(name)
            && !field.is_called_group()
            && profile.distinct >= FEWEST_PAIRS
            && (is_text || !is_wide && (is_numbering || profile.is_balanced()));
        let is_usable = field.kind != ColumnKind::Date && self.table.is_shared(index);
        if !(is_usable && (is_text || is_whole) && (is_named || could_be_unnamed)) {
            return None;
        }
        let it = self.structure(Units::Field(index));
        let all: usize = self.samples.iter().map(|sample| sample.values.len()).sum();
        let is_one_each = it.cells == it.values;
        let is_grouping = it.units < 2 || it.is_nested() && it.units <= self.samples.len();
        let recurs = 2 * it.values >= all && 10 * it.units <= 9 * it.values;
        if is_grouping || !recurs || is_wide && is_one_each && self.is_sorted() {
            return None;
        }
        let is_plainly_nested = it.is_nested() && 2 * it.units <= it.values;
        let is_plainly_paired = is_one_each && 3 * it.units <= 2 * it.values;
        let sureness = if is_unit {
            Sureness::NamedUnit
        } else if is_called_id(name) && (is_text || !it.restarts()) {
            Sureness::NamedId
        } else if is_batch && 2 * it.cells <= it.values && it.units > 2
            || is_wide && is_text && is_one_each
        {
            Sureness::LaidOut
        } else {
            let is_likely =
                (is_named || is_plainly_nested || is_plainly_paired) && it.units >= FEWEST_PAIRS;
            (is_likely && it.has_alike_values(&self.samples, LEVEL)).then_some(Sureness::Alike)?
        };
        // Cells within mice are judged by the mice, and visits of patients by the patients.
        let units = it.units as isize;
        Some((sureness, if it.is_nested() { isize::MIN + units } else { -units }))
    }

    pub fn units(&self, asked: &Asked, options: &TableOptions) -> Option<Units> {
        let is_free = |&i: &usize| !self.roles.uses(i);
        let is_known =
            !self.roles.counts.is_empty() || self.table.sources[0].layout.hints.subject.is_some();
        let guess = || {
            let ranked =
                asked.free(self.table).filter(is_free).filter_map(|i| Some((self.rank(i)?, i)));
            ranked.min().map(|best| best.1)
        };
        let are_visits = || {
            self.roles.is_wide()
                && self.samples.iter().any(|sample| mentions(&sample.label, VISIT_WORDS))
                && self.are_level()
                && !self.is_sorted()
        };
        match (asked.id, options.paired) {
            (Choice::Field(field), _) => Some(Units::Field(field)),
            (_, Some(true)) => Some(Units::Places),
            (Choice::Nothing, _) => None,
            _ if is_known || options.serial == Some(true) => None,
            (Choice::Guess, Some(false)) if self.roles.is_wide() => None,
            (Choice::Guess, paired) => guess()
                .map(Units::Field)
                .or_else(|| (paired.is_none() && are_visits()).then_some(Units::Places)),
        }
    }

    /// Whether columns that are not taken as paired rise and fall together, row by row.
    pub fn looks_paired(&self) -> bool {
        self.roles.is_wide()
            && self.roles.counts.is_empty()
            && self.are_level()
            && !self.is_sorted()
            && self.structure(Units::Places).has_alike_values(&self.samples, OFFER_LEVEL)
    }
}

/// What one unit is called: “patient” for `PatientID`, and nothing for `ID`.
pub fn unit_name(field: &Field) -> Option<String> {
    let mut words = words(&field.name);
    words.retain(|word| {
        !is_one_of(word, ID_WORDS) && !is_one_of(word, "number num no nr code name #")
    });
    (field.is_named && !words.is_empty()).then(|| words.join(" "))
}
