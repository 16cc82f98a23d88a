//! The inputs under each other, as one table.

use super::column::Column;
use super::factor::{Factor, Spelling};
use super::kind::{ARM_WORDS, CLASS_WORDS};
use super::matching;
use super::profile::Profile;
use super::scale::{self, MAX_CATEGORIES};
use super::source::Source;
use crate::read::error::ReadError;
use crate::read::label::{self, is_na_a_place, make_distinct};
use crate::read::options::ValueLabels;
use crate::read::report::{ColumnKind, ValueScale};
use crate::read::syntax::cell::is_text;
use crate::read::words::{is_called, quote, quote_all};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// One input's column in a field.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub source: usize,
    pub column: usize,
}

pub struct Field {
    pub name: String,
    /// Whether an input gives the name.
    pub is_named: bool,
    /// None for the field that names the inputs.
    pub parts: Vec<Part>,
    pub profile: Profile,
    pub kind: ColumnKind,
    /// How the cells would be read as values, if they can be.
    pub scale: Option<ValueScale>,
    /// Whether its format keeps it out of guesses.
    pub is_ignored: bool,
    /// One for each `Spelling`.
    factors: [OnceLock<Factor>; 4],
}

pub struct Table {
    pub sources: Vec<Arc<Source>>,
    /// Each input's name, without its extension.
    pub names: Vec<String>,
    /// The first row of each input, and then the number of rows.
    starts: Vec<usize>,
    /// The first input's columns come first, in their order.
    pub fields: Vec<Field>,
    /// The field that names the inputs, if there are several.
    pub file: Option<usize>,
}

impl Field {
    fn new(sources: &[Arc<Source>], parts: Vec<Part>) -> Self {
        let of = |part: &Part| (&*sources[part.source], part.column);
        let (source, column) = of(&parts[0]);
        let mut profile = source.profiles[column].clone();
        parts[1..]
            .iter()
            .map(of)
            .for_each(|(source, column)| profile.merge(&source.profiles[column]));
        let kinds = [ColumnKind::Id, ColumnKind::Date, ColumnKind::Number, ColumnKind::Text];
        let is_in =
            |kind: &ColumnKind| parts.iter().map(of).any(|(source, i)| source.kinds[i] == *kind);
        let kind = kinds.into_iter().find(is_in).unwrap_or(ColumnKind::Empty);
        Self {
            name: source.layout.names[column].clone(),
            is_named: source.layout.is_named(column),
            is_ignored: source.layout.hints.ignored.contains(&column),
            scale: scale_of(&profile, kind),
            factors: Default::default(),
            parts,
            profile,
            kind,
        }
    }

    /// The distinct cells, or none if they are many.
    pub fn levels(&self) -> impl Iterator<Item = &str> + Clone {
        self.profile.levels().unwrap_or_default().iter().map(|level| level.0.as_str())
    }

    pub fn is_called_group(&self) -> bool {
        is_called(&self.name, ARM_WORDS) || is_called(&self.name, CLASS_WORDS)
    }

    pub fn is_worded(&self) -> bool {
        matches!(self.scale, Some(ValueScale::Binary | ValueScale::Ordinal | ValueScale::Nominal))
    }
}

fn scale_of(profile: &Profile, kind: ColumnKind) -> Option<ValueScale> {
    let numeric = match profile.durations {
        0 => (profile.numbers > 0 || kind == ColumnKind::Number).then_some(ValueScale::Number),
        _ => Some(ValueScale::Duration),
    };
    let is_few = profile.distinct <= MAX_CATEGORIES && kind != ColumnKind::Date;
    let Some(levels) = profile.levels().filter(|_| is_few && profile.texts > profile.formulas)
    else {
        return numeric;
    };
    let answers = levels.iter().map(|level| level.0.as_str()).filter(|it| scale::is_answer(it));
    let answers: Vec<&str> = answers.collect();
    match scale::places(&answers) {
        _ if !answers.iter().any(|answer| is_text(answer)) => numeric,
        _ if kind == ColumnKind::Number && profile.texts * 10 < profile.numbers => numeric,
        Some((scale, _)) => Some(scale),

        None => numeric.or(Some(ValueScale::Nominal)),
    }
}

