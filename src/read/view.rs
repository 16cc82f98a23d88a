//! A table as the page shows it: a window of rows, and a column's labels.

use super::report::Reason;
use super::roles::Selection;
use super::syntax::layout::Skip;
use super::table::Table;
use serde::Serialize;

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Rows(pub Vec<Row>);

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Row {
    pub line: usize,
    pub state: RowState,
    /// Why the whole row is left out.
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub note: Option<&'static str>,
    pub cells: Vec<String>,
    pub left_out: Vec<LostCell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum RowState {
    Data,
    Title,
    Header,
    Filtered,
    LeftOut,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LostCell {
    /// Its place in `cells`.
    pub cell: usize,
    pub reason: Reason,
    pub explanation: &'static str,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Labels {
    pub labels: Vec<LabelCount>,
    /// How many match the search, listed or not.
    pub total: usize,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LabelCount {
    pub name: String,
    pub rows: usize,
}

/// An input's rows from the `start`th on, counting those that are not data.
pub fn rows(
    table: &Table,
    selection: &Selection,
    index: usize,
    start: usize,
    count: usize,
) -> Rows {
    let Some(source) = table.sources.get(index) else { return Rows::default() };
    let places = source.asides.iter().enumerate().map(|(i, aside)| i + aside.after);
    let before = places.take_while(|&place| place < start).count();
    let (mut asides, mut next) = (source.asides[before..].iter().peekable(), start - before);
    let losses = selection.losses(table, index, next..next.saturating_add(count));
    let fields = table.fields_of(index);
    let row = || {
        if let Some(aside) = asides.next_if(|aside| aside.after <= next) {
            let state = match aside.why {
                Skip::Title | Skip::Comment => RowState::Title,
                Skip::Header => RowState::Header,
                Skip::Misaligned | Skip::Summary => RowState::LeftOut,
            };
            let cells = aside.cells.split('\t').map(str::to_owned).collect();
            let note = aside.why.reason().map(Reason::explanation);
            return Some(Row { line: aside.line, state, note, cells, left_out: Vec::new() });
        }
        let (row, line) = (next, *source.lines.get(next)? as usize);
        next += 1;
        let passes = selection.passes(table.rows_of(index).start + row);
        let lost = losses.iter().filter(|loss| loss.0 == row && passes).filter_map(
            |&(_, field, reason)| {
                let cell = fields.iter().position(|&other| other == field)?;
                Some(LostCell { cell, reason, explanation: reason.explanation() })
            },
        );
        Some(Row {
            line,
            state: if passes { RowState::Data } else { RowState::Filtered },
            note: None,
            cells: source.columns.iter().map(|column| column.text(column.code(row))).collect(),
            left_out: lost.collect(),
        })
    };
    Rows(std::iter::from_fn(row).take(count).collect())
}

/// A key that puts numbers by size, and `well 2` before `well 10`.
fn natural(label: &str) -> String {
    if let Ok(number) = label.replace(',', ".").parse::<f64>() {
        return format!("\0{:016x}", crate::order::as_keys(&mut [number])[0] as u64 ^ 1 << 63);
    }
    let label = label.to_lowercase();
    let runs = label.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let padded = |run: &[u8]| {
        let width = if run[0].is_ascii_digit() { 20 } else { 0 };
        format!("{:0>width$}", String::from_utf8_lossy(run))
    };
    runs.map(padded).collect()
}

/// The first labels of a field that contain `search`, in natural order.
pub fn labels(
    table: &Table,
    selection: &Selection,
    field: usize,
    search: &str,
    limit: usize,
) -> Labels {
    let (search, all) = (search.to_lowercase(), &table.factor(field, selection.spelling).labels);
    let matches =
        (0..all.len()).filter(|&i| all[i].rows > 0 && all[i].name.to_lowercase().contains(&search));
    let mut keyed: Vec<_> = matches.map(|i| (i == 0, natural(&all[i].name), i)).collect();
    keyed.sort_unstable();
    let label = |&(_, _, i): &(bool, String, usize)| LabelCount {
        name: all[i].name.clone(),
        rows: all[i].rows,
    };
    Labels { labels: keyed.iter().take(limit).map(label).collect(), total: keyed.len() }
}
