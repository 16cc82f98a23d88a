//! Random and damaged text. `FUZZ_SECONDS=600 cargo test --test read fuzz` goes on for that long.

use crate::open;
use crate::properties::pick;
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use std::time::{Duration, Instant};

const PIECES: &str = "1~23~456~0~9999~1e308~.~,~;~\t~ ~  ~\n~\n~\r~\"~'~-~e~#~a~é~−~%~[~]~{~}~(~)~:~=~NA~|~\
    sep=~Total~ms~ µs~<~\u{feff}~yes~no~OVER~count~id~date~...~2024-01-02~:05~before~Agree~weight";
const OPTIONS: [&str; 12] = [
    "{}",
    "{}",
    "{}",
    r#"{"single": true}"#,
    r#"{"header": true}"#,
    r#"{"header": 2}"#,
    r#"{"separator": " "}"#,
    r#"{"byRow": true, "paired": true}"#,
    r#"{"group": false, "serial": true, "missing": [1, "a"]}"#,
    r#"{"count": "count", "order": ["no", "yes"]}"#,
    r#"{"split": "group", "filter": {"value": {"min": 3}}}"#,
    r#"{"time": "value", "weight": "value", "id": "group", "decimal": ","}"#,
];

/// The start of each sample input that is text.
fn samples() -> Vec<String> {
    let mut paths: Vec<_> =
        std::fs::read_dir("tests/fixtures/inputs").unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    let texts = paths.iter().filter_map(|path| std::fs::read_to_string(path).ok());
    texts.map(|text| text.chars().take(1400).collect()).collect()
}

fn text(rng: &mut ChaCha8Rng, samples: &[String]) -> String {
    let pieces: Vec<&str> = PIECES.split('~').collect();
    match rng.random_range(0..8) {
        0 => String::from_utf8_lossy(&rng.random::<[u8; 32]>()).into_owned(),
        1..4 => (0..rng.random_range(0..60)).map(|_| pick(rng, &pieces)).collect(),
        _ => {
            let mut text = samples.choose(rng).unwrap().clone();
            for _ in 0..rng.random_range(0..6) {
                let start = text.floor_char_boundary(
                    rng.random_range(0..=text.len()) >> rng.random_range(0..5),
                );
                let end = text.floor_char_boundary(start + pick(rng, &[0, 0, 1, 3, 20, 2000]));
                text.replace_range(start..end, pick(rng, &pieces));
            }
            text
        }
    }
}

fn check(files: &[(&str, &str)], options: &str) {
    howalike::read::is_table(files[0].1);
    let Ok((reading, reader)) = open(files, options) else { return };
    assert_eq!(reading.groups.is_empty(), reading.problem.is_some());
    for group in &reading.groups {
        assert!(group.values.iter().all(|x| x.is_finite()));
        let lists = [&group.ids, &group.counts, &group.weights];
        assert!(lists.into_iter().flatten().all(|list| list.len() == group.values.len()));
    }
    assert_eq!(reader.rows(0, 0, usize::MAX).unwrap().0.len(), reading.inputs[0].rows);
    reader.outcomes().unwrap();
    reading
        .columns
        .iter()
        .take(2)
        .for_each(|column| _ = reader.labels(&column.name, "", 5).unwrap());
}

#[test]
fn any_text_gives_sound_groups_or_an_error() {
    let seconds = std::env::var("FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let (samples, start) = (samples(), Instant::now());
    let goes_on = |&seed: &u64| seed < 3000 || start.elapsed() < Duration::from_secs(seconds);
    let mut faults = Vec::new();
    let tried = (0..).take_while(goes_on).map(|seed| {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let texts: Vec<String> = (0..pick(rng, &[1, 1, 2])).map(|_| text(rng, &samples)).collect();
        let files: Vec<_> = texts.iter().map(|text| ("", text.as_str())).collect();
        let options = pick(rng, &OPTIONS);
        if std::panic::catch_unwind(|| check(&files, options)).is_err() {
            faults.push(format!("{options} {texts:?}"));
        }
    });
    println!("Tried {} inputs.", tried.count());
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
