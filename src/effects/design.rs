//! What was sampled: which values belong to one patient, mouse or stretch of time.

use crate::data::{Group, Sample};
use serde::{Deserialize, Serialize};

const UNSEEN: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Design {
    #[default]
    Independent,
    /// Some unit is in two or more groups.
    Paired,
    /// Units hold several values, and each unit is in one group.
    Nested,
    Serial,
}

/// The units of a series are its blocks of time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct DesignFacts {
    pub design: Design,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unit_name: Option<String>,
    pub units: f64,
    pub values: f64,
    /// How many units are in every group.
    pub complete: usize,
    /// How many units are in two or more groups.
    pub shared: usize,
    /// The most groups that one unit is in.
    pub visits: usize,
    /// Whether a unit holds several values of one group.
    pub repeated: bool,
    /// Whether there are survey weights.
    pub weighted: bool,
}

/// The sampling units of a list of groups.
#[derive(Clone, Debug, PartialEq)]
pub struct Units {
    pub layout: DesignFacts,
    /// Every index of a unit is below this.
    pub count: usize,
    pub groups: Vec<GroupUnits>,
}

/// `index` and `weights` have an entry for each row of the group, in its order.
#[derive(Clone, Debug, PartialEq)]
pub struct GroupUnits {
    /// The row's unit, in a numbering that all groups share. Without it each value is a unit.
    pub index: Option<Vec<u32>>,
    /// The weight of one value of the row, with a mean of 1; absent if all are equal. Survey weights
    /// are taken as given. Otherwise nested units weigh equally, however many values each holds.
    pub weights: Option<Vec<f64>>,
    pub units: f64,
    pub df: f64,
    /// Whether a unit holds several of the group's values.
    pub repeated: bool,
    /// Whether the units are blocks of time.
    pub serial: bool,
}

impl Units {
    pub fn new(groups: &[Group]) -> Self {
        let (mut indices, ids) = dense_ids(groups);
        let nested = |(group, index): (&Group, &Option<Vec<u32>>)| {
            index.as_ref().is_some_and(|index| sizes(group, index, ids).iter().any(|&n| n > 1.0))
        };
        // Units that hold a stretch of a series already contain its dependence.
        let serial = groups.iter().any(|group| group.serial == Some(true))
            && !groups.iter().zip(&indices).any(nested);
        let count = if serial { into_blocks(groups, &mut indices, ids) } else { ids };

        let mut visits = vec![0; count];
        let describe = |(group, index): (&Group, Option<Vec<u32>>)| {
            let sizes = index.as_ref().map(|index| sizes(group, index, count));
            for (visits, &size) in visits.iter_mut().zip(sizes.iter().flatten()) {
                *visits += usize::from(size > 0.0);
            }
            GroupUnits::new(group, index.zip(sizes), serial && group.serial == Some(true))
        };
        let mut units: Vec<GroupUnits> = groups.iter().zip(indices).map(describe).collect();

        let in_at_least = |least: usize| visits.iter().filter(|&&visits| visits >= least).count();
        let (shared, repeated) = (in_at_least(2), units.iter().any(|group| group.repeated));
        let design = Design::of(serial, shared > 0, repeated);
        let single = units.iter().filter(|group| group.index.is_none()).map(|group| group.units);
        let layout = DesignFacts {
            design,
            unit_name: groups.iter().find_map(|group| group.id_name.clone()),
            units: in_at_least(1) as f64 + single.sum::<f64>(),
            values: groups.iter().map(size).sum(),
            complete: in_at_least(groups.len().max(2)),
            shared,
            visits: visits.iter().copied().max().unwrap_or(1),
            repeated,
            weighted: groups.iter().any(|group| group.weights.is_some()),
        };
        if design == Design::Independent {
            units.iter_mut().for_each(|group| group.index = None);
            return Self { layout, count: 0, groups: units };
        }
        Self { layout, count, groups: units }
    }
}

impl Design {
    pub(super) fn of(serial: bool, shared: bool, repeated: bool) -> Self {
        match (serial, shared, repeated) {
            (true, ..) => Self::Serial,
            (_, true, _) => Self::Paired,
            (.., true) => Self::Nested,
            _ => Self::Independent,
        }
    }
}

