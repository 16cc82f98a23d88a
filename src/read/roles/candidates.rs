//! Which columns could hold the values, the groups and the weights.

use super::asked::{Asked, Choice};
use crate::read::label::FEW_LABELS;
use crate::read::report::{ColumnKind, ValueScale};
use crate::read::syntax::layout::is_side_note;
use crate::read::table::kind::{ARM_WORDS, CLASS_WORDS, UNIT_WORDS, VALUE_WORDS, is_called_index};
use crate::read::table::{Field, Table, scale};
use crate::read::words::{is_called, is_one_of, mentions};

pub const WEIGHT_WORDS: &str = "weight weights wt wgt wght";
/// What makes a weight a survey's, and the names that survey files give theirs.
const SURVEY_WORDS: &str = "survey sampling design final probability poststratification raking";
const SURVEY_WEIGHTS: &str = "pw pweight wgt finalwt sampwt perwt hhwt pwgtp wgtp wtssall wtssps \
    wtint wtmec wtfa llcpwt anweight dweight pspwght";

/// Even coarse measurements of weight take more values than this.
const MOST_STRATA: usize = 6;

pub struct Candidates<'a> {
    pub table: &'a Table,
    /// The fields that have no role yet.
    pub free: Vec<usize>,
}

impl Candidates<'_> {
    pub fn field(&self, index: usize) -> &Field {
        &self.table.fields[index]
    }

    pub fn of_kind(&self, kind: ColumnKind) -> impl Iterator<Item = usize> {
        self.free.iter().copied().filter(move |&i| self.field(i).kind == kind)
    }

    fn is_side_note(&self, index: usize) -> bool {
        let filled = |field: &Field| field.profile.filled;
        let before = &self.table.fields[..index.min(200)];
        let gap = before.iter().rposition(|field| filled(field) == 0 && !field.is_named);
        let longest = gap.and_then(|gap| before[..gap].iter().map(filled).max()).unwrap_or(0);
        is_side_note(filled(self.field(index)), longest)
    }

    /// Whether a column of numbers holds codes for groups, beside a column that is measured.
    fn is_coded(&self, index: usize, values: &[usize]) -> bool {
        let (field, profile) = (self.field(index), &self.field(index).profile);
        let others = || values.iter().filter(|&&other| other != index).map(|&i| self.field(i));
        let distinct = profile.distinct;
        if !profile.repeats || distinct < 2 || others().next().is_none() {
            return false;
        }
        // Codes are small whole numbers, or were laid out by design. Coarse measurements are not.

        let is_designed = profile.is_balanced()
            || profile.ascends(9) && !others().all(|other| other.profile.ascends(9));
        let is_numbering =
            profile.is_whole() && (distinct == 2 || profile.is_within(0.0, distinct as f64 + 1.0));
        if field.is_called_group() {
            // “Treatment” beside “control”, “wild type”, and “group 1” beside “group 2” are samples.
            let may_be_sample = is_called(&field.name, "treatment diet")
                || mentions(&field.name, "wild control placebo sham low high")
                || others().any(Field::is_called_group)
                || !is_designed && !is_numbering;
            return !may_be_sample
                || others().any(|other| other.profile.distinct > 2 * distinct)
                    && (is_designed || is_numbering || profile.filled >= 5 * distinct);
        }
        let is_measured = |other: &Field| {
            let other = &other.profile;
            let is_flag = distinct == 2 && (profile.least, profile.greatest) == (0.0, 1.0);
            let is_unlike = !other.is_whole() || other.least > profile.greatest || distinct == 2;
            other.distinct >= if is_numbering && is_designed { 2 } else { 3 } * distinct
                && is_unlike
                || other.distinct > distinct && is_flag
        };
        (is_numbering || is_designed)
            && distinct <= FEW_LABELS
            && 10 * profile.filled >= 9 * self.table.rows()
            && profile.filled >= 3 * distinct
            && others().any(is_measured)
    }

    /// The columns that could be the group column, the likeliest first.
    pub fn groupings(&self, values: &[usize], is_tally: bool) -> Vec<usize> {
        let are_labels = |&i: &usize| {
            let (field, profile) = (self.field(i), &self.field(i).profile);
            let is_full = 2 * profile.filled > self.table.rows();
            let is_varied = profile.distinct > 1 || values.len() == 1;
            let is_remark =
                is_called(&field.name, "note notes comment comments remark remarks unit units");
            !values.contains(&i)
                && is_varied
                && (field.is_called_group()
                    || (profile.repeats || is_tally) && is_full && !is_remark)
        };
        let mut found: Vec<usize> = self.of_kind(ColumnKind::Text).filter(are_labels).collect();
        found.extend(
            self.of_kind(ColumnKind::Number).take(200).filter(|&i| self.is_coded(i, values)),
        );
        let best = found.iter().enumerate().min_by_key(|&(_, &i)| {
            let (field, profile) = (self.field(i), &self.field(i).profile);
            (
                !(2..=FEW_LABELS).contains(&profile.distinct),
                !is_called(&field.name, ARM_WORDS),
                !is_called(&field.name, CLASS_WORDS),
                is_called(&field.name, UNIT_WORDS),
                profile.filled < 5 * profile.distinct,
            )
        });
        if let Some((best, _)) = best {
            found.swap(0, best);
        }
        found
    }

    /// The likeliest measurement: so named, or else with fractions and many values.
    pub fn best_value(&self, values: &[usize]) -> Option<usize> {
        let hinted = self.table.sources[0].layout.hints.value;
        values.iter().copied().min_by_key(|&i| {
            let (field, profile) = (self.field(i), &self.field(i).profile);
            let is_named = is_called(&field.name, VALUE_WORDS);
            let is_coarse = profile.distinct <= FEW_LABELS;
            let is_index = profile.is_whole() && is_called_index(&field.name);
            (Some(i) != hinted, !is_named, is_coarse, is_index, profile.is_whole())
        })
    }

    /// The columns of answers in words: all, if they lie on one scale with nothing to group them by.
    fn answers(&self) -> Vec<usize> {
        let is_answer = |&i: &usize| {
            let field = self.field(i);
            field.scale != Some(ValueScale::Nominal)
                || field.profile.repeats && field.profile.distinct > 1
        };
        let worded = self.of_kind(ColumnKind::Text).filter(|&i| self.field(i).is_worded());
        let worded: Vec<usize> = worded.filter(is_answer).collect();
        let levels =
            worded.iter().flat_map(|&i| self.field(i).levels()).filter(|it| scale::is_answer(it));
        let is_one_scale = scale::places(&levels.collect::<Vec<_>>()).is_some();
        if is_one_scale && !worded.iter().any(|&i| self.field(i).is_called_group()) {
            return worded;
        }
        let best = worded.iter().copied().max_by_key(|&i| {
            let field = self.field(i);
            (
                is_called(&field.name, VALUE_WORDS),
                !field.is_called_group(),
                field.scale != Some(ValueScale::Nominal),
            )
        });
        // A lone column of labels is what is left when the values could not be read.
        let is_lone_label = |&i: &usize| {
            self.field(i).scale == Some(ValueScale::Nominal)
                && (self.field(i).is_called_group()
                    || self.of_kind(ColumnKind::Text).any(|other| {
                        other > i
                            && !worded.contains(&other)
                            && self.field(other).profile.near_miss.is_some()
                    }))
        };
        best.filter(|best| !is_lone_label(best)).into_iter().collect()
    }

    /// The columns of ordered words, if another column could group them.
    fn ratings(&self) -> impl Iterator<Item = usize> {
        let has_labels =
            self.of_kind(ColumnKind::Text).nth(1).is_some() || self.table.file.is_some();
        self.of_kind(ColumnKind::Text).filter(move |&i| {
            has_labels
                && self.field(i).scale == Some(ValueScale::Ordinal)
                && !self.field(i).is_called_group()
        })
    }

    /// The columns that could hold the values.
    pub fn measures(&self) -> Vec<usize> {
        let is_usable = |&i: &usize| self.table.is_shared(i) && !self.is_side_note(i);
        let numeric: Vec<usize> = self.of_kind(ColumnKind::Number).filter(is_usable).collect();
        // Codes for the groups leave the answers to the words.
        let are_codes = numeric
            .iter()
            .all(|&i| is_called(&self.field(i).name, ARM_WORDS) && self.field(i).profile.repeats);
        let is_named = |&i: &usize| is_called(&self.field(i).name, VALUE_WORDS);
        let are_rated = self.ratings().any(|i| is_named(&i)) && !numeric.iter().any(is_named);
        let answers = if are_codes || are_rated { self.answers() } else { Vec::new() };
        match (answers.is_empty(), numeric.is_empty()) {
            (false, _) => answers.into_iter().filter(is_usable).collect(),
            (_, true) if self.table.fields.len() == 1 => vec![0],
            _ => numeric,
        }
    }

    /// Body weights are measurements. A survey's weights say so, or have a mean of 1. Beside ratings,
    /// which may be a part of a larger survey, about 1 will do, and so will the few values of strata.
    pub fn weight(&self, asked: &Asked) -> Option<usize> {
        let is_weight = |&i: &usize| {
            let (field, profile) = (self.field(i), &self.field(i).profile);
            let name = field.name.split(|c: char| c.is_ascii_digit()).next().unwrap_or_default();
            let is_normalised = || {
                let column = self.table.column(field.parts[0]);
                let numbers = column.codes.iter().filter_map(|&code| column.cell(code).number());
                let sum: f64 = numbers.map(|number| number.likeliest()).sum();
                let slack = if self.ratings().next().is_some() { 0.5 } else { 0.005 };
                profile.numbers >= 20
                    && !profile.is_whole()
                    && (sum / column.codes.len() as f64 - 1.0).abs() < slack
            };
            let is_by_stratum = || {
                self.ratings().next().is_some()
                    && (2..=MOST_STRATA).contains(&profile.distinct)
                    && profile.filled >= 10 * profile.distinct
            };
            let is_named = is_one_of(name.trim_matches('_'), SURVEY_WEIGHTS)
                || mentions(&field.name, WEIGHT_WORDS)
                    && (mentions(&field.name, SURVEY_WORDS) || is_normalised() || is_by_stratum());
            is_named && profile.least >= 0.0
        };
        let weight = self.of_kind(ColumnKind::Number).find(is_weight)?;
        let rest = Candidates {
            table: self.table,
            free: self.free.iter().copied().filter(|&i| i != weight).collect(),
        };
        let has_groups =
            asked.group != Choice::Guess || self.table.file.is_some() || self.free.len() > 2;
        (has_groups && (!asked.values.is_empty() || !rest.measures().is_empty())).then_some(weight)
    }
}
