//! Prism's grouped tables, and merged headings in a workbook: one title over replicate columns.

use crate::read::syntax::cell::census;
use crate::read::syntax::header::Header;
use crate::read::syntax::layout::Hints;
use crate::read::syntax::row::{Row, unescaped};
use crate::read::words::{is_one_of, words};

/// For each column its title, if several titles each stand over the same number of columns.
fn titles(cells: &[&str], body: &[Row]) -> Option<Vec<String>> {
    let has_numbers = |&i: &usize| {
        let (numbers, texts) = census(body.iter().map(|row| row.cell(i)));
        numbers > texts
    };
    let cell = |i: usize| cells.get(i).copied().unwrap_or_default();
    let continues = |i: usize| cell(i).is_empty() || i > 0 && cell(i) == cell(i - 1);
    let end = 1 + (0..body.iter().map(Row::width).max()?).rfind(has_numbers)?;
    // Row titles, or an X column, may come first.
    let start = (0..end.min(3)).find(|&i| !continues(i) && continues(i + 1) && has_numbers(&i))?;
    let starts: Vec<usize> = (start..end).filter(|&i| !continues(i)).collect();
    let ends = starts.iter().skip(1).chain([&end]);
    let are_spread =
        starts.iter().zip(ends).all(|(&from, &to)| (from..to).filter(has_numbers).count() > 1);
    let title = |i: usize| starts.iter().rfind(|&&from| from <= i).map_or("", |&from| cell(from));
    (starts.len() > 1 && are_spread).then(|| (0..end).map(|i| unescaped(title(i))).collect())
}

/// Headings such as `Y1`, `Rep 2` or `3`, which only number the columns under a title.
fn numbers_replicates(names: &[String]) -> bool {
    let is_numbering = |name: &String| {
        words(name).iter().all(|word| word.len() == 1 || is_one_of(word, "rep replicate exp run"))
    };
    names.iter().skip(1).all(is_numbering)
}

pub fn hints(header: &mut Header, rows: &[Row]) -> Option<Hints> {
    let line = header.row.as_ref()?.line;
    let body = &rows[header.skip..];
    let own: Vec<&str> = header.names.iter().map(String::as_str).collect();
    let above =
        rows.iter().rfind(|row| row.line < line).filter(|_| numbers_replicates(&header.names));
    let above = above.and_then(|row| titles(&row.cells().collect::<Vec<_>>(), body));
    let titles = above.or_else(|| titles(&own, body))?;
    header.names.resize(header.names.len().max(titles.len()), String::new());
    for (name, title) in header.names.iter_mut().zip(&titles).filter(|it| !it.1.is_empty()) {
        title.clone_into(name);
    }
    let ignored = (0..titles.len()).filter(|&i| titles[i].is_empty()).collect();
    let remark = Some("Read the columns under each title as one group.");
    Some(Hints { titles, ignored, remark, ..Hints::default() })
}
