//! Units, pairs, weights and series. Rates are checked on generated data.

use crate::{open, read_files, try_read};
use howalike::read::{ReadCode, Reading};
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use rand_distr::StandardNormal;

fn normal(rng: &mut ChaCha8Rng) -> f64 {
    rng.sample(StandardNormal)
}

fn ids(reading: &Reading) -> Vec<Vec<f64>> {
    reading.groups.iter().filter_map(|group| Some(group.ids.clone()?.0)).collect()
}

/// In how many of 200 generated tables something is found.
fn found(table: impl Fn(&mut ChaCha8Rng) -> String, is_found: fn(&Reading) -> bool) -> usize {
    let read = |seed| try_read(&table(&mut ChaCha8Rng::seed_from_u64(seed)), "{}").unwrap();
    (0..200).map(read).filter(is_found).count()
}

fn has_ids(reading: &Reading) -> bool {
    reading.groups[0].ids.is_some()
}

#[test]
fn a_column_that_names_units_ties_their_values() {
    let text = "PatientID,visit,v\nAda,pre,1.5\nBo,pre,2.5\n,pre,9\nBo,post,3.5\nCy,post,4\nada,post,5\n,post,9";
    let reading = try_read(text, "{}").unwrap();
    assert_eq!(ids(&reading), [vec![1.0, 2.0, 3.0], vec![2.0, 4.0, 1.0, 5.0]]);
    assert_eq!(reading.groups[0].id_name.as_deref(), Some("patient"));
    assert!(reading.notes.iter().all(|note| !note.message.contains("Ada")));
    assert!(!has_ids(&try_read(text, r#"{"id": false}"#).unwrap()));
    let cells = (0..24)
        .map(|i| format!("{},{},{},{}.5\n", ["a", "b"][i / 12], i / 2, 11 + i / 6, i * 7 % 24));
    let nested = try_read(&format!("group,cell id,mouse,v\n{}", cells.collect::<String>()), "{}");
    assert_eq!(nested.unwrap().roles.id, "mouse");
    assert!(!has_ids(&try_read("id,g,v\n1,a,1.5\n2,a,4\n3,b,2\n4,b,7", "{}").unwrap()));
}

#[test]
fn a_column_that_is_only_laid_out_as_units_needs_alike_values() {
    let table = |name: &'static str, spread: f64, is_nested: bool| {
        move |rng: &mut ChaCha8Rng| {
            let units: Vec<f64> = (0..12).map(|_| spread * normal(rng)).collect();
            let row = |i: usize| {
                let (group, unit) = if is_nested { (i / 30, i / 5) } else { (i / 12, i % 12) };
                format!("{},{},{:.3}\n", ["a", "b"][group], unit + 1, units[unit] + normal(rng))
            };
            format!(
                "g,{name},v\n{}",
                (0..if is_nested { 60 } else { 24 }).map(row).collect::<String>()
            )
        }
    };
    for (name, is_nested) in [("ID", false), ("Kuh", false), ("Kuh", true)] {
        // At a level of 5%, 10 are expected, and more than 22 have a chance of 0.0002.
        assert!(found(table(name, 0.0, is_nested), has_ids) <= 22, "{name}");
        assert!(found(table(name, 3.0, is_nested), has_ids) >= 185, "{name}");
    }
}

#[test]
fn columns_side_by_side_are_paired_on_evidence_and_never_when_sorted() {
    let body = "5,6\n9,NA\n2,4\n7,9\n4,3\n8,8";
    let sorted = "2,3\n4,4\n5,6\n7,8\n8,9";
    let rows = [vec![1.0, 2.0, 3.0, 4.0, 5.0, 6.0], vec![1.0, 3.0, 4.0, 5.0, 6.0]];
    let named: String =
        body.lines().zip("uvwxyz".chars()).map(|(row, name)| format!("{name},{row}\n")).collect();
    assert_eq!(ids(&try_read(&format!("before,after\n{body}"), "{}").unwrap()), rows);
    assert_eq!(ids(&try_read(&format!("name,a,b\n{named}"), "{}").unwrap()), rows);
    assert_eq!(ids(&try_read(&format!("a,b\n{body}"), r#"{"paired": true}"#).unwrap()), rows);
    let lists = [("a", "5 9 2 7 4 8"), ("b", "6 NA 4 9 3 8")];
    assert_eq!(ids(&read_files(&lists, r#"{"paired": true}"#).unwrap()), rows);
    let pasted = [("a", "x\n5\n9\n# seen\n2\n7\n4\n8"), ("b", "6\n\n4\n9\n3\n8")];
    assert_eq!(ids(&read_files(&pasted, r#"{"paired": true}"#).unwrap()), rows);
    for (text, options) in [
        (format!("a,b\n{body}"), "{}"),
        (format!("before,after\n{sorted}"), "{}"),
        (format!("before,after\n{body}\n1,\n3,"), "{}"),
        (format!("before,after\n{body}"), r#"{"paired": false}"#),
    ] {
        assert!(!has_ids(&try_read(&text, options).unwrap()), "{text:?}");
    }
    let (declared, _) = open(&[("", &format!("a,b\n{sorted}"))], r#"{"paired": true}"#).unwrap();
    assert_eq!(declared.problem.unwrap().code, ReadCode::SortedPairs);
}

#[test]
fn survey_weights_are_not_body_weights() {
    let table = |name: &str, weights: [f64; 2]| {
        let rows =
            (0..20).map(|i| format!("{},{},{}\n", ["a", "b"][i / 10], i * 7 % 20, weights[i % 2]));
        format!("g,score,{name}\n{}", rows.collect::<String>())
    };
    let first = |text: String, options| {
        Some(try_read(&text, options).unwrap().groups[0].weights.as_ref()?[0])
    };
    assert_eq!(first(table("survey_weight", [120.0, 80.0]), "{}"), Some(120.0));
    assert_eq!(first(table("weight", [0.5, 1.5]), "{}"), Some(0.5));
    assert_eq!(first(table("weight", [71.5, 80.0]), "{}"), None);
    let rated = (0..20).map(|i| {
        format!("{},{},{}\n", ["a", "b"][i / 10], ["Agree", "Disagree"][i % 2], [0.7, 1.6][i % 2])
    });
    assert_eq!(first(format!("g,q,weight\n{}", rated.collect::<String>()), "{}"), Some(0.7));
    let survey = |weight: fn(usize) -> usize| {
        let row = |i: usize| {
            format!("{},{},{}\n", ["a", "b"][i / 30], ["Agree", "Disagree"][i % 2], weight(i))
        };
        format!("group,answer,weight\n{}", (0..60).map(row).collect::<String>())
    };
    assert_eq!(first(survey(|i| [44, 15, 20][i % 3]), "{}"), Some(44.0));
    let bodies = try_read(&survey(|i| 55 + i * 7 % 41), "{}").unwrap();
    assert!(bodies.groups[0].weights.is_none());
    assert!(
        bodies.notes.iter().any(|note| note.message.contains("If “weight” holds survey weights"))
    );
    let coded = survey(|i| 55 + i * 7 % 41).replace("Disagree", "2").replace("Agree", "4");
    let notes = try_read(&coded, "{}").unwrap().notes;
    assert!(notes.iter().any(|note| note.message.starts_with("Did not weight")));
    assert_eq!(first(table("w", [3.0, 2.0]), r#"{"weight": "w"}"#), Some(3.0));
}

#[test]
fn a_series_is_found_when_neighbours_in_time_are_alike() {
    let table = |correlation: f64| {
        move |rng: &mut ChaCha8Rng| {
            let mut x = 0.0;
            let mut row = |day: usize| {
                x = correlation * x + normal(rng);
                format!("{}/{}/2024,{x:.3}\n", day % 28 + 1, day / 28 + 1)
            };
            let mut rows: Vec<String> = (0..112).map(&mut row).collect();
            rows.shuffle(rng);
            format!("date,v\n{}", rows.concat())
        }
    };
    let is_serial = |reading: &Reading| reading.groups[0].serial == Some(true);
    // At a level of 2.5%, 5 are expected, and more than 14 have a chance of 0.0002.
    assert!(found(table(0.0), is_serial) <= 14);
    assert!(found(table(0.5), is_serial) >= 190);
    let text = "when,v\n3 Feb 2024,3\n2024-01-09 14:00,2\n2024-01-09 09:30,1";
    assert_eq!(*try_read(text, r#"{"time": "when"}"#).unwrap().groups[0].values, [1.0, 2.0, 3.0]);
}
