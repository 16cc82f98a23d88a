//! Seeded random tables.

use crate::{open, try_read};
use howalike::data::Group;
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;

pub fn pick<T: Copy>(rng: &mut ChaCha8Rng, items: &[T]) -> T {
    *items.choose(rng).unwrap()
}

/// Hundredths, written with a decimal mark and perhaps a thousands separator.
fn written(hundredths: i64, minus: &str, thousands: &str, mark: char) -> String {
    let (whole, fraction) = (hundredths.abs() / 100, hundredths.abs() % 100);
    let sign = if hundredths < 0 { minus } else { "" };
    match whole {
        0..1000 => format!("{sign}{whole}{mark}{fraction:02}"),
        _ => format!("{sign}{}{thousands}{:03}{mark}{fraction:02}", whole / 1000, whole % 1000),
    }
}

/// A table in a random dialect, and the groups that it holds.
fn random_table(rng: &mut ChaCha8Rng) -> (String, Vec<Group>) {
    let separator = pick(rng, &[",", ";", "\t", "|", " "]);
    let (mark, thousands) =
        pick(rng, &[('.', ""), ('.', ","), ('.', "'"), (',', ""), (',', "."), (',', "\u{a0}")]);
    let (minus, missing) = (pick(rng, &["-", "−"]), pick(rng, &["NA", "#N/A", "null", "NaN"]));
    let names = ["Köln", "New York", "a, b", "x;y", "5\" nail", "対照"];
    let count = rng.random_range(2..=4);
    let (mut groups, mut columns) = (Vec::new(), Vec::new());
    for name in names.sample(rng, count) {
        let hundredths: Vec<i64> =
            (0..rng.random_range(6..30)).map(|_| rng.random_range(-50_000..500_000)).collect();
        let mut cells: Vec<String> =
            hundredths.iter().map(|&x| written(x, minus, thousands, mark)).collect();
        cells.insert(rng.random_range(0..cells.len()), missing.to_owned());
        groups.push(Group::new(*name, hundredths.iter().map(|&x| x as f64 / 100.0).collect()));
        columns.push(cells);
    }
    let mut rows: Vec<Vec<String>> = Vec::new();
    if rng.random() {
        rows.push(vec!["site".into(), "mass".into()]);
        for (group, cells) in groups.iter().zip(columns) {
            rows.extend(cells.into_iter().map(|cell| vec![group.name.clone(), cell]));
        }
    } else {
        let padding = if separator == " " { missing } else { "" };
        rows.push(groups.iter().map(|group| group.name.clone()).collect());
        for i in 0..columns.iter().map(Vec::len).max().unwrap() {
            rows.push(
                columns
                    .iter()
                    .map(|cells| cells.get(i).map_or(padding, |cell| cell).to_owned())
                    .collect(),
            );
        }
    }
    if rng.random() {
        rows.iter_mut()
            .enumerate()
            .for_each(|(i, row)| row.insert(0, if i == 0 { "id".into() } else { i.to_string() }));
    }
    let quotes_all: bool = rng.random();
    let quoted = |cell: &String| match quotes_all || cell.contains(separator) || cell.contains('"')
    {
        true => format!("\"{}\"", cell.replace('"', "\"\"")),
        false => cell.clone(),
    };
    let mut lines: Vec<String> =
        rows.iter().map(|row| row.iter().map(quoted).collect::<Vec<_>>().join(separator)).collect();
    lines.insert(rng.random_range(1..lines.len()), pick(rng, &["", "# checked"]).to_owned());
    let title = pick(rng, &["", "Survey\n\n", "# Export 12\n", "Run of 3 May, second try\n\n"]);
    let text = format!("{title}{}{}", lines.join("\n"), pick(rng, &["", "\n", "\n\n"]));
    (text.replace('\n', pick(rng, &["\n", "\r\n", "\r"])), groups)
}

fn is_same(read: &[Group], written: &[Group]) -> bool {
    let parts = |group: &Group| (group.name.clone(), group.values.clone());
    read.iter().map(parts).eq(written.iter().map(parts))
}

