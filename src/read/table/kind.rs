//! What a column is: a measurement, a label, an ID or a date. A heading decides only among the
//! kinds that the cells allow.

use super::profile::Profile;
use crate::read::label::FEW_LABELS;
use crate::read::report::ColumnKind;
use crate::read::syntax::layout::Layout;
use crate::read::words::{is_called, is_one_of, words};

pub const ID_WORDS: &str = "id ids uuid usubjid subjid";
/// Those who are measured, perhaps more than once.
pub const UNIT_WORDS: &str = "subject subj participant patient person respondent individual \
    volunteer worker athlete student child user customer donor animal mouse rat fish bird cow pig dog monkey chick \
    plant tree litter dam cage tank nest plot school classroom clinic hospital household family \
    cluster psu pair twin proband sujet paciente";
/// Columns so named hold the groups, the first of these sooner than the second.
pub const ARM_WORDS: &str = "group groups grp gruppe grupo groupe groep condition treatment trt \
    arm variant genotype diet";
pub const CLASS_WORDS: &str = "cohort class category label species sex gender type dose visit \
    timepoint phase";
pub const VALUE_WORDS: &str = "value values wert valor valeur measurement result response outcome \
    score answer rating";
pub const CLOCK_WORDS: &str = "time t day week hour frame";
const KEY_WORDS: &str = "idx rowid rownames unnamed # zip zipcode postcode phone";
/// These also name samples and quantities, so the numbers must be in order too.
const COUNTER_WORDS: &str = "index row no nr obs case record replicate rep trial run";
const DATE_WORDS: &str = "date datetime timestamp year yr month jahr datum ano año année fecha";

/// A few stray words, or any number of formulas or cells like `<0.5`, do not make a column text.
fn is_text(column: &Profile) -> bool {
    let (numbers, words) = (column.numbers + column.limits, column.texts - column.formulas);
    column.numbers + column.formulas == 0
        || numbers < words && (column.distinct <= FEW_LABELS || 4 * numbers < words)
}

pub fn is_called_id(name: &str) -> bool {
    is_called(name, ID_WORDS) || words(name).first().is_some_and(|word| word == "id")
}

struct Columns<'a> {
    layout: &'a Layout,
    profiles: &'a [Profile],
    /// The last word of each heading.
    endings: Vec<String>,
}