impl Table {
    pub fn new(sources: Vec<Arc<Source>>) -> Self {
        let stem = |(i, source): (usize, &Arc<Source>)| match source.input.name.rsplit_once('.') {
            Some((stem, _)) if !stem.is_empty() => stem.to_owned(),
            _ if source.input.name.is_empty() => format!("Sample {}", i + 1),
            _ => source.input.name.clone(),
        };
        let mut names: Vec<String> = sources.iter().enumerate().map(stem).collect();
        make_distinct(names.iter_mut());
        let mut starts = vec![0];
        sources.iter().for_each(|source| starts.push(starts[starts.len() - 1] + source.rows()));
        let field = |parts: Vec<(usize, usize)>| {
            Field::new(
                &sources,
                parts.into_iter().map(|(source, column)| Part { source, column }).collect(),
            )
        };
        let mut fields: Vec<Field> = matching::fields(&sources).into_iter().map(field).collect();
        let file = (sources.len() > 1).then_some(fields.len());
        if file.is_some() {
            let runs = names.iter().cloned().zip(sources.iter().map(|source| source.rows()));
            fields.push(Field {
                name: "file".to_owned(),
                is_named: true,
                parts: Vec::new(),
                profile: Profile::of_labels(runs.collect()),
                kind: ColumnKind::Text,
                scale: None,
                is_ignored: true,
                factors: Default::default(),
            });
            make_distinct(fields.iter_mut().map(|field| &mut field.name));
        }
        Self { sources, names, starts, fields, file }
    }

    pub fn rows(&self) -> usize {
        self.starts[self.sources.len()]
    }

    /// The table's rows that come from one input.
    pub fn rows_of(&self, source: usize) -> Range<usize> {
        self.starts[source]..self.starts[source + 1]
    }

    /// A row's input, and its line there.
    pub fn locate(&self, row: usize) -> (usize, usize) {
        let source = self.starts.partition_point(|&start| start <= row) - 1;
        (source, self.sources[source].lines[row - self.starts[source]] as usize)
    }

    pub fn column(&self, part: Part) -> &Column {
        &self.sources[part.source].columns[part.column]
    }

    /// A cell as it was written.
    pub fn text(&self, field: usize, row: usize) -> String {
        let source = self.locate(row).0;
        let part = self.fields[field].parts.iter().find(|part| part.source == source);
        let column = part.map(|&part| self.column(part));
        column.map(|it| it.text(it.code(row - self.starts[source]))).unwrap_or_default()
    }

    /// The labels that a statistics package gives a field's codes.
    pub fn value_labels(&self, field: usize) -> Option<&ValueLabels> {
        let part = self.fields[field].parts.first()?;
        let source = &self.sources[part.source];
        let labelled = &source.input.stored.as_ref()?.labelled;
        labelled.iter().find(|labels| labels.column == source.layout.names[part.column])
    }

    /// Whether every input has the field.
    pub fn is_shared(&self, field: usize) -> bool {
        self.fields[field].parts.len() == self.sources.len()
    }

    /// The field of each of an input's columns.
    pub fn fields_of(&self, source: usize) -> Vec<usize> {
        let mut fields = vec![0; self.sources[source].columns.len()];
        for (index, field) in self.fields.iter().enumerate() {
            field
                .parts
                .iter()
                .filter(|it| it.source == source)
                .for_each(|it| fields[it.column] = index);
        }
        fields
    }

    pub fn field(&self, name: &str) -> Result<usize, ReadError> {
        let names = self.fields.iter().map(|field| &field.name);
        let is_its = |part: &Part| self.sources[part.source].layout.names[part.column] == name;
        let in_later_input = || self.fields.iter().position(|field| field.parts.iter().any(is_its));
        label::position(names.clone(), name)
            .or_else(in_later_input)
            .ok_or_else(|| ReadError::NoColumn { name: quote(name), known: quote_all(names) })
    }

    /// A field as labels. It is made once.
    pub fn factor(&self, index: usize, mut spelling: Spelling) -> &Factor {
        let field = &self.fields[index];
        spelling.has_na = field.levels().any(|level| level == "NA")
            && (spelling.has_na || is_na_a_place(&field.name, field.levels()));
        let slot = 2 * usize::from(spelling.is_exact) + usize::from(spelling.has_na);
        field.factors[slot].get_or_init(|| {
            if field.parts.is_empty() {
                return Factor::of_runs(
                    self.names.iter().cloned().zip(self.sources.iter().map(|it| it.rows())),
                );
            }
            let parts =
                field.parts.iter().map(|&part| (self.column(part), self.rows_of(part.source)));
            Factor::of(parts, self.rows(), spelling)
        })
    }

    /// What messages call an input.
    pub fn title(&self, source: usize) -> &str {
        let name = &self.sources[source].input.name;
        if name.is_empty() { &self.names[source] } else { name }
    }

    /// A message about one of several inputs starts with its name.
    pub fn about(&self, source: usize, message: String) -> String {
        if self.file.is_some() { format!("{}: {message}", self.title(source)) } else { message }
    }

    /// Such as `line 3`, or `row 3 of a.xlsx`.
    pub fn place(&self, source: usize, line: usize) -> String {
        let place = self.sources[source].place(line);
        if self.file.is_some() { format!("{place} of {}", self.title(source)) } else { place }
    }

    /// A cell and where it is, for a message.
    pub fn cite(&self, field: usize, row: usize) -> String {
        let (source, line) = self.locate(row);
        format!("{} on {}", quote(&self.text(field, row)), self.place(source, line))
    }
}
