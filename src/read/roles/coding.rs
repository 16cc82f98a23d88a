//! The numbers that words stand for.

use super::asked::Roles;
use crate::data::group::Level;
use crate::order::sorted_by;
use crate::read::label::key;
use crate::read::options::{TableOptions, listed};
use crate::read::report::ValueScale;
use crate::read::table::Table;
use crate::read::table::factor::Spelling;
use crate::read::table::scale::{self, MAX_CATEGORIES};
use std::collections::BTreeMap;

pub struct Coding {
    pub scale: ValueScale,
    pub levels: Vec<Level>,
    /// By each word's key. Synonyms, such as “yes” and “true”, share a value.
    values: BTreeMap<String, f64>,
}

impl Coding {
    /// None if the values are numbers.
    pub fn of(table: &Table, roles: &Roles, options: &TableOptions) -> Option<Self> {
        let fields = || roles.values.iter().map(|&i| &table.fields[i]);
        // Words that never recur are cells that could not be read, not categories.
        let is_worded = fields().all(|field| {
            field.is_worded()
                && (field.scale != Some(ValueScale::Nominal)
                    || field.profile.repeats
                    || !roles.counts.is_empty())
        });
        let order = listed(&options.order);
        if roles.values.is_empty() && roles.counts.is_empty() || !is_worded && order.is_empty() {
            return None;
        }
        let labels =
            roles.values.iter().flat_map(|&i| &table.factor(i, Spelling::default()).labels[1..]);
        let headings =
            roles.counts.iter().filter(|_| roles.values.is_empty()).map(|&i| &table.fields[i].name);
        let missing: Vec<String> = listed(&options.missing).iter().map(|code| key(code)).collect();
        let words = labels
            .map(|label| &label.name)
            .chain(headings)
            .filter(|word| !missing.contains(&key(word)));
        let words: Vec<&str> =
            words.take(MAX_CATEGORIES * table.fields.len()).map(String::as_str).collect();
        let answers: Vec<&str> =
            words.iter().copied().filter(|word| scale::is_answer(word)).collect();
        let stated = roles.values.first().and_then(|&i| table.value_labels(i));
        let in_order = |scale, words: Vec<&str>| {
            Self::new(scale, words.into_iter().zip((0..).map(f64::from)).collect())
        };
        Some(match (scale::places(&answers), stated) {
            (found, _) if !order.is_empty() => {
                let is_binary =
                    order.len() == 2 && found.is_some_and(|found| found.0 == ValueScale::Binary);
                let scale = if is_binary { ValueScale::Binary } else { ValueScale::Ordinal };
                in_order(scale, order.iter().map(String::as_str).collect())
            }
            (Some((scale, places)), _) => {
                Self::new(scale, answers.into_iter().zip(places).collect())
            }
            (None, Some(stated)) => {
                let used = stated.labels.iter().map(String::as_str).filter(|it| words.contains(it));
                in_order(ValueScale::Nominal, used.collect())
            }
            (None, None) => in_order(ValueScale::Nominal, words),
        })
    }

    fn new(scale: ValueScale, places: Vec<(&str, f64)>) -> Self {
        let (mut levels, mut values) = (Vec::<Level>::new(), BTreeMap::new());
        let mut last = f64::NAN;
        for (word, place) in sorted_by(&places, |it| it.1) {
            if place != last && !values.contains_key(&key(word)) {
                let value =
                    if scale == ValueScale::Binary { place } else { levels.len() as f64 + 1.0 };
                levels.push(Level { value, label: word.to_owned() });
            }
            values.entry(key(word)).or_insert(levels[levels.len() - 1].value);
            last = place;
        }
        if let (ValueScale::Binary, [only]) = (scale, &levels[..]) {
            let (place, label) = if only.value == 0.0 { (1, "yes") } else { (0, "no") };
            levels.insert(place, Level { value: place as f64, label: label.to_owned() });
        }
        Self { scale, levels, values }
    }

    pub fn value(&self, word: &str) -> Option<f64> {
        self.values.get(&key(word)).copied()
    }
}
