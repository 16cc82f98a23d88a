//! Which values belong to one unit, such as a patient or a litter.
//!
//! Taking independent values for paired or nested ones costs a little power. The opposite mistake
//! gives false findings. So a column that is named as a unit is believed, and one that is only laid
//! out as a unit needs values that are alike within it.

use super::asked::{Asked, Choice, Roles};
use super::collect::{Collection, Sample};
use crate::order::sorted_by;
use crate::read::options::TableOptions;
use crate::read::report::ColumnKind;
use crate::read::table::factor::{Spelling, UNLABELLED};
use crate::read::table::kind::{ID_WORDS, UNIT_WORDS, is_called_id, is_called_index};
use crate::read::table::{Field, Table};
use crate::read::words::{is_called, is_one_of, mentions, words};
use statrs::function::beta::checked_beta_reg;

/// These are units when each holds several values of a group. Otherwise they may only count rows.
const BATCH_WORDS: &str = "replicate rep experiment batch block plate run sample specimen dish \
    well slide image culture";
const VISIT_WORDS: &str = "before after pre post pretest posttest baseline followup follow retest \
    vorher nachher antes después avant après";
/// The test of likeness looks at so many units, and its level.
const EXAMINED_UNITS: u32 = 2000;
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

/// Each value's rank within its sample, as a share about 0. Ties share their mean rank.
pub fn scores(values: &[f64]) -> Vec<f64> {
    let order = sorted_by(&(0..values.len()).collect::<Vec<_>>(), |&i| values[i]);
    let (mut scores, mut below) = (vec![0.0; values.len()], 0);
    for ties in order.chunk_by(|&a, &b| values[a] == values[b]) {
        let score = (below as f64 + ties.len() as f64 / 2.0) / values.len() as f64 - 0.5;
        ties.iter().for_each(|&i| scores[i] = score);
        below += ties.len();
    }
    scores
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
            Self::Places => {
                let place = |i: u32| i + 1 + sample.gaps.partition_point(|&gap| gap <= i) as u32;
                (0..sample.values.len() as u32).map(place).collect()
            }
        }
    }
}

/// How units lie among the samples.
struct Structure {
    codes: Vec<Vec<u32>>,
    values: usize,
    units: usize,
    /// The pairs of a unit and a sample that have values.
    cells: usize,
}

impl Structure {
    fn new(codes: Vec<Vec<u32>>) -> Self {
        let mut last_sample =
            vec![0; codes.iter().flatten().max().map_or(0, |&code| code as usize + 1)];
        let (mut values, mut units, mut cells) = (0, 0, 0);
        for (codes, sample) in codes.iter().zip(1u32..) {
            for &code in codes.iter().filter(|&&code| code != UNLABELLED) {
                let last = std::mem::replace(&mut last_sample[code as usize], sample);
                (values, units, cells) = (
                    values + 1,
                    units + usize::from(last == 0),
                    cells + usize::from(last != sample),
                );
            }
        }
        Self { codes, values, units, cells }
    }

    fn is_nested(&self) -> bool {
        self.cells == self.units
    }

    /// Whether the numbering merely starts again in each sample.
    fn restarts(&self) -> bool {
        self.cells == self.values && self.codes.iter().all(|codes| codes.is_sorted())
    }

    /// Whether values of one unit are alike: the F test of a one-way analysis of their ranks.
    fn has_alike_values(&self, samples: &[&Sample], level: f64) -> bool {
        let first = self
            .codes
            .iter()
            .flatten()
            .filter(|&&code| code != UNLABELLED)
            .min()
            .copied()
            .unwrap_or(0);
        let mut sums = vec![(0.0, 0.0); EXAMINED_UNITS as usize];
        let (mut total, mut n) = (0.0, 0.0);
        for (codes, sample) in self.codes.iter().zip(samples) {
            let is_examined =
                |(code, _): &(&u32, &f64)| (first..first + EXAMINED_UNITS).contains(code);
            let (codes, values): (Vec<u32>, Vec<f64>) =
                codes.iter().zip(&sample.values).filter(is_examined).take(20_000).unzip();
            for (code, score) in codes.into_iter().zip(scores(&values)) {
                let (sum, count) = &mut sums[(code - first) as usize];
                (*sum, *count, total, n) =
                    (*sum + score, *count + 1.0, total + score * score, n + 1.0);
            }
        }
        sums.retain(|&(_, count)| count > 0.0);
        let between: f64 = sums.iter().map(|(sum, count)| sum * sum / count).sum();
        // Ranking within the samples has used up one degree of freedom for each.
        let (units, used) = (sums.len() as f64, samples.len() as f64);
        let (across, within) = if self.is_nested() {
            (units - used, n - units)
        } else {
            (units - 1.0, n - units - used + 1.0)
        };
        let unexplained = (1.0 - between / total).max(0.0);
        total > 0.0
            && checked_beta_reg(within / 2.0, across / 2.0, unexplained).is_ok_and(|p| p < level)
    }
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

    /// How sure it is that a field names the units, from 0 for surest, and how coarse they are.
    fn rank(&self, index: usize) -> Option<(u8, isize)> {
        let field = &self.table.fields[index];
        let (name, profile, is_wide) = (&field.name, &field.profile, self.roles.is_wide());
        let is_batch = is_called(name, BATCH_WORDS);
        let is_unit =
            mentions(name, UNIT_WORDS) && (is_called(name, UNIT_WORDS) || is_called_id(name));
        let is_text = matches!(field.kind, ColumnKind::Text | ColumnKind::Id)
            && profile.texts > profile.numbers;
        let is_numbering = profile.numbers > 0
            && profile.is_whole()
            && profile.greatest - profile.least + 1.0 == profile.distinct as f64;
        let is_named = is_unit || is_called_id(name) || is_batch;
        let may_be = match is_named {
            true => is_text || profile.numbers > 0 && profile.is_whole(),
            false => {
                field.is_named
                    && !is_called_index(name)
                    && !field.is_called_group()
                    && profile.distinct >= FEWEST_PAIRS
                    && (is_text || is_numbering && !is_wide)
            }
        };
        if !may_be || field.kind == ColumnKind::Date || !self.table.is_shared(index) {
            return None;
        }
        let it = self.structure(Units::Field(index));
        let all: usize = self.samples.iter().map(|sample| sample.values.len()).sum();
        let is_one_each = it.cells == it.values;
        let is_grouping = it.is_nested() && it.units <= self.samples.len();
        if it.units < 2
            || is_grouping
            || 2 * it.values < all
            || 10 * it.units > 9 * it.values
            || is_wide && is_one_each && self.is_sorted() && !is_unit
        {
            return None;
        }
        let is_plain = it.is_nested() && 2 * it.units <= it.values
            || is_one_each && 3 * it.units <= 2 * it.values;
        let sureness = match () {
            () if is_unit => 0,
            () if is_called_id(name) && (is_text || !it.restarts()) => 1,
            () if is_batch && 2 * it.cells <= it.values && it.units > 2
                || is_wide && is_text && is_one_each =>
            {
                2
            }
            () if (is_named || is_plain)
                && it.units >= FEWEST_PAIRS
                && it.has_alike_values(&self.samples, LEVEL) =>
            {
                3
            }
            () => return None,
        };
        // Cells within mice are judged by the mice, and visits of patients by the patients.
        Some((
            sureness,
            if it.is_nested() { it.units as isize - isize::MAX } else { -(it.units as isize) },
        ))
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
