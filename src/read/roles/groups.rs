//! From samples to groups, which carry all that the reader found.

use super::collect::Sample;
use super::design::{Units, unit_name};
use super::selection::Selection;
use super::serial::{Series, in_order};
use crate::data::group::{Censored, Group};
use crate::floats::Floats;
use crate::order::sorted_by;
use crate::read::report::ValueScale;
use crate::read::table::Table;
use crate::read::table::factor::UNLABELLED;

pub struct GroupMaker<'a> {
    table: &'a Table,
    selection: &'a Selection,
    units: Option<Units>,
    series: Option<Series>,
    /// The id of each unit's code, or 0. Ids count from 1, so that they give no name away.
    ids: Vec<f64>,
    next_id: f64,
}

impl<'a> GroupMaker<'a> {
    pub fn new(
        table: &'a Table,
        selection: &'a Selection,
        units: Option<Units>,
        series: Option<Series>,
    ) -> Self {
        Self { table, selection, units, series, ids: Vec::new(), next_id: 0.0 }
    }

    /// A value without a unit is a unit by itself.
    fn id(&mut self, code: u32) -> f64 {
        self.ids.resize(self.ids.len().max(code as usize + 1), 0.0);
        let id = &mut self.ids[code as usize];
        if *id == 0.0 || code == UNLABELLED {
            self.next_id += 1.0;
            *id = self.next_id;
        }
        *id
    }

    pub fn group(&mut self, mut sample: Sample) -> Group {
        let (table, selection) = (self.table, self.selection);
        let ids = self.units.map(|units| {
            let codes = units.codes(table, &selection.roles, &sample).into_iter();
            codes
                .map(|code| if units == Units::Places { code.into() } else { self.id(code) })
                .collect()
        });
        let censored = censored(&sample);
        if let Some(Series(Some((_, times)))) = &self.series {
            let order = in_order(&sample, times);
            for list in
                [&mut sample.values, &mut sample.weights].into_iter().filter(|it| !it.is_empty())
            {
                *list = order.iter().map(|&i| list[i]).collect();
            }
        }
        let filled = |list: Vec<f64>| (!list.is_empty()).then_some(Floats(list));
        let coding = selection.coding.as_ref();
        Group {
            ids,
            id_name: if let Some(Units::Field(i)) = self.units {
                unit_name(&table.fields[i])
            } else {
                None
            },
            counts: filled(sample.counts),
            weights: filled(sample.weights),
            serial: self.series.as_ref().map(|_| true),
            levels: coding.map(|coding| coding.levels.clone()),
            nominal: coding.filter(|coding| coding.scale == ValueScale::Nominal).map(|_| true),
            censored: (!censored.is_empty()).then_some(censored),
            missing: (sample.lost > 0.0).then_some(sample.lost as usize),
            ..Group::new(sample.name, sample.values)
        }
    }
}

fn censored(sample: &Sample) -> Vec<Censored> {
    let mut tallies: Vec<Censored> = Vec::new();
    for (place, side) in sorted_by(&sample.beyond, |it| sample.values[it.0]) {
        let (limit, count) =
            (sample.values[place], sample.counts.get(place).map_or(1, |&it| it as usize));
        match tallies.iter_mut().rev().take(2).find(|it| (it.limit, it.side) == (limit, side)) {
            Some(tally) => tally.count += count,
            None => tallies.push(Censored { limit, side, count }),
        }
    }
    tallies
}
