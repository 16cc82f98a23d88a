//! An overview as a schedule. A column is read only when an executor is ready for it, so that the
//! first rows come at once and few columns are in memory.

use super::column::{Assessment, ColumnJob, rank};
use super::list::findings;
use super::missing::Tally;
use super::parcel::Parcel;
use super::result::{Finding, Overview, OverviewColumn, OverviewSkipped};
use super::words;
use crate::order::sorted_by;
use crate::read::{Outcome, Outcomes, ReadCode, Reading, SharedTable, SkipReason, TableOptions};
use crate::schedule::{MessageError, Schedule, Seat, drive};
use crate::settings::{Settings, SettingsError};
use crate::words::terms::unit_of;
use std::error::Error;
use std::marker::PhantomData;

/// A whole overview on this thread.
pub fn overview(
    table: SharedTable,
    outcomes: Outcomes,
    settings: Settings,
) -> Result<Overview, SettingsError> {
    let mut run = Run::new(table, outcomes, settings)?;
    drive(&mut run).expect("valid settings survive JSON");
    Ok(run.summary())
}

struct Entry {
    outcome: Outcome,
    notes: Vec<String>,
    assessment: Option<Assessment>,
}

pub struct Run {
    table: SharedTable,
    settings: Settings,
    /// Whether the outcomes are the labels of a split, and not columns.
    is_split: bool,
    waiting: std::vec::IntoIter<Outcome>,
    /// Those that have been handed out.
    entries: Vec<Entry>,
    skipped: Vec<(String, SkipReason)>,
    groups: Vec<String>,
}

impl Run {
    /// The options of each outcome must give its reading by themselves.
    pub fn new(
        table: SharedTable,
        Outcomes { outcomes, skipped }: Outcomes,
        settings: Settings,
    ) -> Result<Self, SettingsError> {
        settings.validate()?;
        Ok(Self {
            table,
            settings,
            is_split: outcomes.iter().any(|it| it.options["value"] != it.name),
            waiting: outcomes.into_iter(),
            entries: Vec::new(),
            skipped: skipped.into_iter().map(|it| (it.name, it.reason)).collect(),
            groups: Vec::new(),
        })
    }

    /// The list so far.
    pub fn summary(&self) -> Overview {
        let total = self.entries.len() + self.waiting.len();
        let mut assessments: Vec<_> =
            self.entries.iter().map(|it| it.assessment.as_ref()).collect();
        assessments.resize(total, None);
        let mut notes = self.entries.first().map(|it| it.notes.clone()).unwrap_or_default();
        notes.retain(|note| self.entries.iter().all(|it| it.notes.contains(note)));
        let column = |(entry, finding): (&Entry, Option<Finding>)| {
            Some(OverviewColumn {
                name: entry.outcome.name.clone(),
                finding: finding?,
                notes: entry.notes.iter().filter(|it| !notes.contains(it)).cloned().collect(),
                options: entry.outcome.options.clone(),
            })
        };
        let columns: Vec<_> =
            self.entries.iter().zip(findings(&assessments)).filter_map(column).collect();
        let columns = sorted_by(&columns, |OverviewColumn { finding, .. }| {
            -rank(finding.verdict, finding.size.map(|it| it.median))
        });
        let skipped = |&(ref name, reason): &(String, SkipReason)| OverviewSkipped {
            name: name.clone(),
            reason,
            explanation: words::why_skipped(reason).into(),
        };
        let noun = if self.is_split { "comparison" } else { "column" };
        Overview {
            skipped: self.skipped.iter().map(skipped).collect(),
            groups: self.groups.clone(),
            headline: words::headline(&columns, total, noun),
            sentence: words::sentence(&columns, &self.groups, &self.settings),
            methods: words::methods(total, noun, &self.settings),
            done: columns.len() == total,
            notes,
            total,
            columns,
        }
    }

    /// Reads an outcome, and enters it in the list; or skips a label that only one group has.
    fn job(&mut self, outcome: Outcome) -> Option<ColumnJob> {
        let read = || -> Result<_, Box<dyn Error>> {
            let options: TableOptions = serde_json::from_str(&outcome.options.to_string())?;
            let mut reading = self.table.read(&options)?;
            let (tallies, problem) = (tallies(&reading, &options), reading.problem.take());
            Ok((tallies, problem.map_or(Ok(reading), |problem| Err(problem.message))))
        };
        let (tallies, reading) = read().unwrap_or_else(|error| (vec![], Err(error.to_string())));
        if self.is_split && tallies.len() == 1 && self.settings.against.is_none() {
            self.skipped.push((outcome.name, SkipReason::Unmatched));
            return None;
        }
        for Tally { name, .. } in &tallies {
            self.groups.extend((!self.groups.contains(name)).then(|| name.clone()));
        }
        let notes = reading.as_ref().map(notes).unwrap_or_default();
        self.entries.push(Entry { outcome, notes, assessment: None });
        Some(ColumnJob {
            tallies,
            label: reading.as_ref().map(label).unwrap_or_default(),
            groups: reading.map(|it| it.groups.into_iter().map(Parcel::from).collect()),
            settings: serde_json::to_string(&self.settings).unwrap_or_default(),
        })
    }
}

/// With the unit that the numbers were written in, if the heading has none.
fn label(reading: &Reading) -> String {
    let unit = reading.unit.filter(|_| unit_of(&reading.label).is_empty());
    unit.map_or_else(|| reading.label.clone(), |unit| format!("{} ({unit})", reading.label))
}

/// Of the groups that were asked for, also those in which every cell is missing.
fn tallies(reading: &Reading, options: &TableOptions) -> Vec<Tally> {
    let asked = options.groups.as_ref().map(|names| names.to_vec());
    let tally = |name: &String, present, missing| Tally { name: name.clone(), present, missing };
    let filled =
        reading.groups.iter().map(|it| tally(&it.name, it.size(), it.missing.unwrap_or(0)));
    let others = reading.found.iter().filter(|it| {
        let is_asked = asked.as_ref().map_or(!it.unlabelled, |names| names.contains(&it.name));
        is_asked
            && it.n + it.missing > 0
            && reading.groups.iter().all(|group| group.name != it.name)
    });
    let all: Vec<Tally> =
        filled.chain(others.map(|it| tally(&it.name, it.n, it.missing))).collect();
    let place = |tally: &Tally| match &asked {
        Some(names) => names.iter().position(|name| *name == tally.name),
        None => reading.found.iter().position(|it| it.name == tally.name),
    };
    sorted_by(&all, |tally| place(tally).unwrap_or(0) as f64)
}

/// What a row shows anyway, or what is plain from its being a row, needs no note.
fn notes(reading: &Reading) -> Vec<String> {
    use ReadCode::*;
    let said = reading.notes.iter().filter(|it| {
        !matches!(it.code, Missing | Filtered | Levels | Columns | EmptyGroups | Title | Comments)
    });
    said.map(|note| note.message.clone()).collect()
}

impl Schedule for Run {
    type Executor = PhantomData<ColumnJob>;

    fn next(&mut self, _: Seat) -> Option<(usize, ColumnJob)> {
        loop {
            let outcome = self.waiting.next()?;
            if let Some(job) = self.job(outcome) {
                return Some((self.entries.len() - 1, job));
            }
        }
    }

    fn accept(&mut self, (index, assessment): (usize, Assessment)) -> Result<(), MessageError> {
        self.entries[index].assessment = Some(assessment);
        Ok(())
    }
}
