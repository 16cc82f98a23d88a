//! Other readings of a table: those that the user must choose among, and those that are offered.

use super::collect::Collection;
use super::selection::Selection;
use crate::number::shown;
use crate::read::options::{Mark, TableOptions, listed};
use crate::read::report::{Question, ReadCode, question};
use crate::read::syntax::layout::Doubt;
use crate::read::table::decimal::Evidence;
use crate::read::table::{Part, Table};
use crate::read::words::{count, quote};
use serde_json::json;

/// What survey and laboratory files write for “no answer”, most telling first.
const CODES: [f64; 19] = [
    999_999.0, 99_999.0, 9999.0, 9998.0, 8888.0, 999.9, 999.0, 998.0, 888.0, 99.0, 98.0, 88.0,
    -99_999.0, -9999.0, -999.9, -999.0, -99.9, -99.0, -9.0,
];

/// Whether the first row is headings, or whether the rows are the groups.
pub fn layout(table: &Table) -> Option<Question> {
    let (index, source) = table
        .sources
        .iter()
        .enumerate()
        .find(|it| it.1.layout.doubt.is_some() && it.1.rows() > 0)?;
    let cells = source.columns.iter().take(30).map(|column| column.text(column.code(0)));
    let row = format!(
        "{} on {}",
        quote(cells.collect::<Vec<_>>().join(" ").trim()),
        table.place(index, source.lines[0] as usize)
    );
    Some(match source.layout.doubt? {
        Doubt::Header => question(
            ReadCode::AmbiguousHeader,
            format!(
                "{row} is unlike the rows below it, and could be headings or data. Set `header` to true or false."
            ),
            [
                ("It holds the headings", json!({ "header": true })),
                ("It is data", json!({ "header": false })),
            ],
        ),
        Doubt::ByRow => question(
            ReadCode::AmbiguousLayout,
            format!(
                "Each row, such as {row}, could be a group, or each column could. Set `byRow` to true or false."
            ),
            [
                ("Each row is a group", json!({ "byRow": true })),
                ("Each column is a group", json!({ "byRow": false })),
            ],
        ),
    })
}

/// A number that reads both ways, in a column that does not show its decimal mark.
pub fn decimal(table: &Table, selection: &Selection, options: &TableOptions) -> Option<Question> {
    let roles = &selection.roles;
    let fields = roles.values.iter().chain(&roles.weight).filter(|_| selection.coding.is_none());
    let doubt = |field: usize, part: Part| {
        let source = &table.sources[part.source];
        let evidence = source.profiles[part.column].evidence;
        let (row, _) =
            evidence.either.filter(|_| options.decimal.or(Evidence::mark([evidence])).is_none())?;
        let row = table.rows_of(part.source).start + row;
        let text = table.text(field, row);
        let doubt = format!(
            "{} could be {} or {}",
            table.cite(field, row),
            text.replace(',', "."),
            text.replace([',', '.'], "")
        );
        let answers = [
            ("Point: 1,204.5", json!({ "decimal": "." })),
            ("Comma: 1.204,5", json!({ "decimal": "," })),
        ];
        if source.mark.is_none() && evidence.is_open() {
            let message = format!("{doubt}. Choose the decimal mark: a point or a comma.");
            return Some(question(ReadCode::AmbiguousDecimal, message, answers));
        }
        let is_comma = source.mark == Some(Mark::Comma);
        let message = format!(
            "{doubt}. The decimal mark was taken to be a {}.",
            if is_comma { "comma" } else { "point" }
        );
        let is_notable = is_comma || evidence.is_open() || source.layout.delimiter == Some(b';');
        is_notable.then(|| {
            question(
                ReadCode::Decimal,
                message,
                answers.into_iter().skip(usize::from(!is_comma)).take(1),
            )
        })
    };
    let doubts = fields.flat_map(|&field| {
        table.fields[field].parts.iter().filter_map(move |&part| doubt(field, part))
    });
    doubts.min_by_key(|question| question.code != ReadCode::AmbiguousDecimal)
}

/// Codes such as 9999 that lie further from the other values than those do from each other.
pub fn missing_codes(
    table: &Table,
    selection: &Selection,
    collection: &Collection,
    options: &TableOptions,
) -> Option<Question> {
    let ends = selection
        .roles
        .values
        .iter()
        .map(|&i| &table.fields[i].profile)
        .flat_map(|it| [it.least, it.greatest]);
    ends.into_iter().find(|end| CODES.contains(end)).filter(|_| selection.coding.is_none())?;
    let values = || collection.wanted().flat_map(|sample| &sample.values);
    let (least, greatest) = values()
        .filter(|x| !CODES.contains(x))
        .fold((f64::MAX, f64::MIN), |(a, b), &x| (a.min(x), b.max(x)));
    let stands_apart = |&code: &f64| {
        let is_impossible = code < 0.0 && least >= 0.0;
        least <= greatest
            && (is_impossible
                || (least - code).max(code - greatest)
                    > (greatest - least).max(greatest.abs() / 4.0))
            && values().any(|&x| x == code)
    };
    let codes: Vec<f64> = CODES.into_iter().filter(stands_apart).collect();
    let names = codes.iter().map(|&code| shown(code)).collect::<Vec<_>>();
    let message = format!(
        "{} stands apart from the other values, in {}, and may be a code for a missing value. It was read as a number. List it in `missing` to leave it out.",
        names.join(" or "),
        count(values().filter(|x| codes.contains(x)).count(), "cell")
    );
    let label = format!("Treat {} as missing", names.join(" and "));
    let all = [listed(&options.missing), names].concat();
    (!codes.is_empty())
        .then(|| question(ReadCode::MissingCode, message, [(&*label, json!({ "missing": all }))]))
}

pub fn hidden(table: &Table) -> Option<Question> {
    let stored = || table.sources.iter().filter_map(|source| source.input.stored.as_ref());
    let parts = [
        (stored().map(|it| it.hidden_rows).sum(), "hidden row"),
        (stored().map(|it| it.hidden_columns).sum(), "hidden column"),
    ];
    let parts: Vec<String> =
        parts.into_iter().filter(|it| it.0 > 0).map(|(n, noun)| count(n, noun)).collect();
    let message = format!(
        "Left out {}, as the workbook shows it. The option `hidden` puts them back.",
        parts.join(" and ")
    );
    (!parts.is_empty()).then(|| {
        question(ReadCode::Hidden, message, [("Put them back", json!({ "hidden": true }))])
    })
}

pub fn pairing() -> Question {
    let message =
        "The columns rise and fall together, row by row. Set `paired` if each row is one unit.";
    question(
        ReadCode::Design,
        message.to_owned(),
        [("Each row is one unit", json!({ "paired": true }))],
    )
}

pub fn sorted_pairs() -> Question {
    let message = "Each group's values are sorted, so their order no longer shows which belong together. \
        Give them in their first order, or name the units' column as `id`.";
    question(
        ReadCode::SortedPairs,
        message.to_owned(),
        [("Compare them unpaired", json!({ "paired": false }))],
    )
}