#[test]
fn tables_in_random_dialects_read_back_exactly() {
    let fault = |seed| {
        let (text, groups) = random_table(&mut ChaCha8Rng::seed_from_u64(seed));
        let is_right = try_read(&text, "{}").is_ok_and(|reading| is_same(&reading.groups, &groups));
        (!is_right).then(|| format!("seed {seed}: {text:?}"))
    };
    let faults: Vec<String> = (0..1000).filter_map(fault).collect();
    assert!(faults.is_empty(), "{} tables were misread:\n{}", faults.len(), faults.join("\n"));
}

/// Columns of one kind of measurement, as written, with their values.
fn samples(rng: &mut ChaCha8Rng, count: usize, lengths: [usize; 2]) -> Vec<Vec<String>> {
    let (centre, spread, decimals) =
        pick(rng, &[(5.0, 0.4, 1), (60.0, 12.0, 0), (0.3, 0.05, 3), (700.0, 90.0, 2)]);
    let column = |_| {
        let centre = centre + spread * rng.random_range(-1.0..1.0);
        let cell = |_| {
            format!(
                "{:.decimals$}",
                centre + spread * rng.sample::<f64, _>(rand_distr::StandardNormal)
            )
        };
        let mut cells: Vec<String> = (0..lengths[1]).map(cell).collect();
        cells.truncate(rng.random_range(lengths[0]..=lengths[1]));
        cells
    };
    (0..count).map(column).collect()
}

fn side_by_side(names: &[&str], columns: &[Vec<String>], separator: &str) -> String {
    let row = |i| {
        columns
            .iter()
            .map(|it| it.get(i).map_or("", String::as_str))
            .collect::<Vec<_>>()
            .join(separator)
    };
    let rows = (0..columns.iter().map(Vec::len).max().unwrap()).map(row);
    (!names.is_empty())
        .then(|| names.join(separator))
        .into_iter()
        .chain(rows)
        .collect::<Vec<_>>()
        .join("\n")
}

fn expected(names: &[&str], columns: &[Vec<String>]) -> Vec<Group> {
    let values = |cells: &Vec<String>| cells.iter().map(|cell| cell.parse().unwrap()).collect();
    names.iter().zip(columns).map(|(name, cells)| Group::new(*name, values(cells))).collect()
}

/// How many of 600 generated texts give a question, and those that give other groups than they hold.
fn survey(make: impl Fn(&mut ChaCha8Rng) -> (String, Vec<Group>)) -> (usize, Vec<String>) {
    let (mut asked, mut misread) = (0, Vec::new());
    for seed in 0..600 {
        let (text, groups) = make(&mut ChaCha8Rng::seed_from_u64(seed));
        let (reading, _) = open(&[("", &text)], "{}").unwrap();
        if reading.problem.is_some() && !reading.questions.is_empty() {
            asked += 1;
        } else if !is_same(&reading.groups, &groups) {
            misread.push(text);
        }
    }
    (asked, misread)
}

fn headed(rng: &mut ChaCha8Rng, headings: &[[&str; 3]]) -> (String, Vec<Group>) {
    let (names, count) = (pick(rng, headings), rng.random_range(2..=3));
    let mut columns = samples(rng, count, [6, 20]);
    if rng.random() {
        columns.iter_mut().for_each(|it| {
            it.sort_by(|a, b| a.parse::<f64>().unwrap().total_cmp(&b.parse().unwrap()))
        });
    }
    (side_by_side(&names[..count], &columns, pick(rng, &[",", "\t"])), expected(&names, &columns))
}

#[test]
fn numeric_headings_are_never_taken_for_data() {
    let headings = [
        ["2024", "2023", "2022"],
        ["1999", "2004", "2019"],
        ["1000", "2000", "4000"],
        ["0", "1", "2"],
    ];
    let (asked, misread) = survey(|rng| headed(rng, &headings));
    assert_eq!(misread, [""; 0]);
    // The headings 0, 1, 2, a quarter of the tables, are too near the data to settle it.
    assert!(asked < 200, "{asked}");
}