impl GroupUnits {
    /// `units` holds each row's unit and each unit's size.
    fn new(group: &Group, units: Option<(Vec<u32>, Vec<f64>)>, serial: bool) -> Self {
        let (index, sizes) = units.unzip();
        let repeated = sizes.iter().flatten().any(|&size| size > 1.0);
        let weights = match (&group.weights, index.as_ref().zip(sizes.as_ref())) {
            (Some(weights), _) => normalised(group, weights.to_vec()),
            (None, Some((index, sizes))) if repeated && !serial => {
                let share = |&unit: &u32| sizes[unit as usize].max(1.0).recip();
                normalised(group, index.iter().map(share).collect())
            }
            _ => None,
        };
        let present = |sizes: Vec<f64>| sizes.iter().filter(|&&size| size > 0.0).count() as f64;
        let units = sizes.map_or_else(|| size(group), present);
        Self { index, weights, units, df: (units - 1.0).max(1.0), repeated, serial }
    }
}

/// How many values a row stands for. A row without weight stands for none.
pub(super) fn count(group: &Group, row: usize) -> f64 {
    match &group.weights {
        Some(weights) if weights[row] <= 0.0 => 0.0,
        _ => group.counts.as_ref().map_or(1.0, |counts| counts[row]),
    }
}

fn size(group: &Group) -> f64 {
    match (&group.counts, &group.weights) {
        (None, None) => group.values.len() as f64,
        _ => (0..group.values.len()).map(|row| count(group, row)).sum(),
    }
}

/// How many of the group's values each unit holds.
fn sizes(group: &Group, index: &[u32], units: usize) -> Vec<f64> {
    let mut sizes = vec![0.0; units];
    index.iter().enumerate().for_each(|(row, &unit)| sizes[unit as usize] += count(group, row));
    sizes
}

fn normalised(group: &Group, mut weights: Vec<f64>) -> Option<Vec<f64>> {
    if weights.iter().all(|&weight| weight == weights[0]) {
        return None;
    }
    let total: f64 = weights.iter().enumerate().map(|(row, w)| w * count(group, row)).sum();
    let mean = total / size(group);
    weights.iter_mut().for_each(|weight| *weight /= mean);
    Some(weights)
}

/// Numbers the ids from zero in their order of appearance, and counts them.
fn dense_ids(groups: &[Group]) -> (Vec<Option<Vec<u32>>>, usize) {
    let all = || groups.iter().flat_map(|group| group.ids.iter().flat_map(|ids| ids.iter()));
    let room = 2 * all().count() + 1;
    // Ids are mostly small whole numbers, which need no search.
    let small = all().all(|&id| id == (id as usize) as f64 && (id as usize) < room);
    let sorted = (!small).then(|| Sample::new(all().copied().collect()));
    let (mut numbers, mut count) = (vec![UNSEEN; room], 0);
    let mut number = |&id: &f64| {
        let slot = sorted.as_ref().map_or(id as usize, |sorted| sorted.count_below(id));
        if numbers[slot] == UNSEEN {
            (numbers[slot], count) = (count, count + 1);
        }
        numbers[slot]
    };
    let indices: Vec<_> = groups
        .iter()
        .map(|group| group.ids.as_ref().map(|ids| ids.iter().map(&mut number).collect()))
        .collect();
    // A study of one subject is about that subject, and samples its values.
    if count == 1 { (vec![None; groups.len()], 0) } else { (indices, count as usize) }
}

/// Cuts each series into blocks whose means are nearly independent (batch means), and counts the
/// blocks. Values with one id, such as a date, share a block.
///
/// A series of n values gets 1.5 n^⅓ blocks, so that both their number and their length grow. At
/// n = 500 and a lag-one correlation of 0.8, that understates the variance by a tenth.
fn into_blocks(groups: &[Group], indices: &mut [Option<Vec<u32>>], ids: usize) -> usize {
    let (mut block_of_id, mut count) = (vec![UNSEEN; ids], 0);
    for (group, index) in groups.iter().zip(indices) {
        let (rows, serial) = (group.values.len(), group.serial == Some(true));
        if !serial && index.is_none() {
            continue;
        }
        let blocks =
            if serial { ((1.5 * (rows as f64).cbrt()).ceil() as usize).min(rows) } else { rows };
        let (first, mut placed) = (count, 0_u64);
        let mut next = || {
            let block = first + (placed * blocks as u64 / rows as u64) as u32;
            (placed, count) = (placed + 1, block + 1);
            block
        };
        match index {
            None => *index = Some((0..rows).map(|_| next()).collect()),
            Some(index) => {
                for unit in index {
                    let block = &mut block_of_id[*unit as usize];
                    if *block == UNSEEN {
                        *block = next();
                    }
                    *unit = *block;
                }
            }
        }
    }
    count as usize
}
