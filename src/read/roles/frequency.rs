//! Frequency tables, whose rows say how often a value occurred.
//!
//! Counts are also measured, so a heading is not enough: in a frequency table no value is listed
//! twice for one group.

use super::asked::{Asked, Choice, Roles};
use crate::read::error::ReadError;
use crate::read::label::FEW_LABELS;
use crate::read::report::{ColumnKind, Question, ReadCode, ValueScale, question};
use crate::read::table::factor::Spelling;
use crate::read::table::kind::{VALUE_WORDS, is_called_index};
use crate::read::table::{Field, Table, scale};
use crate::read::words::{is_called, is_one_of, mentions, quote, words};
use hashbrown::HashMap;
use serde_json::json;

/// These are hardly ever measurements themselves.
const TALLY_WORDS: &str = "freq frequency frequencies n occurrences tally häufigkeit effectif";
const COUNT_WORDS: &str = "count counts cnt number anzahl";
/// Columns that are worked out from the counts.
const SHARE_WORDS: &str = "percent percentage pct proportion prop share cumulative cum";
/// Headings that are answers, rather than doses such as “low” and “high”.
const ANSWER_WORDS: &str = "agree satisfied likely important never always poor excellent";

fn holds_counts(field: &Field) -> bool {
    let profile = &field.profile;
    field.kind == ColumnKind::Number
        && profile.is_whole()
        && profile.least >= 0.0
        && profile.texts + profile.limits == 0
}

/// `count`, `n_users` and `number of people`, but not `cell count` or `platelet count`.
fn is_called_count(field: &Field) -> bool {
    const WHAT: &str = "of obs observations cases people persons respondents responses users rows";
    let is_count = |word: &String| is_one_of(word, TALLY_WORDS) || is_one_of(word, COUNT_WORDS);
    let words = words(&field.name);
    words.iter().any(is_count) && words.iter().all(|word| is_count(word) || is_one_of(word, WHAT))
}

fn is_on_scale(field: &Field) -> bool {
    matches!(field.scale, Some(ValueScale::Binary | ValueScale::Ordinal))
}

/// How many different rows there are, if they have only these fields.
fn combinations(table: &Table, fields: impl Iterator<Item = usize>) -> usize {
    let mut cells = vec![0u32; table.rows()];
    let mut distinct = 1;
    for field in fields.chain(table.file) {
        let mut known = HashMap::new();
        for (cell, &code) in cells.iter_mut().zip(&table.factor(field, Spelling::default()).codes) {
            let next = known.len() as u32;
            *cell = *known.entry(u64::from(*cell) << 32 | u64::from(code)).or_insert(next);
        }
        distinct = known.len();
    }
    distinct
}

fn numbers(table: &Table, field: usize) -> Vec<f64> {
    let column = table.column(table.fields[field].parts[0]);
    column
        .codes
        .iter()
        .map(|&code| column.cell(code).number().map_or(0.0, |it| it.likeliest()))
        .collect()
}

/// The likeliest of the columns whose values were counted.
fn counted(table: &Table, fields: &[usize]) -> Option<usize> {
    let may_be =
        |field: &Field| field.scale.is_some() && field.is_named && !is_called_index(&field.name);
    fields.iter().copied().filter(|&i| may_be(&table.fields[i])).max_by_key(|&i| {
        let field = &table.fields[i];
        (
            is_called(&field.name, VALUE_WORDS),
            !field.is_called_group(),
            field.scale != Some(ValueScale::Nominal),
        )
    })
}

fn is_share(field: &Field) -> bool {
    mentions(&field.name, SHARE_WORDS) || field.name.contains('%')
}

