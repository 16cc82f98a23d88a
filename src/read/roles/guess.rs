//! Which columns hold the values and the groups.

use super::asked::{Asked, Choice, Roles};
use super::frequency;
use crate::read::error::ReadError;
use crate::read::report::{ColumnKind, Question, ReadCode, ValueScale, question};
use crate::read::table::kind::{ARM_WORDS, CLASS_WORDS, UNIT_WORDS, VALUE_WORDS};
use crate::read::table::{Field, Part, Table, scale};
use crate::read::words::{is_called, is_one_of, list, mentions, quote};
use crate::settings::MAX_GROUPS;
use serde_json::json;

const WEIGHT_WORDS: &str = "weight weights wt wgt wght";
/// What makes a weight a survey's, and the names that survey files give theirs.
const SURVEY_WORDS: &str = "survey sampling design final probability poststratification raking";
const SURVEY_WEIGHTS: &str = "pw pweight wgt finalwt sampwt perwt hhwt pwgtp wgtp wtssall wtssps \
    wtint wtmec wtfa llcpwt anweight dweight pspwght";

struct Guess<'a> {
    table: &'a Table,
    /// The fields that have no role yet.
    free: Vec<usize>,
}

impl Guess<'_> {
    fn field(&self, index: usize) -> &Field {
        &self.table.fields[index]
    }

    fn of_kind(&self, kind: ColumnKind) -> impl Iterator<Item = usize> {
        self.free.iter().copied().filter(move |&i| self.field(i).kind == kind)
    }

    /// A few cells beyond an empty column are a note beside the table.
    fn is_side_note(&self, index: usize) -> bool {
        let filled = |field: &Field| field.profile.filled;
        let before = &self.table.fields[..index.min(200)];
        let gap = before.iter().rposition(|field| filled(field) == 0 && !field.is_named);
        let longest = gap.and_then(|gap| before[..gap].iter().map(filled).max()).unwrap_or(0);
        filled(self.field(index)) < 5 && 2 * filled(self.field(index)) < longest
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
        let counts = || profile.levels().unwrap_or_default().iter().map(|level| level.1);
        let is_designed = counts().min() == counts().max()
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
            other.distinct >= 3 * distinct && is_unlike || other.distinct > distinct && is_flag
        };
        (is_numbering || is_designed)
            && distinct <= MAX_GROUPS
            && 10 * profile.filled >= 9 * self.table.rows()
            && profile.filled >= 3 * distinct
            && others().any(is_measured)
    }

    /// The columns that could be the group column, the likeliest first.
    fn groupings(&self, values: &[usize], is_tally: bool) -> Vec<usize> {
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
                !(2..=MAX_GROUPS).contains(&profile.distinct),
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
    fn best_value(&self, values: &[usize]) -> Option<usize> {
        let hinted = self.table.sources[0].layout.hints.value;
        values.iter().copied().min_by_key(|&i| {
            let (field, profile) = (self.field(i), &self.field(i).profile);
            let is_named = is_called(&field.name, VALUE_WORDS);
            (Some(i) != hinted, !is_named, profile.distinct <= MAX_GROUPS, profile.is_whole())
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

    /// The columns that could hold the values.
    fn measures(&self) -> Vec<usize> {
        let is_usable = |&i: &usize| self.table.is_shared(i) && !self.is_side_note(i);
        let numeric: Vec<usize> = self.of_kind(ColumnKind::Number).filter(is_usable).collect();
        // Codes for the groups leave the answers to the words.
        let are_codes = numeric
            .iter()
            .all(|&i| is_called(&self.field(i).name, ARM_WORDS) && self.field(i).profile.repeats);
        let answers = if are_codes { self.answers() } else { Vec::new() };
        match (answers.is_empty(), numeric.is_empty()) {
            (false, _) => answers.into_iter().filter(is_usable).collect(),
            (_, true) if self.table.fields.len() == 1 => vec![0],
            _ => numeric,
        }
    }

    /// Body weights are measurements. A survey's weights say so, or have a mean of 1.
    fn weight(&self, asked: &Asked) -> Option<usize> {
        let stated = self.table.sources[0].input.stored.as_ref().and_then(|it| it.weight.as_ref());
        let is_weight = |&i: &usize| {
            let (field, profile) = (self.field(i), &self.field(i).profile);
            let name = field.name.split(|c: char| c.is_ascii_digit()).next().unwrap_or_default();
            let is_normalised = || {
                let column = self.table.column(field.parts[0]);
                let numbers = column.codes.iter().filter_map(|&code| column.cell(code).number());
                let sum: f64 = numbers.map(|number| number.likeliest()).sum();
                profile.numbers >= 20
                    && !profile.is_whole()
                    && (sum / column.codes.len() as f64 - 1.0).abs() < 0.005
            };
            let is_named = is_one_of(name.trim_matches('_'), SURVEY_WEIGHTS)
                || mentions(&field.name, WEIGHT_WORDS)
                    && (mentions(&field.name, SURVEY_WORDS) || is_normalised());
            stated == Some(&field.name) || is_named && profile.least >= 0.0
        };
        let weight = self.of_kind(ColumnKind::Number).find(is_weight)?;
        let rest = Guess {
            table: self.table,
            free: self.free.iter().copied().filter(|&i| i != weight).collect(),
        };
        let has_groups = asked.group != Choice::Guess
            || self.table.file.is_some()
            || self.of_kind(ColumnKind::Text).count() > 0
            || self.free.len() > 2;
        (has_groups && (!asked.values.is_empty() || !rest.measures().is_empty())).then_some(weight)
    }

    /// Several inputs are one sample each. Their benchmarks, or the groups asked for, stay apart.
    fn of_several(&self, file: usize, asked: &Asked, roles: &mut Roles) {
        let subject = self.table.sources[0].layout.hints.subject.filter(|i| self.free.contains(i));
        let is_common = |&i: &usize| {
            let own = |part: &Part| self.table.sources[part.source].profiles[part.column].distinct;
            self.field(i).profile.distinct > 1
                && self.field(i).parts.iter().map(own).max() > Some(1)
        };
        roles.group = asked.group.or_guess(|| Some(file));
        roles.split = asked.split.or_guess(|| match roles.group {
            Some(group) if group == file => subject.filter(is_common),
            _ => Some(file),
        });
        let is_titled = !self.table.sources[0].layout.hints.titles.is_empty();
        roles.is_pooled = roles.group.is_some() && !is_titled && roles.counts.len() < 2;
    }
}

pub fn roles(table: &Table, asked: &Asked) -> Result<Roles, ReadError> {
    let mut guess = Guess { table, free: asked.free(table).collect() };
    let weight = asked.weight.or_guess(|| guess.weight(asked));
    guess.free.retain(|&i| Some(i) != weight);
    let mut roles = frequency::roles(table, asked, &guess.free)?;
    guess.free.retain(|&i| !roles.uses(i));
    let is_open = roles.values.is_empty() && roles.counts.is_empty();
    let mut values = if is_open { guess.measures() } else { roles.values.clone() };
    let layout = &table.sources[0].layout;
    let is_one_sample = asked.is_single || table.file.is_some();
    let is_grid = !layout.is_headed
        && table.fields.len() > 2 + usize::from(table.file.is_some())
        && guess.of_kind(ColumnKind::Text).count() == 0;
    let is_titled = !layout.hints.titles.is_empty();
    let is_side_by_side = roles.values.len() > 1
        || roles.values.len() * roles.counts.len() > 1
        || is_open
            && values.len() > 1
            && guess.field(values[0]).is_worded()
            && guess
                .of_kind(ColumnKind::Text)
                .all(|i| values.contains(&i) || !guess.field(i).profile.repeats);
    let groupings = match asked.group {
        Choice::Guess if roles.group.is_some() => Vec::from_iter(roles.group),
        Choice::Guess if layout.list.is_some_and(|list| list.named) => vec![0],
        Choice::Guess if layout.hints.subject.is_some() => Vec::from_iter(layout.hints.subject),
        Choice::Guess if is_side_by_side || is_titled || is_one_sample && is_grid => Vec::new(),
        Choice::Guess => guess.groupings(&values, !roles.counts.is_empty()),
        choice => Vec::from_iter(choice.field()),
    };
    let group = groupings.first().copied();
    if group.is_some() && roles.values.len() > 1 && table.file.is_none() && !is_titled {
        return Err(ReadError::ValuesAndGroup);
    }
    let is_coded = group.is_some_and(|i| table.fields[i].kind == ColumnKind::Number);
    roles.is_guess =
        asked.group == Choice::Guess && table.file.is_none() && (groupings.len() > 1 || is_coded);
    // Named columns of one sample's table are different quantities, not more of the same.
    let is_one_quantity = is_one_sample && layout.is_headed && asked.group != Choice::Nothing
        || asked.is_single && layout.is_headed
        || layout.hints.value.is_some() && asked.group != Choice::Nothing;
    if is_open && !is_titled && (group.is_some() || is_one_quantity) {
        values.retain(|&i| Some(i) != group);
        roles.is_guess |= values.len() > 1;
        values = Vec::from_iter(guess.best_value(&values));
    }
    roles = Roles { values, weight, group, split: asked.split.field(), ..roles };
    match table.file {
        Some(file) => guess.of_several(file, asked, &mut roles),
        None if asked.is_single => (roles.group, roles.is_pooled) = (None, true),
        None => {}
    }
    if is_open && roles.values.is_empty() {
        roles.question = unmatched(&guess);
    }
    Ok(roles)
}

/// Why several inputs have no column of values in common.
fn unmatched(guess: &Guess) -> Option<Question> {
    let table = guess.table;
    let first_of = |source: usize| {
        let is_its = |&i: &usize| table.fields[i].parts.iter().any(|part| part.source == source);
        guess.of_kind(ColumnKind::Number).find(is_its).map(|i| table.fields[i].name.as_str())
    };
    let mut names: Vec<&str> = (0..table.sources.len()).map(first_of).collect::<Option<_>>()?;
    let owners =
        names.iter().enumerate().map(|(i, name)| format!("{} has {}", table.title(i), quote(name)));
    let message = format!(
        "The files have no column of numbers with the same name: {}. Give the columns one name, or list them all in `value`.",
        list(owners)
    );
    names.dedup();
    let answer = ("Compare these columns", json!({ "value": names }));
    table.file.map(|_| question(ReadCode::UnmatchedColumns, message, [answer]))
}
