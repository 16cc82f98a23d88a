//! Seeded random tables and random text.

use crate::try_read;
use howalike::data::Group;
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;

fn pick<T: Copy>(rng: &mut ChaCha8Rng, items: &[T]) -> T {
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

#[test]
fn arbitrary_text_gives_finite_values_or_an_error() {
    let pieces: Vec<&str> = "1~23~456~.~,~;~\t~ ~  ~\n~\n~\r~\"~'~-~e~#~a~é~−~%~[~]~{~}~(~)~:~=~NA~|~sep=~Total~ms~ µs~<~\u{feff}".split('~').collect();
    for seed in 0..4000 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let text: String = match seed % 4 {
            0 => String::from_utf8_lossy(&rng.random::<[u8; 32]>()).into_owned(),
            _ => (0..rng.random_range(0..60)).map(|_| pick(rng, &pieces)).collect(),
        };
        let options = pick(
            rng,
            &["{}", r#"{"single": true}"#, r#"{"header": true}"#, r#"{"separator": " "}"#],
        );
        if let Ok(reading) = try_read(&text, options) {
            assert!(!reading.groups.is_empty(), "{text:?}");
            assert!(
                reading.groups.iter().flat_map(|group| group.values.iter()).all(|x| x.is_finite()),
                "{text:?}"
            );
        }
    }
}
