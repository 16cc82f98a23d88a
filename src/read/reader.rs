//! Inputs that are parsed once, and then read under any roles.

use super::error::ReadError;
use super::options::{InputFacts, MAX_FILE_BYTES, TableOptions};
use super::report::{Reading, RolesInUse};
use super::roles::{self, Outcomes, Selection};
use super::syntax::Document;
use super::table::source::Source;
use super::table::{Builder, Table};
use super::view::{self, Labels, Rows};
use std::collections::BTreeMap;
use std::sync::Arc;

/// For each input call `open`, and `advance` until that returns 1. Then `read` as often as needed.
#[derive(Default)]
pub struct Reader {
    /// By the keys that the caller gave them.
    sources: BTreeMap<u32, Arc<Source>>,
    loading: Option<(u32, InputFacts, Document, Builder)>,
    table: Option<(Vec<u32>, Arc<Table>)>,
    /// The last reading, which the views show.
    shown: Option<(Arc<Table>, Selection, RolesInUse)>,
}

/// The table of a reading, to read under other roles without disturbing its views.
#[derive(Clone)]
pub struct SharedTable(Arc<Table>);

impl SharedTable {
    pub fn read(&self, options: &TableOptions) -> Result<Reading, ReadError> {
        Ok(roles::read(&self.0, options)?.0)
    }
}

impl Reader {
    pub fn check_size(bytes: usize) -> Result<(), ReadError> {
        if bytes > MAX_FILE_BYTES { Err(ReadError::TooLarge) } else { Ok(()) }
    }

    /// Starts to parse an input, by the options that bear on its format.
    pub fn open(
        &mut self,
        key: u32,
        utf8: Vec<u8>,
        input: InputFacts,
        options: &TableOptions,
    ) -> Result<(), ReadError> {
        self.loading = None;
        let document = Document::new(utf8, &input, options)?;
        let builder = Builder::new(&document.layout, document.dense_rows());
        self.loading = Some((key, input, document, builder));
        Ok(())
    }

    /// Parses on, and returns the share of the input that is done.
    pub fn advance(&mut self) -> Result<f64, ReadError> {
        let (key, input, mut document, mut builder) =
            self.loading.take().ok_or(ReadError::Empty)?;
        let done = document.advance(&mut builder)?;
        if done < 1.0 {
            self.loading = Some((key, input, document, builder));
        } else {
            self.sources.insert(key, Arc::new(builder.finish(input, document.layout)));
            self.table = None;
        }
        Ok(done)
    }

    /// Forgets every input but these.
    pub fn keep(&mut self, keys: &[u32]) {
        self.sources.retain(|key, _| keys.contains(key));
    }

    /// Reads these inputs as one table.
    pub fn read(&mut self, keys: &[u32], options: &TableOptions) -> Result<Reading, ReadError> {
        let known = self.table.take().filter(|(own, _)| own == keys).map(|(_, table)| table);
        let sources: Option<Vec<_>> =
            keys.iter().map(|key| self.sources.get(key).cloned()).collect();
        let sources = sources.filter(|sources| !sources.is_empty()).ok_or(ReadError::Empty)?;
        let table = known.unwrap_or_else(|| Arc::new(Table::new(sources)));
        self.table = Some((keys.to_vec(), table.clone()));
        let (reading, selection) = roles::read(&table, options)?;
        self.shown = Some((table, selection, reading.roles.clone()));
        Ok(reading)
    }

    fn shown(&self) -> Result<&(Arc<Table>, Selection, RolesInUse), ReadError> {
        self.shown.as_ref().ok_or(ReadError::Empty)
    }

    pub fn rows(&self, input: usize, start: usize, count: usize) -> Result<Rows, ReadError> {
        let (table, selection, _) = self.shown()?;
        Ok(view::rows(table, selection, input, start, count))
    }

    pub fn labels(&self, column: &str, search: &str, limit: usize) -> Result<Labels, ReadError> {
        let (table, selection, _) = self.shown()?;
        Ok(view::labels(table, selection, table.field(column)?, search, limit))
    }

    pub fn share(&self) -> Result<SharedTable, ReadError> {
        Ok(SharedTable(self.shown()?.0.clone()))
    }

    pub fn outcomes(&self) -> Result<Outcomes, ReadError> {
        let (table, selection, used) = self.shown()?;
        Ok(roles::outcomes(table, selection, used))
    }
}
