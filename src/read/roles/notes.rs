//! Telling the user what was skipped, assumed or found odd.
//!
//! Notes travel in links, so they quote only headings, labels and cells of the values.

use super::candidates::WEIGHT_WORDS;
use super::collect::{Collection, Loss};
use super::design::Units;
use super::input_notes::{input_notes, uncalculated};
use super::selection::Selection;
use super::serial::Series;
use crate::note::Note;
use crate::read::options::TableOptions;
use crate::read::report::{ColumnKind, ReadCode, Reason, ValueScale};
use crate::read::syntax::cell::DURATION;
use crate::read::table::Table;
use crate::read::words::{count, list, mentions, quote, quote_all};

/// So many of the cells that could not be read are named.
const NAMED: usize = 5;

pub struct Findings<'a> {
    pub table: &'a Table,
    pub options: &'a TableOptions,
    pub selection: &'a Selection,
    pub collection: &'a Collection,
    pub units: Option<Units>,
    pub series: Option<&'a Series>,
}

impl Findings<'_> {
    fn names(&self, fields: impl IntoIterator<Item = usize>) -> String {
        quote_all(fields.into_iter().map(|i| &self.table.fields[i].name))
    }

    pub fn notes(&self) -> Vec<Note<ReadCode>> {
        let mut notes = Vec::new();
        for (index, source) in self.table.sources.iter().enumerate() {
            let own = input_notes(source, self.table, &self.selection.roles, self.options);
            notes.extend(
                own.map(|(code, message)| (code, message.map(|it| self.table.about(index, it)))),
            );
        }
        notes.extend([
            (ReadCode::Columns, self.columns()),
            (ReadCode::Counts, self.counts()),
            (ReadCode::Weights, self.weights()),
            (ReadCode::Levels, self.levels()),
            (ReadCode::Design, self.design()),
            (ReadCode::Filtered, self.filtered()),
            (ReadCode::Missing, self.missing()),
            (ReadCode::LeftOut, self.unreadable()),
            (ReadCode::Units, self.units()),
            (ReadCode::Bounds, self.bounds()),
            (ReadCode::MergedLabels, self.aliases()),
            (ReadCode::NoLabel, self.unlabelled()),
            (ReadCode::EmptyGroups, self.empty_groups()),
        ]);
        notes.into_iter().filter_map(|(code, message)| Some(Note::new(code, message?))).collect()
    }

    fn columns(&self) -> Option<String> {
        let (roles, fields) = (&self.selection.roles, &self.table.fields);
        let group = roles.group.filter(|&group| Some(group) != self.table.file);
        let is_passed_over = |&i: &usize| {
            let is_label =
                roles.is_pooled && fields[i].kind == ColumnKind::Text && !fields[i].is_ignored;
            (fields[i].profile.numbers > 0 || is_label)
                && !roles.uses(i)
                && self.units != Some(Units::Field(i))
        };
        let others: Vec<usize> =
            (0..fields.len()).filter(|_| group.is_none()).filter(is_passed_over).collect();
        let values = self.names(roles.values.iter().copied());
        match group {
            _ if roles.values.is_empty() => None,
            Some(group) if roles.is_guess => Some(format!(
                "Took the values from {values} and the groups from {}.",
                self.names([group])
            )),
            _ if !others.is_empty() => {
                Some(format!("Took the values from {values}, and not from {}.", self.names(others)))
            }
            _ => roles.is_guess.then(|| format!("Took the values from {values}.")),
        }
    }

    fn counts(&self) -> Option<String> {
        let counts = &self.selection.roles.counts;
        (!counts.is_empty()).then(|| {
            format!("Read {} as how often each value occurred.", self.names(counts.iter().copied()))
        })
    }

    /// Beside answers on a scale, a column of weights that has no role may be the survey's.
    fn weights(&self) -> Option<String> {
        let (roles, fields) = (&self.selection.roles, &self.table.fields);
        if let Some(weight) = roles.weight {
            return Some(format!("Weighted the values by {}.", self.names([weight])));
        }
        let is_rating =
            |&i: &usize| fields[i].profile.is_whole() && fields[i].profile.is_within(0.0, 10.0);
        let is_rated = self.selection.coding.is_some() || roles.values.iter().all(is_rating);
        if !is_rated || self.options.weight.is_some() {
            return None;
        }
        let unused = (0..fields.len()).find(|&i| {
            fields[i].kind == ColumnKind::Number
                && !roles.uses(i)
                && mentions(&fields[i].name, WEIGHT_WORDS)
        })?;
        Some(format!(
            "Did not weight the values. If {} holds survey weights, give it that role.",
            self.names([unused])
        ))
    }

    fn levels(&self) -> Option<String> {
        let coding = self.selection.coding.as_ref()?;
        let labels = quote_all(coding.levels.iter().map(|level| &level.label));
        Some(match coding.scale {
            ValueScale::Binary => format!("Read {labels} as 0 and 1."),
            ValueScale::Ordinal => {
                format!("Read {labels} as 1 to {}, in this order.", coding.levels.len())
            }
            _ => format!("Read {labels} as categories without an order."),
        })
    }

    fn design(&self) -> Option<String> {
        match (self.units, self.series) {
            (Some(Units::Field(i)), _) => {
                Some(format!("Took values with the same {} to be of one unit.", self.names([i])))
            }
            (Some(Units::Places), _) if self.options.paired.is_none() => Some(
                "Took the values in each row to be of one unit, going by the headings.".to_owned(),
            ),
            (_, Some(Series(Some((i, _))))) => {
                Some(format!("Took each group as a series, in the order of {}.", self.names([*i])))
            }
            _ => None,
        }
    }

    fn filtered(&self) -> Option<String> {
        let filtered = self.selection.filtered();
        (filtered > 0).then(|| {
            format!("The filter left out {} of {}.", filtered, count(self.table.rows(), "row"))
        })
    }

    fn losses(&self, missing: bool) -> impl Iterator<Item = &Loss> {
        self.collection
            .losses
            .iter()
            .filter(move |loss| (loss.reason == Reason::Missing) == missing)
    }

    fn missing(&self) -> Option<String> {
        let n = self.collection.missing;
        let (source, line) = self.table.locate(self.losses(true).next()?.row);
        let place = if n > 1 { ", the first on" } else { " on" };
        Some(format!(
            "Left out {}{place} {}.",
            count(n, "missing value"),
            self.table.place(source, line)
        ))
    }

    /// Each cell or row that could not be read.
    fn faults(&self) -> impl Iterator<Item = String> {
        let table = self.table;
        let cells = self.losses(false).map(|loss| {
            format!("{} ({})", table.cite(loss.field, loss.row), loss.reason.explanation())
        });
        let rows = table.sources.iter().enumerate().flat_map(move |(i, source)| {
            let asides = source.asides.iter();
            asides.filter_map(move |it| {
                Some(format!("{} ({})", table.place(i, it.line), it.why.reason()?.explanation()))
            })
        });
        cells.chain(rows)
    }

    /// How many cells and rows could not be read.
    pub fn fault_count(&self) -> usize {
        let asides = self.table.sources.iter().flat_map(|source| &source.asides);
        self.collection.unreadable + asides.filter_map(|aside| aside.why.reason()).count()
    }

    fn unreadable(&self) -> Option<String> {
        let n = self.fault_count();
        let more = if n > NAMED { format!(" and {} more", n - NAMED) } else { String::new() };
        (n > 0).then(|| format!("Left out {}{more}.", list(self.faults().take(NAMED))))
    }

    pub fn unit(&self) -> Option<&'static str> {
        let of_text = || self.table.sources.iter().find_map(|source| source.layout.unit);
        self.collection.signs.first.or_else(of_text).filter(|_| self.selection.coding.is_none())
    }

    fn units(&self) -> Option<String> {
        Some(match self.unit()? {
            DURATION => "Read m:ss and h:mm:ss as durations, in seconds.".to_owned(),
            unit => format!("Read the numbers as written, without {}.", quote(unit)),
        })
    }

    fn bounds(&self) -> Option<String> {
        let (field, row) = self.collection.first_beyond?;
        let first = self.table.cite(field, row);
        Some(match self.collection.samples.iter().map(|sample| sample.beyond.len()).sum() {
            1 => format!("{first} gives only a limit, and counts as a value beyond it."),
            n => format!(
                "{n} cells give only a limit, the first {first}. Each counts as a value beyond its limit."
            ),
        })
    }

    fn aliases(&self) -> Option<String> {
        let roles = &self.selection.roles;
        let labels = [roles.group, roles.split]
            .into_iter()
            .flatten()
            .flat_map(|i| &self.table.factor(i, self.selection.spelling).labels);
        let merged = labels.filter(|label| !label.aliases.is_empty());
        let merged = list(
            merged.map(|label| format!("{} as {}", quote_all(&label.aliases), quote(&label.name))),
        );
        (!merged.is_empty())
            .then(|| format!("Joined labels that are spelled nearly alike: read {merged}."))
    }

    fn unlabelled(&self) -> Option<String> {
        let samples = || self.collection.samples.iter().filter(|it| it.is_unlabelled && it.n > 0.0);
        let fate = if samples().next()?.is_wanted { "Made a group of" } else { "Left out" };
        Some(format!(
            "{fate} {} with no label.",
            count(samples().map(|it| it.n as usize).sum(), "value")
        ))
    }

    fn empty_groups(&self) -> Option<String> {
        let empty = self
            .collection
            .samples
            .iter()
            .filter(|it| it.n == 0.0 && it.is_wanted && !it.is_unlabelled);
        let names = quote_all(empty.map(|sample| &sample.name));
        (!names.is_empty()).then(|| format!("There are no values for {names}."))
    }

    /// Why no values came of the table, or of one of its inputs, if none did.
    pub fn why_empty(&self) -> Option<String> {
        let (table, roles, collection) = (self.table, &self.selection.roles, self.collection);
        let filtered = self.selection.filtered();
        if collection.wanted().next().is_some() {
            let empty = collection
                .yields
                .iter()
                .position(|&n| n == 0)
                .filter(|_| filtered == 0 && roles.group == table.file)?;
            return Some(table.about(
                empty,
                format!("It has no values for {}.", self.names(roles.values.iter().copied())),
            ));
        }
        let has_no_column = roles.values.is_empty() && roles.counts.is_empty();
        Some(if let Some(formulas) = table.sources.iter().find_map(|source| uncalculated(source)) {
            formulas
        } else if let Some(fault) = self.faults().next() {
            format!("No numbers were found. The first cell left out is {fault}.")
        } else if table.rows() == 0 {
            "No numbers were found: there are no rows of data.".to_owned()
        } else if has_no_column {
            let texts = table.fields.iter().filter(|field| field.kind == ColumnKind::Text);
            let example = texts.filter_map(|field| field.profile.near_miss.as_deref()).next_back();
            let example = example.map_or(String::new(), |text| {
                format!(" A cell such as {} is not a number.", quote(text))
            });
            format!(
                "No column of measured numbers was found among {}.{example}",
                self.names(0..table.fields.len())
            )
        } else if filtered > 0 && collection.missing == 0 {
            format!(
                "No row passes the filter on {}.",
                quote_all(self.options.filter.iter().flatten().map(|it| it.0))
            )
        } else if collection.first_beyond.is_some() {
            "No numbers were found: every value lies beyond a limit that is not stated.".to_owned()
        } else if collection.missing > 0 {
            "No numbers were found: all the values are missing.".to_owned()
        } else {
            "No group is chosen.".to_owned()
        })
    }
}
