//! The reader, on text as people have it.

mod cases;
mod properties;
mod units;

use howalike::read::{Origin, Reader, Reading};

/// Reads text that arrives in slices of a few characters, with options given as JSON.
fn try_read(text: &str, options: &str) -> Result<Reading, String> {
    let mut reader = Reader::new(vec![String::new()], serde_json::from_str(options).unwrap());
    let mut run = || {
        reader.open(text.len(), Origin::Text)?;
        text.split_inclusive(['\r', '7']).for_each(|slice| reader.push(slice));
        while reader.advance()? < 1.0 {}
        reader.finish()
    };
    let reading = run().map_err(|error| error.to_string())?;
    reading.problem.clone().map_or(Ok(reading), |problem| Err(problem.message))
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
        let error = shown(text, "{}");
        assert!(error.contains(cause), "{text:?} gave {error}");
    }
}
