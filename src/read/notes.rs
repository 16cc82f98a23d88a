//! Telling the user what was skipped, assumed or found odd.

use super::cell::Cell;
use super::collect::Collector;
use super::label::NO_LABEL;
use super::report::{ColumnKind, LeftOut, Reason};
use super::rows::Format;
use super::survey::Survey;
use super::table::{Origin, Table};
use super::words::{count, list, quote, quote_all};
type Note = crate::note::Note<String>;

pub struct Findings<'a> {
    pub table: &'a Table,
    pub survey: &'a Survey,
    pub collector: &'a Collector,
    pub comments: usize,
}

impl Findings<'_> {
    pub fn place(&self, line: usize) -> String {
        match self.table.origin {
            Origin::Text => format!("line {line}"),
            Origin::Sheet => format!("row {line}"),
            Origin::Json => format!("record {line}"),
        }
    }

    fn names(&self, columns: impl IntoIterator<Item = usize>) -> String {
        quote_all(columns.into_iter().map(|i| &self.table.header.names[i]))
    }

    fn describe(&self, cell: &LeftOut) -> String {
        format!("{} on {} ({})", quote(&cell.text), self.place(cell.line), cell.explanation)
    }

    fn cells(&self, missing: bool) -> impl Iterator<Item = &LeftOut> {
        self.collector
            .left_out
            .iter()
            .filter(move |cell| (cell.reason == Reason::Missing) == missing)
    }

    pub fn notes(&self) -> Vec<Note> {
        let notes = [
            ("title", self.titles()),
            (
                "comments",
                (self.comments > 0)
                    .then(|| format!("Skipped {}.", count(self.comments, "comment line"))),
            ),
            ("header", self.header()),
            ("layout", self.layout()),
            ("columns", self.columns()),
            ("filtered", self.filtered()),
            ("missing", self.missing()),
            ("left-out", self.unreadable()),
            ("units", self.units()),
            ("bounds", self.bounds()),
            ("merged-labels", self.aliases()),
            ("no-label", self.unlabelled()),
            ("empty-groups", self.empty_groups()),
        ];
        notes.into_iter().filter_map(|(code, message)| Some(Note::new(code, message?))).collect()
    }

    fn titles(&self) -> Option<String> {
        let titles = &self.table.header.titles;
        let lines =
            titles.iter().map(|row| format!("{} on {}", quote(&row.text()), self.place(row.line)));
        (!titles.is_empty()).then(|| format!("Skipped the title above the data: {}.", list(lines)))
    }

    /// A header that might have been meant as data.
    fn header(&self) -> Option<String> {
        let row = self.table.header.row.as_ref().filter(|_| self.table.origin != Origin::Json)?;
        let is_number = |&i: &usize| Cell::of(row.cell(i)).number().is_some();
        let is_in_box = self.collector.plan.pooled && matches!(self.table.format, Format::List(_));
        (is_in_box || self.collector.plan.values.iter().any(is_number)).then(|| {
            format!("Took {} on {} as the header.", quote(&row.text()), self.place(row.line))
        })
    }

    fn layout(&self) -> Option<String> {
        let plan = &self.collector.plan;
        match self.table.format {
            Format::List(list)
                if list.named && plan.pooled && self.survey.columns[0].distinct() > 1 =>
            {
                Some("Read several named lists as one sample.".to_owned())
            }
            Format::List(list) if list.named && !list.code && !list.headed && !plan.pooled => {
                Some("Read each row as a group, named by its first cell.".to_owned())
            }
            Format::List(list) if list.spaced && self.survey.columns[0].has_spaced_number => {
                Some("Read the spaces within numbers as thousands separators.".to_owned())
            }
            _ if plan.pooled && plan.values.len() > 1 => {
                Some(format!("Read {} as one sample.", count(plan.values.len(), "column")))
            }
            _ => None,
        }
    }

    fn columns(&self) -> Option<String> {
        let plan = &self.collector.plan;
        let is_passed_over = |&i: &usize| {
            let is_numeric =
                self.survey.columns[i].numbers > 0 && plan.kinds[i] != ColumnKind::Number;
            plan.group.is_none()
                && !plan.values.contains(&i)
                && (is_numeric || plan.pooled && plan.kinds[i] == ColumnKind::Text)
        };
        let others: Vec<usize> = (0..plan.kinds.len()).filter(is_passed_over).collect();
        let values = self.names(plan.values.iter().copied());
        match plan.group {
            _ if plan.values.is_empty() => None,
            Some(group) if plan.is_guess => Some(format!(
                "Took the values from {values} and the groups from {}.",
                self.names([group])
            )),
            _ if plan.is_guess => Some(format!("Took the values from {values}.")),
            _ if others.is_empty() => None,
            _ => {
                Some(format!("Took the values from {values}, and not from {}.", self.names(others)))
            }
        }
    }

    fn filtered(&self) -> Option<String> {
        let filtered = self.collector.filtered;
        (filtered > 0).then(|| {
            format!("The filter left out {} of {}.", filtered, count(self.survey.rows, "row"))
        })
    }

    fn missing(&self) -> Option<String> {
        let (n, first) = (self.collector.missing, self.cells(true).next()?);
        let place = if n > 1 { ", the first on" } else { " on" };
        Some(format!("Left out {}{place} {}.", count(n, "missing value"), self.place(first.line)))
    }

    fn unreadable(&self) -> Option<String> {
        const NAMED: usize = 5;
        let n = self.collector.unreadable;
        let named = list(self.cells(false).take(NAMED).map(|cell| self.describe(cell)));
        let more = if n > NAMED { format!(" and {} more", n - NAMED) } else { String::new() };
        (n > 0).then(|| format!("Left out {named}{more}."))
    }

    pub fn unit(&self) -> Option<&'static str> {
        self.collector.signs.first.or(self.table.unit)
    }

    fn units(&self) -> Option<String> {
        Some(format!("Read the numbers as written, without {}.", quote(self.unit()?)))
    }

    /// Why the values cannot be compared as they are written, if they cannot.
    pub fn mixed_units(&self) -> Option<Note> {
        let ((line, text), fault) = self.collector.signs.conflict()?;
        let cell = format!("{} on {}", quote(text), self.place(*line));
        Some(Note::new("mixed-units", format!("{cell} {fault}. Give all values in one unit.")))
    }

    fn bounds(&self) -> Option<String> {
        let cells = self.collector.buckets.iter().map(|bucket| bucket.bounds).sum();
        self.collector.keeps_bounds.then(|| {
            format!(
                "{} give only a limit, with < or >. Each counts as that limit.",
                count(cells, "cell")
            )
        })
    }

    fn aliases(&self) -> Option<String> {
        let merged = self.collector.buckets.iter().filter(|bucket| !bucket.aliases.is_empty());
        let merged =
            list(merged.map(|bucket| {
                format!("{} as {}", quote_all(&bucket.aliases), quote(&bucket.name))
            }));
        (!merged.is_empty())
            .then(|| format!("Joined labels that are spelled nearly alike: read {merged}."))
    }

    fn unlabelled(&self) -> Option<String> {
        let bucket =
            self.collector.buckets.iter().find(|bucket| bucket.name == NO_LABEL && bucket.n > 0)?;
        let fate = if bucket.is_wanted { "Made a group of" } else { "Left out" };
        Some(format!("{fate} {} with no label.", count(bucket.n, "value")))
    }

    fn empty_groups(&self) -> Option<String> {
        let empty = self
            .collector
            .buckets
            .iter()
            .filter(|bucket| bucket.n == 0 && bucket.is_wanted && bucket.name != NO_LABEL);
        let names = quote_all(empty.map(|bucket| &bucket.name));
        (!names.is_empty()).then(|| format!("There are no values for {names}."))
    }

    /// Why no values came of the table.
    pub fn why_empty(&self) -> String {
        let Collector { plan, filtered, missing, .. } = self.collector;
        if let Some(cell) = self.cells(false).next() {
            format!("No numbers were found. The first cell left out is {}.", self.describe(cell))
        } else if self.survey.rows == 0 {
            "No numbers were found: there are no rows of data.".to_owned()
        } else if plan.values.is_empty() {
            let texts = self
                .survey
                .columns
                .iter()
                .zip(&plan.kinds)
                .filter(|(_, kind)| **kind == ColumnKind::Text);
            let example = texts.filter_map(|(column, _)| column.near_miss.as_deref()).next_back();
            let example = example.map_or(String::new(), |text| {
                format!(" A cell such as {} is not a number.", quote(text))
            });
            format!(
                "No column of measured numbers was found among {}.{example}",
                self.names(0..plan.kinds.len())
            )
        } else if *filtered > 0 && *missing == 0 {
            format!(
                "No row passes the filter on {}.",
                self.names(plan.filters.iter().map(|filter| filter.0))
            )
        } else if *missing > 0 {
            "No numbers were found: all the values are missing.".to_owned()
        } else {
            "No group is chosen.".to_owned()
        }
    }
}
