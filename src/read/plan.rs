//! Which columns hold the values and the groups.

use super::error::ReadError;
use super::kind::{is_called, kinds};
use super::label::key;
use super::options::TableOptions;
use super::report::ColumnKind;
use super::rows::Format;
use super::survey::Survey;
use super::table::Table;

use crate::settings::MAX_GROUPS;

const GROUP_WORDS: &str = "group groups grp gruppe grupo groupe groep condition treatment arm \
    variant cohort class category label species sex gender genotype type dose";
const VALUE_WORDS: &str =
    "value values wert valor valeur measurement result response outcome score";

#[derive(Clone, Debug)]
pub struct Plan {
    pub values: Vec<usize>,
    pub group: Option<usize>,
    /// Whether several value columns make one sample.
    pub pooled: bool,
    /// Each filtered column, with the keys of the cells that pass.
    pub filters: Vec<(usize, Vec<String>)>,
    pub kinds: Vec<ColumnKind>,
    /// Whether another choice of columns would have been as sensible.
    pub is_guess: bool,
}

struct Columns<'a> {
    table: &'a Table,
    survey: &'a Survey,
    kinds: &'a [ColumnKind],
}

impl Columns<'_> {
    fn of_kind(&self, kind: ColumnKind) -> impl Iterator<Item = usize> {
        (0..self.kinds.len()).filter(move |&i| self.kinds[i] == kind)
    }

    fn is_called(&self, column: usize, list: &str) -> bool {
        is_called(&self.table.header.names[column], list)
    }

    /// Whether a column of numbers holds codes for groups, beside a column that is measured.
    fn is_coded(&self, column: usize, values: &[usize]) -> bool {
        let profile = &self.survey.columns[column];
        let others = || values.iter().copied().filter(|&other| other != column);
        let distinct = profile.distinct();
        if !profile.repeats() || distinct < 2 || others().next().is_none() {
            return false;
        }
        if self.is_called(column, GROUP_WORDS) {
            // “Treatment” beside “control”, and “group 1” beside “group 2”, are samples.
            let name = &self.table.header.names[column];
            let may_be_sample = is_called(name, "treatment")
                || others().any(|other| self.is_called(other, GROUP_WORDS));
            return !may_be_sample
                || others().any(|other| self.survey.columns[other].distinct() > 2 * distinct);
        }
        let is_measured = |other: usize| {
            let other = &self.survey.columns[other];
            let is_unlike =
                other.wholes < other.numbers || other.least > profile.greatest || distinct == 2;
            other.distinct() >= 3 * distinct && is_unlike
                || other.distinct() > distinct
                    && distinct == 2
                    && profile.least == 0.0
                    && profile.greatest == 1.0
        };
        distinct <= MAX_GROUPS
            && 10 * profile.filled >= 9 * self.survey.rows
            && profile.filled >= 3 * distinct
            && others().any(is_measured)
    }

    /// The columns that could be the group column, the likeliest first.
    fn groupings(&self, values: &[usize], taken: &[usize]) -> Vec<usize> {
        let profile = |i: usize| &self.survey.columns[i];
        let are_labels = |&i: &usize| {
            let is_full = 2 * profile(i).filled > self.survey.rows;
            let is_varied = profile(i).distinct() > 1 || values.len() == 1;
            let is_remark =
                self.is_called(i, "note notes comment comments remark remarks unit units");
            self.is_called(i, GROUP_WORDS) && is_varied
                || profile(i).repeats() && is_full && is_varied && !is_remark
        };
        let mut found: Vec<usize> = self.of_kind(ColumnKind::Text).filter(are_labels).collect();
        found.extend(
            self.of_kind(ColumnKind::Number).take(200).filter(|&i| self.is_coded(i, values)),
        );
        found.retain(|i| !taken.contains(i));
        let best = found.iter().enumerate().min_by_key(|&(_, &i)| {
            (!(2..=MAX_GROUPS).contains(&profile(i).distinct()), !self.is_called(i, GROUP_WORDS))
        });
        if let Some((best, _)) = best {
            found.swap(0, best);
        }
        found
    }

    /// The likeliest measurement: so named, or else with fractions and many values.
    fn best_value(&self, values: &[usize]) -> Option<usize> {
        values.iter().copied().min_by_key(|&i| {
            let column = &self.survey.columns[i];
            (
                !self.is_called(i, VALUE_WORDS),
                column.distinct() <= MAX_GROUPS,
                column.wholes == column.numbers,
            )
        })
    }
}

impl Plan {
    pub fn new(table: &Table, survey: &Survey, options: &TableOptions) -> Result<Self, ReadError> {
        let kinds = kinds(table, survey);
        let columns = Columns { table, survey, kinds: &kinds };
        let single = options.single == Some(true);
        let mut filters = Vec::new();
        for (name, cells) in options.filter.iter().flatten() {
            filters
                .push((table.column(name)?, cells.to_vec().iter().map(|cell| key(cell)).collect()));
        }
        let asked = options.value.iter().flat_map(|names| names.to_vec());
        let asked: Vec<usize> = asked.map(|name| table.column(&name)).collect::<Result<_, _>>()?;
        let asked_group = options
            .group
            .as_ref()
            .map(|name| name.as_ref().map(|name| table.column(name)).transpose())
            .transpose()?;
        let mut taken: Vec<usize> =
            filters.iter().map(|filter| filter.0).chain(asked_group.flatten()).collect();
        let mut values = asked.clone();
        if values.is_empty() {
            values = columns.of_kind(ColumnKind::Number).filter(|i| !taken.contains(i)).collect();
        }
        if values.is_empty() && kinds.len() == 1 {
            values.push(0);
        }
        taken.extend(&asked);
        let is_bare_grid = single
            && table.header.row.is_none()
            && kinds.len() > 2
            && !kinds.contains(&ColumnKind::Text);
        let groupings = match asked_group {
            Some(group) => group.into_iter().collect(),
            None if matches!(table.format, Format::List(list) if list.named) => vec![0],
            None if asked.len() > 1 || is_bare_grid => Vec::new(),
            None => columns.groupings(&values, &taken),
        };
        let group = groupings.first().copied();
        let mut is_guess = asked_group.is_none()
            && (groupings.len() > 1 || group.is_some_and(|i| kinds[i] == ColumnKind::Number));
        if group.is_some() && asked.len() > 1 {
            return Err(ReadError::ValuesAndGroup);
        }
        // Named columns of one sample's table are different quantities, not more of the same.
        if asked.is_empty() && (group.is_some() || single && table.header.row.is_some()) {
            values.retain(|&i| Some(i) != group);
            is_guess |= values.len() > 1;
            values = columns.best_value(&values).into_iter().collect();
        }
        let group = group.filter(|_| !single);
        Ok(Self { values, group, pooled: single, filters, kinds, is_guess })
    }
}
