//! One case for each kind of input.

use crate::{check, check_all, check_refused, try_read};
use howalike::read::Reason;

const SINGLE: &str = r#"{"single": true}"#;

#[test]
fn pasted_lists_are_one_sample() {
    for options in ["{}", SINGLE] {
        check_all(
            options,
            "Sample: 1.5 -2 30 4.25",
            &[
                "1.5\n-2\n30\n4.25",
                "1.5 -2 30 4.25",
                "1.5,-2,30,4.25",
                "1.5, -2, 30, 4.25,",
                "1.5;-2;30;4.25",
                "1.5\t-2\t30\t4.25",
                "1,5\n−2\n30\n4,25",
                "1,5 -2 30 4,25",
                "1,5; -2; 30; 4,25",
                "1,5, -2, 30, 4,25",
                "1.5, -2, 30,\n4.25",
                "1.5 -2 30\n4.25",
                "1.5,\n-2,\n30,\n4.25",
                "c(1.5, -2, 30L,\n  4.25, NA)",
                "[1.5, -2, 3e1, 4.25, null]",
                "[\n1.5,\n-2,\n30,\n4.25\n]",
                "array([ 1.5 , -2. , 30. , 4.25], dtype=float32)",
                "[np.float64(1.5), np.float64(-2.0), np.float64(30), np.float64(4.25)]",
                "[1] 1.50 -2.00\n[3] 30.00 4.25",
                "(1.5, -2, 30, 4.25)",
                "[\"1.5\", \"-2\", \"30\", \"4.25\"]",
                "# run 7\n1.5\n-2\n\n30\n4.25\n",
                "```\n1.5\n-2\n30\n4.25\n```",
                "1.5\n-2\n30\nRun 3\n4.25",
                "$1.50\n($2.00)\n$ 30\n4.25 $",
                "1,5 %\n-2 %\n30 %\n4,25 %",
            ],
        );
        check(
            options,
            &[
                ("1,2,3,4", "Sample: 1 2 3 4"),
                ("100,200,300", "Sample: 100 200 300"),
                ("100 200", "Sample: 100 200"),
                ("7", "Sample: 7"),
                ("1,204.5\n12,34,567\n3", "Sample: 1204.5 1234567 3"),
                ("1 204,5\n2 340\n17", "Sample: 1204.5 2340 17"),
                ("1.204,5\n2.340\n17", "Sample: 1204.5 2340 17"),
                ("1'204.5\n1E−3", "Sample: 1204.5 0.001"),
                ("1.204\n2.340", "Sample: 1.204 2.34"),
                ("Weight, kg\n1,5\n2,5", "Weight, kg: 1.5 2.5"),
                ("body mass\n1\n2\nlost\n3", "body mass: 1 2 3"),
            ],
        );
    }
    check(
        SINGLE,
        &[
            ("1 2 3\n4 5 6\n7 8 9\n1 1 1", "Sample: 1 2 3 4 5 6 7 8 9 1 1 1"),
            ("a\t1.5\nb\t2.5", "Sample: 1.5 2.5"),
        ],
    );
}