/// Whether the rows list each value once for each group: the other columns are labels, which tell
/// the rows apart together with the value, and not without it.
fn is_tabulated(table: &Table, value: usize, labels: &[usize]) -> bool {
    let is_label = |field: &Field| {
        let is_few = field.kind != ColumnKind::Number && field.profile.distinct <= FEW_LABELS;
        field.kind != ColumnKind::Id && (field.profile.repeats || is_few)
    };
    let labels = || labels.iter().copied();
    labels().all(|i| is_label(&table.fields[i]))
        && 3 * combinations(table, labels()) <= 2 * table.rows()
        && combinations(table, labels().chain([value])) == table.rows()
}

/// One column of counts, beside the values and perhaps the groups.
fn long(table: &Table, asked: &Asked, free: &[usize]) -> Option<Roles> {
    let field = |i: usize| &table.fields[i];
    let is_numeric = |&i: &usize| field(i).kind == ColumnKind::Number && !is_share(field(i));
    let numeric: Vec<usize> = free.iter().copied().filter(is_numeric).collect();
    let named = numeric.iter().copied().find(|&i| is_called_count(field(i)));
    let count = named.or(numeric.first().copied().filter(|_| numeric.len() == 1))?;
    if !holds_counts(field(count)) || field(count).profile.greatest <= 1.0 {
        return None;
    }
    let is_key = |&i: &usize| {
        let is_row_name = field(i).kind == ColumnKind::Id && !field(i).is_named;
        let is_blank = field(i).profile.filled == 0;
        i != count && Some(i) != table.file && !is_blank && !is_share(field(i)) && !is_row_name
    };
    let mut labels: Vec<usize> = (0..table.fields.len()).filter(is_key).collect();
    let others: Vec<usize> = labels.iter().copied().filter(|i| free.contains(i)).collect();
    let value = match asked.values[..] {
        [] => counted(table, &others).filter(|&i| !field(i).is_called_group())?,
        [value] => value,
        _ => return None,
    };
    labels.retain(|&i| i != value);
    let (value_field, count_field) = (field(value), field(count));
    let is_tally =
        mentions(&count_field.name, TALLY_WORDS) || is_called(&value_field.name, VALUE_WORDS);
    // Numbers are listed by size, or by their counts, or are the same for each group.
    let profile = &value_field.profile;
    let is_listed = !profile.ascends(3)
        || profile.ascends(7)
        || profile.repeats
        || count_field.profile.rises == 0;
    let is_factor =
        |&i: &usize| field(i).profile.distinct <= FEW_LABELS && !is_called_index(&field(i).name);
    let is_likely = match named {
        Some(_) if is_tally || is_on_scale(value_field) => true,
        Some(_) if value_field.is_worded() => labels.iter().all(is_factor),
        Some(_) => is_listed,
        None => is_on_scale(value_field) && labels.iter().all(is_factor),
    };
    (is_likely && is_tabulated(table, value, &labels)).then(|| {
        let is_open =
            asked.values.is_empty() && value_field.scale == Some(ValueScale::Nominal) && !is_tally;
        let question = Some(counts_or_values(&count_field.name, &value_field.name, is_open));
        Roles { values: vec![value], counts: vec![count], question, ..Roles::default() }
    })
}

/// Asks which a column is, or offers the reading that was not taken.
fn counts_or_values(count: &str, value: &str, is_open: bool) -> Question {
    let counted = ("It says how often", json!({ "value": value, "count": count }));
    let measured = ("It is what was measured", json!({ "value": count, "count": false }));
    let (count, value) = (quote(count), quote(value));
    let message =
        format!("{count} could say how often each {value} occurred, or be what was measured.");
    if is_open {
        let message = format!("{message} Name it as `count` or as `value`.");
        return question(ReadCode::AmbiguousCounts, message, [counted, measured]);
    }
    question(ReadCode::Counts, message, [measured])
}

/// A histogram rises and falls about once, and ends low.
fn is_histogram(counts: &[f64]) -> bool {
    let peak = counts.iter().copied().fold(0.0, f64::max);
    let travel: f64 = counts.windows(2).map(|pair| (pair[1] - pair[0]).abs()).sum();
    counts.len() >= 5 && travel <= 2.6 * peak && counts[counts.len() - 1] <= 0.25 * peak
}

