//! The roles that were not asked for.

use super::asked::{Asked, Choice, Roles};
use super::candidates::Candidates;
use super::frequency;
use crate::read::error::ReadError;
use crate::read::report::{ColumnKind, Question, ReadCode, question};
use crate::read::table::{Part, Table};
use crate::read::words::{list, quote};
use serde_json::json;

pub fn roles(table: &Table, asked: &Asked) -> Result<Roles, ReadError> {
    let mut candidates = Candidates { table, free: asked.free(table).collect() };
    let weight = asked.weight.or_guess(|| candidates.weight(asked));
    candidates.free.retain(|&i| Some(i) != weight);
    let mut roles = frequency::roles(table, asked, &candidates.free)?;
    candidates.free.retain(|&i| !roles.uses(i));
    (roles.weight, roles.split) = (weight, asked.split.field());
    let layout = &table.sources[0].layout;
    let is_open = roles.values.is_empty() && roles.counts.is_empty();
    let is_titled = !layout.hints.titles.is_empty();
    if is_open {
        roles.values = candidates.measures();
    }
    match asked.group {
        Choice::Guess if is_titled || !is_open && roles.is_wide() => {}
        Choice::Guess => guess_group(&candidates, asked, &mut roles),
        Choice::Field(_) if asked.values.len() > 1 && table.file.is_none() && !is_titled => {
            return Err(ReadError::ValuesAndGroup);
        }
        choice => roles.group = choice.field(),
    }
    // Named columns of one sample's table are different quantities, not more of the same.
    let are_quantities = layout.hints.value.is_some() || layout.is_headed && table.file.is_some();
    let is_one_value = roles.group.is_some()
        || asked.is_single && layout.is_headed
        || are_quantities && asked.group != Choice::Nothing;
    if is_open && is_one_value && !is_titled {
        roles.values.retain(|&i| Some(i) != roles.group);
        roles.is_guess |= roles.values.len() > 1;
        roles.values = Vec::from_iter(candidates.best_value(&roles.values));
    }
    if let Some(file) = table.file {
        group_by_file(&candidates, file, asked, &mut roles);
        roles.is_pooled = roles.group.is_some() && !is_titled && roles.counts.len() < 2;
        if is_open && roles.values.is_empty() {
            roles.question = unmatched(&candidates);
        }
    } else if asked.is_single {
        (roles.group, roles.is_pooled) = (None, true);
    }
    Ok(roles)
}

/// Finds the column of labels, if the table is long.
fn guess_group(candidates: &Candidates, asked: &Asked, roles: &mut Roles) {
    let (table, values) = (candidates.table, &roles.values);
    let layout = &table.sources[0].layout;
    let mut texts = candidates.of_kind(ColumnKind::Text).filter(|i| !values.contains(i)).peekable();
    let is_one_sample = asked.is_single || table.file.is_some();
    let is_bare_grid = !layout.is_headed && layout.names.len() > 2 && texts.peek().is_none();
    let are_answers = values.len() > 1 && table.fields[values[0]].is_worded();
    let named_by = layout.list.filter(|list| list.named).map(|_| 0).or(layout.hints.subject);
    let groupings = match roles.group.or(named_by) {
        Some(group) => vec![group],
        None if is_one_sample && is_bare_grid => Vec::new(),
        None if are_answers && texts.all(|i| !table.fields[i].profile.repeats) => Vec::new(),
        None => candidates.groupings(values, !roles.counts.is_empty()),
    };
    roles.group = groupings.first().copied();
    let is_coded = roles.group.is_some_and(|i| table.fields[i].kind == ColumnKind::Number);
    roles.is_guess = table.file.is_none() && (groupings.len() > 1 || is_coded);
}

/// Several inputs are one sample each. Their benchmarks, or the groups asked for, stay apart.
fn group_by_file(candidates: &Candidates, file: usize, asked: &Asked, roles: &mut Roles) {
    let table = candidates.table;
    let has_several = |part: &Part| table.sources[part.source].profiles[part.column].distinct > 1;
    let subject = table.sources[0].layout.hints.subject;
    let subject = subject.filter(|&i| table.fields[i].parts.iter().any(has_several));
    roles.group = asked.group.or_guess(|| Some(file));
    roles.split =
        asked.split.or_guess(|| if roles.group == Some(file) { subject } else { Some(file) });
}

/// Why several inputs have no column of values in common.
fn unmatched(candidates: &Candidates) -> Option<Question> {
    let table = candidates.table;
    let first_of = |source: usize| {
        let is_its = |&i: &usize| table.fields[i].parts.iter().any(|part| part.source == source);
        candidates.of_kind(ColumnKind::Number).find(is_its).map(|i| table.fields[i].name.as_str())
    };
    let mut names: Vec<&str> = (0..table.sources.len()).map(first_of).collect::<Option<_>>()?;
    let owners =
        names.iter().enumerate().map(|(i, name)| format!("{} has {}", table.title(i), quote(name)));
    let message = format!(
        "The files have no column of numbers with the same name: {}. Give the columns one name, or \
         list them all in `value`.",
        list(owners)
    );
    names.dedup();
    let answer = ("Compare these columns", json!({ "value": names }));
    Some(question(ReadCode::UnmatchedColumns, message, [answer]))
}