#[test]
fn layouts_give_the_same_groups() {
    check_all(
        "{}",
        "a: 1.5 2 3 | b: 4 5.5",
        &[
            "g,v\na,1.5\na,2\na,3\nb,4\nb,5.5",
            "a,1.5\na,2\na,3\nb,4\nb,5.5",
            "a,b\n1.5,4\n2,5.5\n3,",
            "a\tb\r1.5\t4\r2\t5.5\r3",
            "sep=;\r\na;b\r\n1,5;4\r\n2;5,5\r\n3;\r\n;\r\n",
            "a,b\n\"1,5\",4\n2,\"5,5\"\n3,",
            "Run of 3 May\n\na,b\n1.5,4\n2,5.5\n3,",
            "Source,lab\nRows,5\n\ng,v\na,1.5\na,2\na,3\nb,4\nb,5.5",
            "Results,,\n,,\n,a,b\n,1.5,4\n,2,5.5\n,3,",
            "# made by hand\n# a b\n1.5 4\n2 5.5\n3 NA",
            "a,b\n(kg),(kg)\n1.5,4\n2,5.5\n3,",
            "a,b\n1.5,4\na,b\n2,5.5\n3,",
            "\"\",\"a\",\"b\"\n\"1\",1.5,4\n\"2\",2,5.5\n\"3\",3,NA",
            "\"a\" \"b\"\n\"1\" 1.5 4\n\"2\" 2 5.5\n\"3\" 3 NA",
            "     a    b\n0  1.5  4.0\n1  2.0  5.5\n2  3.0  NaN",
            "a     b\n1.5   4\n2\n3     5.5",
            "| a | b |\n|---|--:|\n| 1.5 | 4 |\n| 2 | 5.5 |\n| 3 | |",
            "name,a,b\nx,1.5,4\ny,2,5.5\nz,3,\nMean,2.2,4.75",
            "id,date,year,g,v\n7,2024-05-01,2024,a,1.5\n9,2024-05-01,2024,a,2\n12,2024-05-02,2024,a,3\n13,2024-05-02,2025,b,4\n20,2024-05-02,2025,b,5.5",
            "g,v\na,1.5\nA,2\n a ,3\nb,4\nb.,5.5",
            "g,v,note\na,1.5,\"x\ny\"\na,2,\na,3,\nb,4,\nb,5.5,",
            "a <- c(1.5, 2,\n 3)\nb <- c(4, 5.5)",
            "a: 1.5, 2, 3\nb: 4, 5.5",
            "a\t1.5\t2\t3\nb\t4\t5.5",
            r#"{"a": [1.5, 2, 3], "b": [4, 5.5, NaN]}"#,
            r#"[{"a":1.5,"b":4},{"b":5.5,"a":2},{"a":3,"b":null}]"#,
            "{\"a\":1.5,\"b\":4}\n{\"a\":2,\"b\":5.5}\n{\"a\":3}",
            r#"{"n": 3, "data": [{"a":1.5,"b":4},{"a":2,"b":5.5},{"a":3}]}"#,
            r#"[{"name":"a","values":[1.5,2,3]},{"name":"b","values":[4,5.5]}]"#,
            r#"{"a":{"0":1.5,"1":2,"2":3},"b":{"0":4,"1":5.5}}"#,
            "{'a': [1.5, 2, 3], 'b': [4, 5.5]}",
            "```json\n// copied\n{\"a\": [1.5, 2, 3], \"b\": [4, 5.5]}\n```\n",
            "a\n1.5\n2\n3\n\nb:\n4 5.5",
            "2024\n\na,b\n1.5,4\n2,5.5\n3,",
            "a,b\n1.5,4\n2,5.5\n3,\n\nSource: lab 3, 2024",
            "a,b\nkg,mm\n1.5,4\n2,5.5\n3,",
        ],
    );
    check(
        "{}",
        &[
            ("1.5,4\n2,5.5\n3,6", "Column 1: 1.5 2 3 | Column 2: 4 5.5 6"),
            ("a,b\n1,5\n2,5", "a: 1 2 | b: 5 5"),
            (
                "2019,2020\n1.5,2.5\n1.5,2.5\n1.5,2.5\n1.5,2.5",
                "2019: 1.5 1.5 1.5 1.5 | 2020: 2.5 2.5 2.5 2.5",
            ),
            (
                "city       mass\nNew York   1.5\nOslo       2\nNew York   3\nOslo       4",
                "New York: 1.5 3 | Oslo: 2 4",
            ),
            ("group,v\n1,5.5\n1.0,6\n2,7\n2,8", "1: 5.5 6 | 2: 7 8"),
            ("group,v\nAA,1\nAa,2\naa,3", "AA: 1 | Aa: 2 | aa: 3"),
            ("g,v\nNone,1\nNone,2\n,3\nx,4\nx,5", "None: 1 2 | x: 4 5"),
            ("x,x\n1,3\n2,5", "x: 1 2 | x (2): 3 5"),
            ("control,treatment\n1,2\n1,2\n2,3\n2,3", "control: 1 1 2 2 | treatment: 2 2 3 3"),
            ("g,v\na,pending\na,1\na,2", "a: 1 2"),
            ("case,control\n9,4\n3,8\n7,5", "case: 9 3 7 | control: 4 8 5"),
            ("case,mass\n1,4\n2,8\n3,5", "mass: 4 8 5"),
            ("0   1.5\n1   2.5\n2   9\nName: x, dtype: float64", "Sample: 1.5 2.5 9"),
            ("1.5;4\n7;5\n3\n2", "Column 1: 1.5 7 3 2 | Column 2: 4 5"),
            ("a,b\nabout 5,4\n1,2\n３,5", "a: 1 3 | b: 4 2 5"),
        ],
    );
}

