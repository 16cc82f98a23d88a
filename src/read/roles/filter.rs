//! The rows that meet every condition.

use super::decode::{Decoder, Rules};
use crate::read::error::ReadError;
use crate::read::label::{NO_LABEL, is_absent, key};
use crate::read::options::{Condition, NumberRange, TableOptions};
use crate::read::table::Table;
use crate::read::table::factor::Spelling;

/// For each row whether it passes, or nothing if there is no filter.
pub fn passing(
    table: &Table,
    options: &TableOptions,
    rules: &Rules,
) -> Result<Vec<bool>, ReadError> {
    let mut passes = Vec::new();
    for (name, condition) in options.filter.iter().flatten() {
        let field = table.field(name)?;
        passes.resize(table.rows(), true);
        match condition {
            Condition::Labels(names) => {
                let names = names.to_vec();
                let is_exact = options.exact_labels == Some(true);
                let factor = table.factor(
                    field,
                    Spelling { is_exact, has_na: names.iter().any(|it| it == "NA") },
                );
                let key = |name: &str| if is_exact { name.to_owned() } else { key(name) };
                let keys: Vec<String> = names.iter().map(|name| key(name)).collect();
                let mut kept: Vec<bool> =
                    factor.labels.iter().map(|it| keys.contains(&key(&it.name))).collect();
                kept[0] =
                    names.iter().any(|name| name == NO_LABEL || is_absent(name) && name != "NA");
                passes
                    .iter_mut()
                    .zip(&factor.codes)
                    .for_each(|(passes, &code)| *passes &= kept[code as usize]);
            }
            Condition::Range(NumberRange { min: None, max: None }) => {}
            Condition::Range(NumberRange { min, max }) => {
                let range = min.unwrap_or(f64::NEG_INFINITY)..=max.unwrap_or(f64::INFINITY);
                for source in 0..table.sources.len() {
                    let decoder = Decoder::new(table, field, source, rules, None);
                    for (row, passes) in passes[table.rows_of(source)].iter_mut().enumerate() {
                        *passes &= decoder
                            .as_ref()
                            .and_then(|it| it.number(row))
                            .is_some_and(|x| range.contains(&x));
                    }
                }
            }
        }
    }
    Ok(passes)
}