impl Columns<'_> {
    fn others(&self, index: usize) -> impl Iterator<Item = (usize, &Profile)> {
        self.profiles
            .iter()
            .enumerate()
            .take(200)
            .filter(move |&(i, other)| i != index && other.filled > 0)
    }

    /// `Day 1` beside `Day 7`, or `last year` beside `this year`, name samples of one quantity.
    fn has_sibling(&self, index: usize) -> bool {
        let (column, ending) = (&self.profiles[index], &self.endings[index]);
        let is_alike =
            |(i, other): (usize, &Profile)| self.endings[i] == *ending && !is_text(other);
        !is_one_of(ending, "id number code no nr")
            && !column.counts_up(9)
            && self.others(index).any(is_alike)
    }

    fn has_labels(&self, index: usize) -> bool {
        self.others(index).any(|(i, other)| {
            let name = &self.layout.names[i];
            let is_full = 2 * other.filled > self.profiles[index].filled;
            let recurs = other.repeats && other.distinct > 1 && is_full;
            (is_text(other) || is_called(name, ARM_WORDS)) && recurs || is_called(name, CLASS_WORDS)
        })
    }

    /// Samples that were sorted one by one ascend as IDs do.
    fn are_all_sorted(&self) -> bool {
        self.profiles.iter().take(200).all(|column| column.filled == 0 || column.ascends(10))
    }

    fn has_other_numbers(&self, index: usize) -> bool {
        self.others(index).any(|(_, other)| !is_text(other))
    }

    fn is_date(&self, index: usize) -> bool {
        let (name, column) = (&self.layout.names[index], &self.profiles[index]);
        let is_calendar = column.is_whole()
            && (column.is_within(190_001.0, 210_012.0) || column.is_within(1.0, 12.0))
            || column.is_within(1800.0, 2200.0);
        let is_serial = column.least > 20_000.0 && !is_called(name, "year yr month");
        let is_compact = column.is_whole()
            && column.is_within(19_500_101.0, 20_501_231.0)
            && column.greatest - column.least < 200_000.0;
        let is_clock = (index == 0 && is_called(name, CLOCK_WORDS)
            || column.durations > 0
                && index <= 1
                && self.others(index).any(|(_, it)| !is_text(it) && !it.is_whole()))
            && column.numbers >= 8
            && column.ascends(10)
            && self.has_other_numbers(index);
        let is_time_of_day =
            column.durations > 0 && is_called(name, "timestamp clock start end at");
        is_called(name, DATE_WORDS) && (is_calendar || is_serial)
            || is_compact
            || is_clock
            || is_time_of_day
    }

    fn is_id(&self, index: usize) -> bool {
        let (name, column) = (&self.layout.names[index], &self.profiles[index]);
        let is_ordered =
            column.counts_up(6) || column.ascends(9) && index == 0 && !self.are_all_sorted();
        let is_numbered =
            is_one_of(&self.endings[index], "number num code no nr") && words(name).len() > 1;
        let is_row_name = index == 0
            && self.layout.is_headed
            && !self.layout.is_named(0)
            && (column.ascends(9) || !column.repeats);
        let is_unit = is_called(name, UNIT_WORDS);
        let is_keyed = (is_called_id(name) || is_called(name, KEY_WORDS))
            && (self.has_other_numbers(index)
                || is_ordered
                || self.others(index).filter(|it| is_text(it.1)).count() > 1);
        column.is_whole()
            && (is_keyed
                || is_row_name
                || (is_unit || is_called(name, COUNTER_WORDS)) && (is_ordered || is_numbered)
                || is_unit && self.profiles.len() > 2 && self.has_labels(index))
    }

    /// The kind that a column's name and cells show, short of being a bare row number.
    fn kind(&self, index: usize) -> ColumnKind {
        let (name, column) = (&self.layout.names[index], &self.profiles[index]);
        // Such as 09:00 for the hour, or 1:10 for a dilution.
        let are_clock_labels = column.durations > 0
            && (5 * column.texts > column.numbers
                || column.numbers >= 3 * column.distinct
                    && column.distinct <= 48
                    && !self.has_labels(index)
                    && self.others(index).any(|(_, it)| it.numbers > 0 && it.durations == 0));
        if column.numbers + column.texts + column.limits == 0 {
            ColumnKind::Empty
        } else if is_text(column) && column.has_dates {
            ColumnKind::Date
        } else if column.numbers + column.texts == 0 && column.distinct == 1 {
            ColumnKind::Number
        } else if is_text(column) || are_clock_labels {
            if is_called_id(name) || is_called(name, KEY_WORDS) {
                ColumnKind::Id
            } else {
                ColumnKind::Text
            }
        } else if self.profiles.len() == 1 || self.layout.is_named(index) && self.has_sibling(index)
        {
            ColumnKind::Number
        } else if self.is_date(index) {
            ColumnKind::Date
        } else if self.is_id(index) {
            ColumnKind::Id
        } else {
            ColumnKind::Number
        }
    }
}

pub fn kinds(layout: &Layout, profiles: &[Profile]) -> Vec<ColumnKind> {
    let endings = layout.names.iter().map(|name| words(name).pop().unwrap_or_default()).collect();
    let columns = Columns { layout, profiles, endings };
    let mut kinds: Vec<_> = (0..profiles.len()).map(|i| columns.kind(i)).collect();
    let numeric: Vec<usize> =
        (0..kinds.len()).filter(|&i| kinds[i] == ColumnKind::Number).collect();
    let counts_up = |i: usize| profiles[i].is_whole() && profiles[i].counts_up(9);
    // A column that counts up numbers the rows, if another is measured. A short one may do so by chance.
    let has_answers = (0..kinds.len()).filter(|&i| kinds[i] == ColumnKind::Text).count() > 1;
    if has_answers || numeric.iter().any(|&i| !counts_up(i)) {
        let has_fractions = numeric.iter().any(|&i| !profiles[i].is_whole());
        let enough = if !layout.is_headed && has_fractions { 3 } else { 8 };
        for i in numeric {
            let is_leading = i == 0 && profiles[i].first <= 1.0;
            if counts_up(i) && profiles[i].numbers >= if is_leading { enough } else { 20 } {
                kinds[i] = ColumnKind::Id;
            }
        }
    }
    kinds
}

/// Whether a heading alone would make its column an ID or a time.
pub fn is_called_index(name: &str) -> bool {
    is_called_id(name)
        || [KEY_WORDS, UNIT_WORDS, COUNTER_WORDS, DATE_WORDS, CLOCK_WORDS]
            .iter()
            .any(|list| is_called(name, list))
}
