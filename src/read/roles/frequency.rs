//! Frequency tables, whose rows say how often a value occurred.
//!
//! Counts are also measured, so a heading is not enough: in a frequency table no value is listed
//! twice for one group.

use super::asked::{Asked, Choice, Roles};
use crate::read::error::ReadError;
use crate::read::report::{ColumnKind, ReadCode, ValueScale, question};
use crate::read::table::factor::Spelling;
use crate::read::table::kind::{VALUE_WORDS, is_called_index};
use crate::read::table::{Field, Table, scale};
use crate::read::words::{is_called, is_one_of, mentions, quote, words};
use crate::settings::MAX_GROUPS;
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

/// Whether no two rows of one input have the same labels in all these fields.
fn are_keys(table: &Table, fields: impl Iterator<Item = usize>) -> bool {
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
    distinct == table.rows()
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

/// One column of counts, beside the values and perhaps the groups.
fn long(table: &Table, asked: &Asked, free: &[usize]) -> Option<Roles> {
    let field = |i: usize| &table.fields[i];
    let is_share =
        |&i: &usize| mentions(&field(i).name, SHARE_WORDS) || field(i).name.contains('%');
    let numeric: Vec<usize> = free
        .iter()
        .copied()
        .filter(|&i| field(i).kind == ColumnKind::Number && !is_share(&i))
        .collect();
    let named = numeric.iter().copied().find(|&i| is_called_count(field(i)));
    let count = named
        .or(numeric.first().copied().filter(|_| numeric.len() == 1))
        .filter(|&i| holds_counts(field(i)))?;
    let is_key = |i: &usize| {
        let is_row_name = field(*i).kind == ColumnKind::Id && !field(*i).is_named;
        *i != count
            && Some(*i) != table.file
            && field(*i).profile.filled > 0
            && !is_share(i)
            && !is_row_name
    };
    let keys: Vec<usize> = (0..table.fields.len()).filter(is_key).collect();
    let others: Vec<usize> = keys.iter().copied().filter(|i| free.contains(i)).collect();
    let value = match asked.values[..] {
        [] => counted(table, &others).filter(|&i| !field(i).is_called_group())?,
        [value] => value,
        _ => return None,
    };
    let is_label = |&i: &usize| {
        let is_measure = field(i).kind == ColumnKind::Number && !field(i).profile.repeats;
        i == value
            || !is_measure
                && (field(i).profile.repeats || field(i).profile.distinct <= MAX_GROUPS)
                && field(i).kind != ColumnKind::Id
    };
    let profile = &field(value).profile;
    let is_tally =
        mentions(&field(count).name, TALLY_WORDS) || is_called(&field(value).name, VALUE_WORDS);
    let is_listed = is_tally
        || profile.ascends(7)
        || 10 * profile.rises < 3 * profile.moves
        || profile.repeats
        || field(count).profile.rises == 0;
    let is_likely = match named {
        Some(_) => field(value).is_worded() || is_listed,
        None => {
            is_on_scale(field(value))
                && keys.iter().all(|&i| {
                    field(i).profile.distinct <= MAX_GROUPS && !is_called_index(&field(i).name)
                })
        }
    };
    if !is_likely || !keys.iter().all(is_label) || !are_keys(table, keys.iter().copied()) {
        return None;
    }
    let (name, of) = (&field(count).name, &field(value).name);
    let is_open =
        asked.values.is_empty() && field(value).scale == Some(ValueScale::Nominal) && !is_tally;
    let answers = [
        ("It says how often", json!({ "value": of, "count": name })),
        ("It is what was measured", json!({ "value": name, "count": false })),
    ];
    let message = format!(
        "{} could say how often each {} occurred, or be what was measured.",
        quote(name),
        quote(of)
    );
    let question = match is_open {
        true => question(
            ReadCode::AmbiguousCounts,
            format!("{message} Name it as `count` or as `value`."),
            answers,
        ),
        false => question(ReadCode::Counts, message, answers.into_iter().skip(1)),
    };
    Some(Roles {
        values: vec![value],
        counts: vec![count],
        question: Some(question),
        ..Roles::default()
    })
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
        || !are_keys(table, [first].into_iter())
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
