//! Reading one table, in steps of bounded cost.

use super::collect::{Bucket, Collector};
use super::decimal::Evidence;
use super::error::ReadError;
use super::label::{self, NO_LABEL};
use super::notes::Findings;
use super::options::{Mark, TableOptions};
use super::plan::Plan;
use super::report::{Column, Found, Reading};
use super::rows::Format;
use super::survey::Survey;
use super::table::{Pass, Table};
use super::units::usual;
use super::words::{quote, quote_all};
use crate::data::Group;
type Note = crate::note::Note<String>;
use crate::settings::MAX_VALUES;

const STEP_BYTES: usize = 4 << 20;
/// The survey's share of the time.
const SURVEY_SHARE: f64 = 0.4;

pub struct Job {
    table: Table,
    options: TableOptions,
    pass: Pass,
    survey: Survey,
    collector: Option<Collector>,
}

impl Job {
    pub fn new(table: Table, options: TableOptions) -> Self {
        Self { survey: Survey::new(&table), table, options, pass: Pass::default(), collector: None }
    }

    /// Reads on, and returns the share that is done: 1 when `finish` may be called.
    pub fn advance(&mut self) -> Result<f64, ReadError> {
        let Self { table, options, pass, survey, .. } = self;
        let Some(collector) = &mut self.collector else {
            let is_list = matches!(table.format, Format::List(_));
            let done = table.advance(pass, STEP_BYTES, &mut |row| {
                survey.add(row, table);
                if is_list && survey.rows > 2 * MAX_VALUES {
                    Err(ReadError::TooManyValues)
                } else {
                    Ok(())
                }
            })?;
            if done == 1.0 {
                let plan = Plan::new(table, survey, options)?;
                let marks = plan
                    .values
                    .iter()
                    .map(|&i| self.mark(&self.survey.columns[i].evidence))
                    .collect();
                self.collect(plan, marks);
            }
            return Ok(SURVEY_SHARE * done);
        };
        let done = table.advance(pass, STEP_BYTES, &mut |row| collector.add(row, table, survey))?;
        if done < 1.0 {
            return Ok(SURVEY_SHARE + (1.0 - SURVEY_SHARE) * done);
        }
        // The survey examined only some cells. Start again if all of them show another mark, or
        // if many are bounds.
        let (plan, used, evidence) =
            (collector.plan.clone(), collector.marks.clone(), collector.evidence.clone());
        let shown =
            |(evidence, &used)| options.decimal.or(Evidence::mark([evidence])).unwrap_or(used);
        let marks: Vec<Mark> = evidence.iter().zip(&used).map(shown).collect();
        let keeps_bounds = collector.keeps_bounds || collector.needs_bounds();
        if marks == used && keeps_bounds == collector.keeps_bounds {
            return Ok(1.0);
        }
        self.collect(plan, marks).keeps_bounds = keeps_bounds;
        Ok(SURVEY_SHARE)
    }

    fn collect(&mut self, plan: Plan, marks: Vec<Mark>) -> &mut Collector {
        self.pass = Pass::default();
        self.collector.insert(Collector::new(&self.table, &self.survey, plan, marks, &self.options))
    }

    /// The mark that the column shows, or else the table.
    fn known_mark(&self, evidence: &Evidence) -> Option<Mark> {
        let table = || {
            Evidence::mark(
                self.survey.columns.iter().filter(|c| c.numbers > c.texts).map(|c| &c.evidence),
            )
        };
        self.options.decimal.or(Evidence::mark([evidence])).or_else(table)
    }

    fn mark(&self, evidence: &Evidence) -> Mark {
        self.known_mark(evidence).unwrap_or(Mark::Point)
    }

