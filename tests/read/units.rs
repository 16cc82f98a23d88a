//! Numbers with units, signs and limits.

use crate::{check, check_all, check_refused, shown, try_read};

#[test]
fn one_unit_or_sign_gives_the_plain_numbers() {
    check_all(
        "{}",
        "a: 1.5 2 3 | b: 4 5.5",
        &[
            "g,v\na,1.5 ms\na,2 ms\na,3 ms\nb,4 ms\nb,5.5 ms",
            "a;b\n1,5kg;4kg\n2kg;5,5kg\n3kg;",
            "a,b\n\"1.5 µs\",\"4 µs\"\n\"2 µs\",\"5.5 µs\"\n3,",
            "a      b\n1.5s   4s\n2s\n3s     5.5s",
            "a: 1.5 cm, 2 cm, 3 cm\nb: 4 cm, 5.5 cm",
            r#"{"a": ["1.5 ms", "2 ms", "3 ms"], "b": ["4 ms", "5.5 ms"]}"#,
            "a,b\n$1.5,4 USD\n$2,5.5 USD\n3,",
            "a,b\n1.5%,4\n2%,5.5\n3%,",
        ],
    );
    check_all(
        r#"{"single": true}"#,
        "Sample: 12 13.5 9",
        &["12 ms\n13.5 ms\n9 ms", "12ms, 13.5ms, 9ms", "12ms 13.5ms 9ms"],
    );
    let rows: String = (1..=30).map(|i| format!("{i},2024-05-01,{}.5 ms\n", i * 12 % 31)).collect();
    let reading = try_read(&format!("id,date,latency\n{rows}"), "{}").unwrap();
    assert_eq!(reading.groups[0].values[..2], [12.5, 24.5]);
    assert!(reading.notes.iter().any(|note| note.message.ends_with("without “ms”.")));
}

#[test]
fn labels_keep_their_units() {
    check(
        "{}",
        &[
            ("dose,v\n100 mg,1\n100 mg,2\n200 mg,3\n200 mg,4", "100 mg: 1 2 | 200 mg: 3 4"),
            ("age,status\n41,m\n35,m\n28,s\n22,s", "m: 41 35 | s: 28 22"),
            ("10 mg,20 mg\n1,3\n2,5", "10 mg: 1 2 | 20 mg: 3 5"),
            ("height sex\n170 m\n181 m\n175 m\n165 f\n160 f", "m: 170 181 175 | f: 165 160"),
        ],
    );
    let rows: String = (0..72).map(|i| format!("{} h,{}.5\n", i % 24, i * 7 % 31)).collect();
    let reading = try_read(&format!("time,level\n{rows}"), "{}").unwrap();
    assert_eq!((reading.groups.len(), &*reading.groups[23].name), (24, "23 h"));
}

#[test]
fn values_in_different_units_are_refused() {
    check_refused(&[
        ("a,b\n850 ms,900 ms\n700 ms,1.2 s", "“1.2 s” on line 3 has another unit"),
        ("850 ms\n900 ms\n1.2 s\n700 ms", "“1.2” on line 3 has another unit"),
        ("g,v,unit\na,850,ms\na,900,ms\nb,1.2,s\nb,1.1,s", "“1.2” on line 4 has another unit"),
        ("a,b\n$1,€4\n$2,€5", "“€4” on line 2 has another unit"),
        ("a,b\n12%,0.14\n15%,0.11", "“0.14” on line 2 could be a share of 1"),
    ]);
}

#[test]
fn many_cells_past_a_limit_count_as_that_limit() {
    let text = "a;b\n1,5;<0,5\n<0,5;< 0,5\n2;4\n3;<0,5\n1;>9";
    assert_eq!(shown(text, "{}"), "a: 1.5 0.5 2 3 1 | b: 0.5 0.5 4 0.5 9");
    let reading = try_read(text, "{}").unwrap();
    assert_eq!(reading.left_out_count, 0);
    assert!(reading.notes.iter().any(|note| note.message.starts_with("5 cells give only a limit")));
}
