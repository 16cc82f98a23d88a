//! Reading one input or several, each of which arrives in slices.

use super::error::ReadError;
use super::job::Job;
use super::label::{self, make_distinct};
use super::options::{MAX_FILE_BYTES, Names, TableOptions};
use super::report::Reading;
use super::table::{Origin, Table};
use super::words::{quote, quote_all};
type Note = crate::note::Note<String>;
use crate::settings::MAX_VALUES;

/// For each input call `open`, `push` its text, and `advance` until that returns 1. Then `finish`.
pub struct Reader {
    options: TableOptions,
    /// The inputs' file names, which may be empty. Several inputs are one sample each.
    files: Vec<String>,
    readings: Vec<Reading>,
    text: String,
    origin: Origin,
    after_return: bool,
    job: Option<Job>,
}

impl Reader {
    pub fn new(files: Vec<String>, options: TableOptions) -> Self {
        let (readings, text) = (Vec::new(), String::new());
        Self {
            options,
            files,
            readings,
            text,
            origin: Origin::Text,
            after_return: false,
            job: None,
        }
    }

    /// Starts the next input, which has about `size` bytes.
    pub fn open(&mut self, size: usize, origin: Origin) -> Result<(), ReadError> {
        if size > MAX_FILE_BYTES {
            return Err(self.in_file(ReadError::TooLarge));
        }
        (self.text, self.origin, self.after_return) = (String::with_capacity(size), origin, false);
        Ok(())
    }

    /// Adds text, with any line ends.
    pub fn push(&mut self, slice: &str) {
        let slice = if self.text.is_empty() { slice.trim_start_matches('\u{feff}') } else { slice };
        for (i, piece) in slice.split('\r').enumerate() {
            if i > 0 {
                self.text.push('\n');
                self.after_return = true;
            }
            self.text
                .push_str(piece.strip_prefix('\n').filter(|_| self.after_return).unwrap_or(piece));
            self.after_return &= piece.is_empty();
        }
    }

    /// Reads on, and returns the share of this input that is done.
    pub fn advance(&mut self) -> Result<f64, ReadError> {
        self.step().map_err(|error| self.in_file(error))
    }

    fn step(&mut self) -> Result<f64, ReadError> {
        let mut job = match self.job.take() {
            Some(job) => job,
            None => self.start()?,
        };
        let done = job.advance()?;
        if done < 1.0 {
            self.job = Some(job);
        } else {
            self.readings.push(job.finish()?);
            let groups = self.readings.iter().flat_map(|reading| &reading.groups);
            if groups.map(|group| group.values.len()).sum::<usize>() > MAX_VALUES {
                return Err(ReadError::TooManyValues);
            }
        }
        Ok(done)
    }

    fn start(&mut self) -> Result<Job, ReadError> {
        let mut options = self.options.clone();
        let table = Table::new(std::mem::take(&mut self.text), self.origin, &options)?;
        if self.files.len() > 1 {
            options.single = Some(true);
            // Files with the same columns must be read by the same one.
            let first = self.readings.first().map(|reading| reading.label.clone());
            options.value = options
                .value
                .or(first.filter(|label| table.column(label).is_ok()).map(Names::Text));
        }
        Ok(Job::new(table, options))
    }

    fn in_file(&self, error: ReadError) -> ReadError {
        match self.files.len() {
            0 | 1 => error,
            _ if error == ReadError::TooManyValues => error,
            _ => ReadError::InFile(self.file(self.readings.len()), Box::new(error)),
        }
    }

    fn file(&self, index: usize) -> String {
        let name = self.files.get(index).filter(|name| !name.is_empty());
        name.cloned().unwrap_or_else(|| format!("Sample {}", index + 1))
    }

    pub fn finish(&mut self) -> Result<Reading, ReadError> {
        let mut readings = std::mem::take(&mut self.readings);
        if readings.len() < 2 {
            return readings.pop().ok_or(ReadError::Empty);
        }
        let stem = |file: String| file.rsplit_once('.').map_or(&*file, |parts| parts.0).to_owned();
        let mut names: Vec<String> = (0..readings.len()).map(|i| stem(self.file(i))).collect();
        make_distinct(names.iter_mut());
        let Reading { label, columns, value, .. } = &readings[0];
        let is_shared = readings.iter().all(|reading| reading.label == *label);
        let mut all = Reading::default();
        if is_shared {
            (all.label, all.columns, all.value) = (label.clone(), columns.clone(), value.clone());
        }
        for (i, reading) in readings.into_iter().enumerate() {
            append(&mut all, reading, &self.file(i), &names[i]);
        }
        if all.problem.as_ref().is_some_and(|problem| problem.code == "mixed-units") {
            all.groups.clear();
        }
        if let Some(wanted) = &self.options.groups {
            let mut rest = std::mem::take(&mut all.groups);
            for name in wanted.to_vec() {
                let place = label::position(names.iter(), &name).ok_or_else(|| {
                    ReadError::NoGroup { name: quote(&name), known: quote_all(&names) }
                })?;
                all.groups.extend(rest.extract_if(.., |group| group.name == names[place]));
            }
        }
        Ok(all)
    }
}

/// Adds one file's sample under the given name.
fn append(all: &mut Reading, mut reading: Reading, file: &str, name: &str) {
    let in_file = |note: Note| Note::new(&note.code, format!("{file}: {}", note.message));
    reading.groups.iter_mut().for_each(|group| name.clone_into(&mut group.name));
    reading.found.iter_mut().for_each(|found| name.clone_into(&mut found.name));
    reading.left_out.iter_mut().for_each(|cell| cell.file = Some(file.to_owned()));
    all.groups.append(&mut reading.groups);
    all.found.append(&mut reading.found);
    all.left_out.append(&mut reading.left_out);
    all.left_out_count += reading.left_out_count;
    all.notes.extend(reading.notes.into_iter().map(in_file));
    let clash = all.unit.zip(reading.unit).filter(|(earlier, its)| earlier != its);
    let clash = clash.map(|_| {
        Note::new(
            "mixed-units",
            "Its unit is not that of the other files. Give all values in one unit.",
        )
    });
    all.unit = all.unit.or(reading.unit);
    all.problem = all.problem.take().or(reading.problem.or(clash).map(in_file));
}