#[test]
fn data_are_never_taken_for_headings() {
    let (asked, misread) = survey(|rng| {
        let count = rng.random_range(2..=4);
        let columns = samples(rng, count, [6, 20]);
        let names = ["Column 1", "Column 2", "Column 3", "Column 4"];
        (side_by_side(&[], &columns, "\t"), expected(&names, &columns))
    });
    assert_eq!(misread, [""; 0]);
    assert!(asked <= 9, "{asked}");
}

#[test]
fn misleading_headings_leave_measurements_alone() {
    let headings = [
        ["Day 1", "Day 7", "Day 14"],
        ["Wild type", "Mutant A", "Mutant B"],
        ["control", "treatment", "sham"],
        ["Control group", "Test group", "Other"],
        ["Low dose", "High dose", "Placebo"],
        ["patient", "control", "sibling"],
        ["last year", "this year", "next year"],
        ["Trial 1", "Trial 2", "Trial 3"],
        ["case", "control", "n"],
        ["Old class", "New", "Newest"],
    ];
    assert_eq!(survey(|rng| headed(rng, &headings)), (0, Vec::new()));
}

#[test]
fn named_lists_of_every_shape_are_one_group_each() {
    let names: Vec<&str> =
        "ctrl low mid high sham drug wt ko old new left right north south".split(' ').collect();
    let lists = |forms: &'static [[&'static str; 3]], lengths: [usize; 2]| {
        survey(|rng| {
            let (count, length) =
                (rng.random_range(2..=12), rng.random_range(lengths[0]..lengths[1]));
            let columns = samples(rng, count, [length, length]);
            let [opening, between, closing] = pick(rng, forms);
            let line = |(name, cells): (&&str, &Vec<String>)| {
                format!("{name}{opening}{}{closing}\n", cells.join(between))
            };
            (names.iter().zip(&columns).map(line).collect(), expected(&names, &columns))
        })
    };
    let marked = &[
        [": ", ", ", ""],
        [" = ", " ", ""],
        [" <- c(", ", ", ")"],
        [" = [", ", ", "]"],
        ["\n", "\n", "\n"],
    ];
    assert_eq!(lists(marked, [2, 14]), (0, Vec::new()));
    // With nothing but a separator after the name, a square may be asked about.
    let (asked, misread) = lists(&[["\t", "\t", ""], [",", ",", ""], [" ", " ", ""]], [5, 14]);
    assert_eq!(misread, [""; 0]);
    assert!(asked < 300, "{asked}");
}

#[test]
fn a_frequency_table_holds_what_its_rows_would() {
    for seed in 0..300 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let (first, step) = (rng.random_range(-3..50), pick(rng, &[1.0, 0.5, 10.0]));
        let values: Vec<f64> =
            (0..rng.random_range(3..45)).map(|i| f64::from(first + i) * step).collect();
        let counts = [(); 2]
            .map(|()| values.iter().map(|_| rng.random_range(2..500).into()).collect::<Vec<f64>>());
        let (value, count) = (
            pick(rng, &["score", "value", "length", "errors"]),
            pick(rng, &["count", "n", "Freq"]),
        );
        let rows = 0..values.len();
        let text: String = if rng.random() {
            let row =
                |g: usize, i: usize| format!("{},{},{}\n", ["a", "b"][g], values[i], counts[g][i]);
            let rows = (0..2).flat_map(|g| rows.clone().map(move |i| row(g, i)));
            format!("g,{value},{count}\n{}", rows.collect::<String>())
        } else {
            let rows = rows.map(|i| format!("{},{},{}\n", values[i], counts[0][i], counts[1][i]));
            format!("{value},{count} a,{count} b\n{}", rows.collect::<String>())
        };
        let groups = try_read(&text, "{}").unwrap().groups;
        let read: Vec<_> =
            groups.into_iter().map(|it| (it.values.0, it.counts.unwrap_or_default().0)).collect();
        assert_eq!(read, counts.map(|counts| (values.clone(), counts)), "{text}");
    }
}
