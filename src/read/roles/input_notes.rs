//! Notes on how one input was laid out.

use super::asked::Roles;
use crate::read::options::{Mark, TableOptions};
use crate::read::report::ReadCode;
use crate::read::syntax::cell::is_number;
use crate::read::syntax::layout::Skip;
use crate::read::table::Table;
use crate::read::table::source::Source;
use crate::read::words::{count, list, quote, quote_all};

pub fn input_notes(
    source: &Source,
    table: &Table,
    roles: &Roles,
    options: &TableOptions,
) -> [(ReadCode, Option<String>); 7] {
    let comments = source.skipped(Skip::Comment).count();
    let comments = (comments > 0).then(|| format!("Skipped {}.", count(comments, "comment line")));
    [
        (ReadCode::Sheet, sheet(source, options)),
        (ReadCode::Title, titles(source)),
        (ReadCode::Comments, comments),
        (ReadCode::Header, header(source, table, roles)),
        (ReadCode::Layout, layout(source, roles)),
        (ReadCode::Decimal, commas(source, options)),
        (ReadCode::Uncalculated, uncalculated(source)),
    ]
}

fn sheet(source: &Source, options: &TableOptions) -> Option<String> {
    let stored =
        source.input.stored.as_ref().filter(|it| it.sheets.len() > 1 && options.sheet.is_none())?;
    Some(format!(
        "Read the sheet {}, one of {}.",
        quote(stored.sheet.as_ref()?),
        stored.sheets.len()
    ))
}

/// A header that might have been meant as data.
fn header(source: &Source, table: &Table, roles: &Roles) -> Option<String> {
    let row = source.skipped(Skip::Header).next()?;
    let is_in_box = roles.is_pooled && source.layout.list.is_some();
    (is_in_box || roles.values.iter().any(|&i| is_number(&table.fields[i].name))).then(|| {
        format!("Took {} on {} as the header.", quote(&row.text()), source.place(row.line))
    })
}

fn layout(source: &Source, roles: &Roles) -> Option<String> {
    let said = match source.layout.list {
        Some(list) if list.named && roles.is_pooled && source.profiles[0].distinct > 1 => {
            "Read several named lists as one sample."
        }
        Some(list) if list.named && !list.code && !list.headed && !roles.is_pooled => {
            "Read each row as a group, named by its first cell."
        }
        Some(list) if list.spaced && source.profiles[0].has_spaced_number => {
            "Read the spaces within numbers as thousands separators."
        }
        _ if roles.is_pooled && roles.values.len() > 1 => {
            return Some(format!("Read {} as one sample.", count(roles.values.len(), "column")));
        }
        _ => source.layout.hints.remark?,
    };
    Some(said.to_owned())
}

fn commas(source: &Source, options: &TableOptions) -> Option<String> {
    let is_bare_list = source.layout.list.is_some() && !source.layout.is_headed;
    (is_bare_list && options.decimal.is_none() && source.mark == Some(Mark::Comma))
        .then(|| "Read the commas within numbers as decimal marks.".to_owned())
}

fn titles(source: &Source) -> Option<String> {
    let lines = list(
        source
            .skipped(Skip::Title)
            .map(|row| format!("{} on {}", quote(&row.text()), source.place(row.line))),
    );
    (!lines.is_empty()).then(|| format!("Skipped the title above the data: {lines}."))
}

pub fn uncalculated(source: &Source) -> Option<String> {
    let columns = source.layout.names.iter().zip(&source.profiles).filter(|it| it.1.formulas > 0);
    let names = quote_all(columns.map(|it| it.0));
    (!names.is_empty()).then(|| {
        format!("The formulas in {names} were never calculated. Open the file in a spreadsheet program and save it again.")
    })
}