#[test]
fn a_number_that_reads_both_ways_is_asked_about() {
    let question =
        "“1,204” on line 2 could be 1.204 or 1204. Choose the decimal mark: a point or a comma.";
    check(
        "{}",
        &[("x\n1,204\n2,340", question), ("a;b\n1,204;0,5\n2,340;1", "a: 1.204 2.34 | b: 0.5 1")],
    );
    check(r#"{"decimal": ","}"#, &[("x\n1,204\n2,340", "x: 1.204 2.34")]);
    check(r#"{"decimal": "."}"#, &[("x\n1,204\n2,340", "x: 1204 2340")]);
    // The only telling number comes last.
    let late = format!("x\n{}0,5\n", "1,204\n".repeat(3000));
    assert_eq!(try_read(&late, "{}").unwrap().groups[0].values[0], 1.204);
}

#[test]
fn options_overrule_the_guesses() {
    let text = "g,year,u,v\na,2002,1,5\nb,2002,2,6\na,2007,3,7\nB,2007,4,8";
    for (options, expected) in [
        (r#"{"value": "V", "filter": {"year": 2007}}"#, "a: 7 | b: 8"),
        (r#"{"value": "u", "group": "year", "groups": [2007, 2002]}"#, "2007: 3 4 | 2002: 1 2"),
        (r#"{"group": false}"#, "u: 1 2 3 4 | v: 5 6 7 8"),
        (r#"{"value": "v", "group": "g", "exactLabels": true}"#, "a: 5 7 | b: 6 | B: 8"),
        (r#"{"value": "w"}"#, "There is no column “w”. The columns are “g”, “year”, “u”, “v”."),
        (r#"{"filter": {"year": 1999}}"#, "No row passes the filter on “year”."),
    ] {
        check(options, &[(text, expected)]);
    }
    check(r#"{"separator": ",", "header": true}"#, &[("0,1\n1,5\n2,7", "0: 1 2 | 1: 5 7")]);
}

#[test]
fn cells_left_out_are_listed_with_line_and_reason() {
    let text = "g,v\r\n\r\na,1.5\r\na,NA\r\na,\"2,5\"\r\n\r\na,1e999\r\na,lost\r\na,3,5\r\na,2.5\r\nTotal,9";
    let reading = try_read(text, "{}").unwrap();
    let listed: Vec<_> = reading.left_out.iter().map(|cell| (cell.line, cell.reason)).collect();
    use Reason::*;
    assert_eq!(
        listed,
        [(4, Missing), (5, OtherMark), (7, Infinite), (8, Text), (9, Misaligned), (11, Summary)]
    );
    assert_eq!(*reading.groups[0].values, [1.5, 2.5]);
    assert_eq!(try_read("a\n1\n2\n\nb\n3\n4", "{}").unwrap().left_out_count, 0);
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    check_refused(&[
        (" \n", "empty"),
        ("hello", "“hello” on line 1"),
        ("g,v\na,5 apples\na,6 apples", "“5 apples” is not a number"),
        ("a,b\n", "No numbers"),
        ("NaN\nNA", "missing"),
        ("g,v\na,1\n\"a,2\nb,3\n", "line 3 is never closed"),
        ("g,v\na,1,5\na,2,5\nb,3,5", "more or fewer cells"),
        ("[{\"a\":1},", "JSON"),
        ("<!DOCTYPE html><p>1", "HTML"),
        ("\0\0\u{1}\u{2}1", "not a text file"),
    ]);
}

#[test]
fn one_odd_cell_does_not_change_the_separator_of_a_table_of_words() {
    let rows = "a,Agree\nb,Disagree\na,Neutral\nb,Agree\n".repeat(5);
    for odd in ["Agree\tmore", "\"41 ℃, 61 µm, 55 ㎡, № 84\""] {
        let data = crate::try_read(&format!("group,answer\na,{odd}\n{rows}"), "{}").unwrap();
        let names: Vec<&str> = data.groups.iter().map(|group| &group.name[..]).collect();
        assert_eq!(names, ["a", "b"], "{odd}");
    }
}
