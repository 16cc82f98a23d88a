//! Several inputs, filters, and the views of a table that is kept.

use crate::{check, open, read_files};
use howalike::read::{Reading, RowState};
use serde_json::{json, to_value};

const MEN: (&str, &str) =
    ("men.csv", "id,site,weight,height\n1,x,80.5,180\n2,x,70,171\n3,y,91,185");
const WOMEN: (&str, &str) =
    ("women.csv", "Height (cm),Site,Weight (kg),kids\n165,x,60.5,2\n170,y,64,0");

fn groups(reading: Reading) -> Vec<(String, Vec<f64>)> {
    reading.groups.into_iter().map(|group| (group.name, group.values.0)).collect()
}

#[test]
fn files_are_matched_by_column_name() {
    let read = |options| to_value(groups(read_files(&[MEN, WOMEN], options).unwrap())).unwrap();
    assert_eq!(read("{}"), json!([["men", [80.5, 70.0, 91.0]], ["women", [60.5, 64.0]]]));
    assert_eq!(
        read(r#"{"value": "height"}"#),
        json!([["men", [180.0, 171.0, 185.0]], ["women", [165.0, 170.0]]])
    );
    assert_eq!(
        read(r#"{"group": "site"}"#),
        json!([
            ["men · x", [80.5, 70.0]],
            ["men · y", [91.0]],
            ["women · x", [60.5]],
            ["women · y", [64.0]]
        ])
    );
    assert_eq!(
        read(r#"{"group": "site", "split": false}"#),
        json!([["x", [80.5, 70.0, 60.5]], ["y", [91.0, 64.0]]])
    );
    let refusal = |files: &[(&str, &str)], options| read_files(files, options).err().unwrap();
    assert!(refusal(&[MEN, WOMEN], r#"{"value": "kids"}"#).contains("men.csv: It has no values"));
    assert!(refusal(&[WOMEN, ("us.csv", "Weight (lb)\n150")], "{}").contains("“kg” and “lb”"));
    let unlike = [("a.csv", "id,weight\n1,80\n2,70"), ("b.csv", "id,height\n1,165\n2,170")];
    assert!(refusal(&unlike, "{}").contains("a.csv has “weight”, b.csv has “height”"));
    assert_eq!(
        groups(read_files(&unlike, r#"{"value": ["weight", "height"]}"#).unwrap())[1].1,
        [165.0, 170.0]
    );
    assert_eq!(
        groups(read_files(&[("a", "1 2"), ("b", "drug\n3\n4")], "{}").unwrap())[1].1,
        [3.0, 4.0]
    );
}

#[test]
fn all_filters_hold_at_once() {
    let text = "g,sex,age,v\na,f,17,1.5\na,f,30,2.5\na,m,40,3.5\nb,f,65,4.5\nb,f,,5.5\nb,f,66,6.5";
    let options =
        r#"{"value": "v", "group": "g", "filter": {"sex": "F", "age": {"min": 18, "max": 65}}}"#;
    check(options, &[(text, "a: 2.5 | b: 4.5")]);
}

#[test]
fn rows_are_shown_as_written_with_their_state() {
    let text = "Run 3\n\ng;v\na;1,50\n# checked\na;lost\nb;007\nb;2;9\na;-0,25\nTotal;9";
    let (reading, reader) = open(&[("", text)], r#"{"group": "g", "filter": {"g": "a"}}"#).unwrap();
    assert_eq!((reading.inputs[0].rows, reading.inputs[0].header_line), (9, Some(3)));
    let window = |start, count| {
        let rows = reader.rows(0, start, count).unwrap().0.into_iter();
        rows.map(|row| (row.line, row.state, row.cells.join(";"), row.left_out.len()))
            .collect::<Vec<_>>()
    };
    use RowState::*;
    let states = [Title, Header, Data, Title, Data, Filtered, LeftOut, Data, LeftOut];
    let lines = text.lines().zip(1..).filter(|it| !it.0.is_empty()).zip(states);
    let expected: Vec<_> = lines
        .map(|((text, line), state)| (line, state, text.to_owned(), usize::from(line == 6)))
        .collect();
    for start in 0..=10 {
        assert_eq!(
            window(start, 3),
            expected.iter().skip(start).take(3).cloned().collect::<Vec<_>>()
        );
    }
}

#[test]
fn labels_are_sorted_and_searched() {
    let (_, reader) = open(&[("", "g,v\nw10,1\nW2,2\nx,3\nw10,-4\nw1,10")], "{}").unwrap();
    let names = |column, search, limit| {
        let found = reader.labels(column, search, limit).unwrap();
        (found.labels.into_iter().map(|it| it.name).collect::<Vec<_>>().join(" "), found.total)
    };
    assert_eq!(names("g", "w", 2), ("w1 W2".into(), 3));
    assert_eq!(names("v", "", 9), ("-4 1 2 3 10".into(), 5));
}

#[test]
fn every_column_is_an_outcome_or_is_skipped() {
    let table = |extra: &str| {
        let row = |i: usize| {
            format!(
                "{i},2024-01-0{i},{}.5,{},{},{extra} {i}x,k,1\n",
                i * 3 % 7,
                ["yes", "no"][i % 2],
                ["red", "blue"][i / 4]
            )
        };
        format!(
            "id,date,mass,ok,colour,remark,fixed,{extra}\n{}",
            (1..7).map(row).collect::<String>()
        )
    };
    let (_, reader) = open(&[("a", &table("old")), ("b", &table("new"))], "{}").unwrap();
    let all = reader.outcomes().unwrap();
    let kinds: Vec<_> = all.outcomes.iter().map(|it| (&it.name, it.kind)).collect();
    assert_eq!(
        to_value(kinds).unwrap(),
        json!([["mass", "number"], ["ok", "binary"], ["colour", "nominal"]])
    );
    let reasons: Vec<_> = all.skipped.iter().map(|it| it.reason).collect();
    assert_eq!(
        to_value(reasons).unwrap(),
        json!(["id", "date", "text", "constant", "unmatched", "unmatched"])
    );
    let runs = |slow| format!("BenchmarkA-8 10 {slow} ns/op\nBenchmarkB-8 10 5 ns/op\n");
    let files = [("old", &*runs(9)), ("new", &*runs(7))];
    let first = open(&files, "{}").unwrap().1.outcomes().unwrap().outcomes.remove(0);
    let reading = read_files(&files, &first.options.to_string()).unwrap();
    assert_eq!(
        (first.name, groups(reading)),
        ("A".into(), vec![("old".into(), vec![9.0]), ("new".into(), vec![7.0])])
    );
}

#[test]
fn records_with_keys_of_their_own_stay_sparse() {
    let records: Vec<String> = (0..16_000).map(|i| format!(r#"{{"k{i}": {i}.5}}"#)).collect();
    // As a full grid these would be 256 million cells, which is past the limit.
    let reading = read_files(&[("", &format!("[{}]", records.join(",")))], "{}").unwrap();
    assert_eq!((reading.groups.len(), reading.groups[15_999].values[0]), (16_000, 15_999.5));
}
