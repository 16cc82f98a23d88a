//! .ods, read as a stream. Calamine would make a whole grid of it, out to its farthest cell.

use crate::cell::{self, UNCALCULATED};
use crate::error::SheetError;
use crate::text::Text;
use crate::workbook::Workbook;
use crate::xml::{Archive, Attributes, Node, walk};

pub const CONTENT: &str = "content.xml";

pub struct Ods<'a> {
    archive: Archive<'a>,
    sheets: Vec<(String, bool)>,
}

impl<'a> Ods<'a> {
    pub fn open(mut archive: Archive<'a>) -> Result<Self, SheetError> {
        let (mut sheets, mut style, mut hiding, mut is_spreadsheet) =
            (Vec::new(), None, Vec::new(), false);
        let walked = walk(&mut archive, CONTENT, &mut |node| {
            match node {
                Node::Open("spreadsheet", _) => is_spreadsheet = true,
                Node::Open("style", it) => style = it.text("name"),
                Node::Open("table-properties", it)
                    if it.text("display").as_deref() == Some("false") =>
                {
                    hiding.push(style.take());
                }
                Node::Open("table", it) if is_spreadsheet => {
                    sheets.extend(
                        it.text("name")
                            .map(|name| (name, !hiding.contains(&it.text("style-name")))),
                    );
                }
                _ => {}
            }
            Ok(())
        });
        walked.map(|()| Self { archive, sheets }).map_err(|_| SheetError::Unreadable)
    }
}

/// Such as `PT01H02M03.5S`.
fn days(period: &str) -> Option<f64> {
    let (sign, period) = period.strip_prefix('-').map_or((1.0, period), |rest| (-1.0, rest));
    let part = |part: &str| {
        let (number, unit) = part.split_at_checked(part.len().checked_sub(1)?)?;
        let per_day = [("D", 1.0), ("H", 24.0), ("M", 1440.0), ("S", 86_400.0)]
            .into_iter()
            .find(|it| it.0 == unit)?
            .1;
        Some(number.trim_start_matches(['P', 'T']).parse::<f64>().ok()? / per_day)
    };
    Some(sign * period.split_inclusive(['D', 'H', 'M', 'S']).map(part).sum::<Option<f64>>()?)
}

/// A cell's value, unless that is its text.
fn stored(cell: &Attributes) -> Option<String> {
    let number = || Some(cell::number(cell.text("value")?.parse().ok()?));
    let date = || Some(cell.text("date-value")?.replace("T00:00:00", "").replace('T', " "));
    let time = || Some(cell::duration(days(&cell.text("time-value")?)?));
    number().or_else(date).or_else(time).or_else(|| cell.text("boolean-value"))
}

fn is_hidden(line: &Attributes) -> bool {
    line.text("visibility").is_some_and(|visibility| visibility != "visible")
}

#[derive(Default)]
struct Cell {
    column: usize,
    repeats: usize,
    text: String,
    is_stored: bool,
    is_formula: bool,
    paragraphs: usize,
}

/// The state of a walk through one sheet.
#[derive(Default)]
struct Walk {
    row: usize,
    row_repeats: usize,
    /// The next cell's column, and the next column's in the list of columns.
    column: usize,
    listed_columns: usize,
    cells: Vec<Cell>,
    is_in_paragraph: bool,
    is_in_comment: bool,
}

impl Walk {
    fn visit(&mut self, node: Node, text: &mut Text) -> Result<(), SheetError> {
        let repeats = |it: &Attributes, name| it.number(name).unwrap_or(1);
        let open = self.cells.last_mut().filter(|cell| !cell.is_stored && !self.is_in_comment);
        match (node, open) {
            (Node::Open("table-column", it), _) => {
                let start = self.listed_columns;
                self.listed_columns = start.saturating_add(repeats(&it, "number-columns-repeated"));
                if is_hidden(&it) {
                    text.hide_columns(start..self.listed_columns);
                }
            }
            (Node::Open("table-row", it), _) => {
                (self.column, self.row_repeats) = (0, repeats(&it, "number-rows-repeated"));
                if is_hidden(&it) {
                    text.hide_rows(self.row..self.row.saturating_add(self.row_repeats));
                }
            }
            (Node::Open(name @ ("table-cell" | "covered-table-cell"), it), _) => {
                if let Some(rows @ 2..) = it.number("number-rows-spanned") {
                    text.merge(self.row, self.column, self.row.saturating_add(rows - 1));
                }
                let value = if name == "table-cell" { stored(&it) } else { Some(String::new()) };
                let cell = Cell {
                    column: self.column,
                    repeats: repeats(&it, "number-columns-repeated"),
                    is_stored: value.is_some(),
                    text: value.unwrap_or_default(),
                    is_formula: it.text("formula").is_some(),
                    paragraphs: 0,
                };
                self.column = self.column.saturating_add(cell.repeats);
                self.cells.push(cell);
            }
            (Node::Open("annotation", _), _) => self.is_in_comment = true,
            (Node::Close("annotation"), _) => self.is_in_comment = false,
            (Node::Open("p", _), Some(cell)) => {
                cell.text.extend((cell.paragraphs > 0).then_some(' '));
                cell.paragraphs += 1;
                self.is_in_paragraph = true;
            }
            (Node::Close("p"), _) => self.is_in_paragraph = false,
            (Node::Open("s" | "tab" | "line-break", _), Some(cell)) => cell.text.push(' '),
            (Node::Text(part), Some(cell)) if self.is_in_paragraph => cell.text.push_str(part),
            (Node::Close("table-row"), _) => self.end_row(text)?,
            _ => {}
        }
        Ok(())
    }

    fn end_row(&mut self, text: &mut Text) -> Result<(), SheetError> {
        for cell in
            self.cells.iter_mut().filter(|it| it.is_formula && !it.is_stored && it.paragraphs == 0)
        {
            UNCALCULATED.clone_into(&mut cell.text);
        }
        self.cells.retain(|cell| !cell.text.is_empty() && cell.repeats > 0);
        let end = self.row.saturating_add(self.row_repeats);
        for row in (self.row..end).take_while(|_| !self.cells.is_empty()) {
            for cell in &self.cells {
                let mut columns = cell.column..cell.column.saturating_add(cell.repeats);
                columns.try_for_each(|column| text.put(row, column, &cell.text))?;
            }
        }
        self.row = end;
        self.cells.clear();
        Ok(())
    }
}

impl Workbook for Ods<'_> {
    fn sheets(&self) -> Vec<(String, bool)> {
        self.sheets.clone()
    }

    fn write(&mut self, sheet: &str, text: &mut Text) -> Result<(), SheetError> {
        let mut within = None;
        walk(&mut self.archive, CONTENT, &mut |node| {
            match (node, &mut within) {
                (Node::Open("table", it), _) => {
                    within = (it.text("name").as_deref() == Some(sheet)).then(Walk::default)
                }
                (node, Some(walk)) => walk.visit(node, text)?,
                _ => {}
            }
            Ok(())
        })
    }
}
