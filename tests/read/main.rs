//! The reader, on text as people have it.

mod cases;
mod designs;
mod fuzz;
mod headings;
mod outcomes;
mod properties;
mod tables;
mod units;

use howalike::read::{InputFacts, Reader, Reading};

/// Reads files, each a name and a text, with options given as JSON.
fn open(files: &[(&str, &str)], options: &str) -> Result<(Reading, Reader), String> {
    let (mut reader, options) = (Reader::default(), serde_json::from_str(options).unwrap());
    let keys: Vec<u32> = (0..files.len() as u32).collect();
    let mut run = || {
        for (&key, &(name, text)) in keys.iter().zip(files) {
            reader.open(
                key,
                text.into(),
                InputFacts { name: name.into(), stored: None },
                &options,
            )?;
            while reader.advance()? < 1.0 {}
        }
        reader.read(&keys, &options)
    };
    Ok((run().map_err(|error| error.to_string())?, reader))
}

fn read_files(files: &[(&str, &str)], options: &str) -> Result<Reading, String> {
    let (reading, _) = open(files, options)?;
    reading.problem.clone().map_or(Ok(reading), |problem| Err(problem.message))
}

fn try_read(text: &str, options: &str) -> Result<Reading, String> {
    read_files(&[("", text)], options)
}

/// The groups as `a: 1 2 | b: 3`, or the error.
fn shown(text: &str, options: &str) -> String {
    let group = |group: &howalike::data::Group| {
        let values: Vec<String> = group.values.iter().map(f64::to_string).collect();
        format!("{}: {}", group.name, values.join(" "))
    };
    try_read(text, options).map_or_else(
        |error| error,
        |reading| reading.groups.iter().map(group).collect::<Vec<_>>().join(" | "),
    )
}

/// Checks that each text gives what is expected, and reports all that do not.
fn check(options: &str, cases: &[(&str, &str)]) {
    let wrong = |&(text, expected): &(&str, &str)| {
        let got = shown(text, options);
        (got != expected).then(|| format!("{text:?}\n  gave     {got}\n  expected {expected}"))
    };
    let faults: Vec<String> = cases.iter().filter_map(wrong).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn check_all(options: &str, expected: &str, texts: &[&str]) {
    check(options, &texts.iter().map(|&text| (text, expected)).collect::<Vec<_>>());
}

/// Checks that each text is refused with a message that names its cause.
fn check_refused(cases: &[(&str, &str)]) {
    for (text, cause) in cases {
        let Err(error) = try_read(text, "{}") else {
            panic!("{text:?} was not refused, but gave {}", shown(text, "{}"))
        };
        assert!(error.contains(cause), "{text:?} gave {error}");
    }
}