/// The values down the first column and a column of counts for each group, or the other way round.
fn wide(table: &Table, asked: &Asked, free: &[usize]) -> Option<Roles> {
    let field = |i: usize| &table.fields[i];
    let first = table.fields.iter().position(|field| field.profile.filled > 0)?;
    let is_total = |i: usize| is_called(&field(i).name, "total sum all");
    let counts: Vec<usize> = free
        .iter()
        .copied()
        .filter(|&i| i > first && field(i).profile.filled > 0 && !is_total(i))
        .collect();
    let is_first = |fields: &[usize]| fields.iter().all(|&i| i == first);
    let (key, names) =
        (field(first), counts.iter().map(|&i| field(i).name.as_str()).collect::<Vec<_>>());
    if counts.len() < 2
        || !counts.iter().all(|&i| holds_counts(field(i)))
        || is_called_index(&key.name)
        || !is_first(&asked.values)
        || !is_first(asked.group.field().as_slice())
        || !table.sources[0].layout.is_headed
        || combinations(table, [first].into_iter()) < table.rows()
    {
        return None;
    }
    let are_answers = scale::places(&names).is_some_and(|(scale, _)| {
        scale == ValueScale::Binary || names.iter().any(|name| mentions(name, ANSWER_WORDS))
    });
    if are_answers && key.kind == ColumnKind::Text && asked.values.is_empty() {
        return Some(Roles { counts, group: Some(first), ..Roles::default() });
    }
    let is_named = is_called(&key.name, VALUE_WORDS)
        || names.iter().all(|name| mentions(name, TALLY_WORDS) || mentions(name, COUNT_WORDS));
    let values = numbers(table, first);
    let step = |pair: &[f64]| pair[1] - pair[0];
    let is_even = values.len() > 2
        && values.windows(2).all(|pair| (step(pair) / step(&values) - 1.0).abs() < 1e-6);
    let is_sure = match key.is_worded() {
        true => is_on_scale(key) || is_named,
        false => {
            is_named && (is_even || key.profile.ascends(10))
                || is_even && counts.iter().all(|&i| is_histogram(&numbers(table, i)))
        }
    };
    if is_sure && asked.group.field().is_none() {
        return Some(Roles { values: vec![first], counts, ..Roles::default() });
    }
    let message =
        format!("The other columns could say how often each {} occurred.", quote(&key.name));
    let answer =
        ("Read them as counts", json!({ "value": key.name, "count": names, "group": false }));
    let question = (is_even && key.is_named).then(|| question(ReadCode::Counts, message, [answer]));
    Some(Roles { values: asked.values.clone(), question, ..Roles::default() })
}

/// The columns of counts, if there are any, with the values that they count.
pub fn roles(table: &Table, asked: &Asked, free: &[usize]) -> Result<Roles, ReadError> {
    let given = Roles { values: asked.values.clone(), ..Roles::default() };
    let is_list = table.sources[0].layout.list.is_some();
    let Some(counts) = asked.counts.clone() else {
        let found = || long(table, asked, free).or_else(|| wide(table, asked, free));
        let is_known =
            is_list || table.sources[0].layout.hints.value.is_some() || asked.id.field().is_some();
        return Ok(if is_known { given } else { found().unwrap_or(given) });
    };
    let are_headings = counts.len() > 1 && matches!(asked.group, Choice::Field(_));
    let values = match (&asked.values[..], &counts[..]) {
        ([], [_, ..]) if !are_headings => vec![counted(table, free).ok_or(ReadError::Counts)?],
        ([_, _, ..], [_, _, ..]) => return Err(ReadError::Counts),
        _ => given.values,
    };
    Ok(Roles { values, counts, ..Roles::default() })
}
