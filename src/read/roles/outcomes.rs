//! Every comparison that a table offers between the groups in use.

use super::selection::Selection;
use crate::read::report::{ColumnKind, RolesInUse, ValueScale};
use crate::read::table::Table;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(hashmap_as_object))]
pub struct Outcomes {
    pub outcomes: Vec<Outcome>,
    pub skipped: Vec<SkippedColumn>,
}

/// A column, or the rows that have one label of the split.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Outcome {
    pub name: String,
    pub kind: ValueScale,
    /// The options to add, for a reading of it alone.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "TableOptions"))]
    pub options: Value,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SkippedColumn {
    pub name: String,
    pub reason: SkipReason,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum SkipReason {
    Id,
    Date,
    Text,
    Empty,
    Constant,
    /// Not every input has it.
    Unmatched,
}

fn scale(table: &Table, index: usize, selection: &Selection) -> Result<ValueScale, SkipReason> {
    let field = &table.fields[index];
    let is_complete = field.profile.filled == table.rows() && field.levels().nth(1).is_none();
    match (field.kind, field.scale) {
        _ if !table.is_shared(index) => Err(SkipReason::Unmatched),
        (_, Some(scale)) if selection.roles.values.contains(&index) => Ok(scale),
        (ColumnKind::Id, _) => Err(SkipReason::Id),
        (ColumnKind::Date, _) => Err(SkipReason::Date),
        (ColumnKind::Empty, _) => Err(SkipReason::Empty),
        _ if field.profile.distinct == 1 && is_complete => Err(SkipReason::Constant),
        (_, Some(ValueScale::Nominal)) if !field.profile.repeats => Err(SkipReason::Text),
        (ColumnKind::Text, Some(ValueScale::Number)) | (_, None) => Err(SkipReason::Text),
        (_, Some(scale)) => Ok(scale),
    }
}

pub fn outcomes(table: &Table, selection: &Selection, used: &RolesInUse) -> Outcomes {
    let roles = &selection.roles;
    let mut options = json!({ "group": used.group, "split": used.split, "count": used.count, "weight": used.weight });
    // A unit holds for every column. Whether neighbours in time are alike is asked of each.
    if used.id != false {
        options["id"] = used.id.clone();
    }
    let with = |changes: Value| {
        let mut options = options.clone();
        changes
            .as_object()
            .into_iter()
            .flatten()
            .for_each(|(key, value)| options[key] = value.clone());
        options
    };
    let mut all = Outcomes::default();
    if let Some(split) = roles.split.filter(|&split| Some(split) != table.file) {
        let kind =
            roles.values.first().and_then(|&i| table.fields[i].scale).unwrap_or(ValueScale::Number);
        let factor = table.factor(split, selection.spelling);
        let mut is_left = vec![false; factor.labels.len()];
        factor
            .codes
            .iter()
            .enumerate()
            .for_each(|(row, &code)| is_left[code as usize] |= selection.passes(row));
        for (label, _) in factor.labels.iter().zip(is_left).skip(1).filter(|it| it.1) {
            let filter = json!({ &table.fields[split].name: label.name });
            let options = with(json!({ "value": used.value, "split": false, "filter": filter }));
            all.outcomes.push(Outcome { name: label.name.clone(), kind, options });
        }
        return all;
    }
    for (index, field) in table.fields.iter().enumerate() {
        let has_other_role = roles.uses(index) && !roles.values.contains(&index);
        let name = field.name.clone();
        match scale(table, index, selection) {
            _ if has_other_role || Some(index) == table.file => {}
            _ if used.id == name => {
                all.skipped.push(SkippedColumn { name, reason: SkipReason::Id })
            }
            Ok(kind) => {
                all.outcomes.push(Outcome { options: with(json!({ "value": name })), name, kind })
            }
            Err(reason) => all.skipped.push(SkippedColumn { name, reason }),
        }
    }
    all
}