    /// A question that only the user can answer, or a remark on an answer that was inferred.
    fn decimal_doubt(&self, findings: &Findings) -> Result<Option<Note>, Note> {
        let Collector { evidence, marks, plan, .. } = findings.collector;
        let mut remark = None;
        for ((evidence, &mark), &column) in evidence.iter().zip(marks).zip(&plan.values) {
            let surveyed = &self.survey.columns[column].evidence;
            let is_settled =
                self.options.decimal.or(Evidence::mark([evidence, surveyed])).is_some();
            let Some((line, text)) = evidence.either.as_ref().filter(|_| !is_settled) else {
                continue;
            };
            let doubt = format!(
                "{} on {} could be {} or {}",
                quote(text),
                findings.place(*line),
                text.replace(',', "."),
                text.replace([',', '.'], "")
            );
            if self.known_mark(evidence).is_none() && evidence.is_open() {
                let message = format!("{doubt}. Choose the decimal mark: a point or a comma.");
                return Err(Note::new("ambiguous-decimal", message));
            }
            if mark == Mark::Comma
                || evidence.is_open()
                || self.table.format == Format::Delimited(b';')
            {
                let mark = if mark == Mark::Comma { "comma" } else { "point" };
                remark = Some(format!("{doubt}. The decimal mark was taken to be a {mark}."));
            }
        }
        let is_bare_list =
            matches!(self.table.format, Format::List(_)) && self.table.header.row.is_none();
        if is_bare_list && self.options.decimal.is_none() && marks == &[Mark::Comma] {
            remark = Some("Read the commas within numbers as decimal marks.".to_owned());
        }
        Ok(remark.map(|message| Note::new("decimal", message)))
    }

    pub fn finish(mut self) -> Result<Reading, ReadError> {
        let mut collector = self.collector.take().ok_or(ReadError::Empty)?;
        let Self { table, survey, .. } = &self;
        let findings =
            Findings { table, survey, collector: &collector, comments: self.pass.comments };
        let mut notes = findings.notes();
        let unit = findings.unit().map(usual);
        let doubt = self.decimal_doubt(&findings).map(|remark| notes.extend(remark)).err();
        let mut problem = doubt.or(findings.mixed_units());
        if collector.buckets.iter().all(|bucket| bucket.values.is_empty()) {
            problem = Some(Note::new("no-values", findings.why_empty()));
        }
        let plan = &collector.plan;
        let name = |&i: &usize| table.header.names[i].clone();
        let label = match plan.values[..] {
            [i] if table.header.row.is_some() && !table.header.is_unnamed(i) => name(&i),
            _ => String::new(),
        };
        let buckets = &mut collector.buckets;
        if let ([only], None, true) = (&mut buckets[..], plan.group, label.is_empty()) {
            "Sample".clone_into(&mut only.name);
        }
        if let Some(place) = buckets.iter().position(|bucket| bucket.name == NO_LABEL) {
            let unlabelled = buckets.remove(place);
            buckets.push(unlabelled);
        }
        let found = buckets
            .iter()
            .map(|Bucket { name, n, missing, .. }| Found {
                name: name.clone(),
                n: *n,
                missing: *missing,
                unlabelled: name == NO_LABEL,
            })
            .collect();
        let wanted =
            self.options.groups.as_ref().filter(|_| !plan.pooled).map(|names| names.to_vec());
        let groups = groups(buckets, wanted)?;
        Ok(Reading {
            groups: if problem.is_none() { groups } else { Vec::new() },
            notes,
            label,
            unit,
            columns: self.columns(plan),
            value: plan.values.iter().map(name).collect(),
            group: plan.group.as_ref().map(name),
            found,
            left_out_count: collector.missing + collector.unreadable,
            left_out: collector.left_out,
            problem,
        })
    }

    fn columns(&self, plan: &Plan) -> Vec<Column> {
        let column = |(i, name): (usize, &String)| {
            let levels = self.survey.columns[i].levels().into_iter().flatten().cloned().collect();
            Column { name: name.clone(), kind: plan.kinds[i], levels }
        };
        self.table.header.names.iter().enumerate().map(column).collect()
    }
}

/// The groups that have values, in the order asked for or else in the table's.
fn groups(buckets: &mut [Bucket], wanted: Option<Vec<String>>) -> Result<Vec<Group>, ReadError> {
    let names = || buckets.iter().map(|bucket| &bucket.name);
    let place = |name: &String| {
        label::position(names(), name)
            .ok_or_else(|| ReadError::NoGroup { name: quote(name), known: quote_all(names()) })
    };
    let order: Vec<usize> = match wanted {
        Some(wanted) => wanted.iter().map(place).collect::<Result<_, _>>()?,
        None => (0..buckets.len()).collect(),
    };
    let groups = order
        .into_iter()
        .map(|i| Group::new(buckets[i].name.clone(), std::mem::take(&mut buckets[i].values)));
    Ok(groups.filter(|group| !group.values.is_empty()).collect())
}
