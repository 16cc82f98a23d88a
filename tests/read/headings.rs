//! Headings that could mislead, rows that could be headings, and lists that could be tables.

use crate::{check, check_all, check_refused, open, shown, try_read};
use howalike::read::{ReadCode, is_table, parse_number, unit_clash};

#[test]
fn a_first_row_of_numbers_is_headings_data_or_a_question() {
    let body = "5.1,6.2\n4.7,6.6\n5.3,6.1\n4.9,6.4\n5.2,6.8";
    let (a, b) = ("5.1 4.7 5.3 4.9 5.2", "6.2 6.6 6.1 6.4 6.8");
    for (first, second) in [("2024", "2023"), ("10", "20"), ("0", "0.5")] {
        let text = format!("{first},{second}\n{body}");
        assert_eq!(shown(&text, "{}"), format!("{first}: {a} | {second}: {b}"));
    }
    let wild = format!("98.3,6.3\n{body}");
    assert_eq!(shown(&wild, "{}"), format!("Column 1: 98.3 {a} | Column 2: 6.3 {b}"));
    let unlike = format!("412.57,385.21\n{body}");
    check_refused(&[(&unlike, "could be headings or data. Set `header`")]);
    let (reading, _) = open(&[("", &unlike)], "{}").unwrap();
    assert_eq!(reading.questions[0].code, ReadCode::AmbiguousHeader);
    let answered =
        reading.questions[0].answers.iter().map(|it| shown(&unlike, &it.options.to_string()));
    assert!(answered.eq([
        format!("412.57: {a} | 385.21: {b}"),
        format!("Column 1: 412.57 {a} | Column 2: 385.21 {b}")
    ]));
}

#[test]
fn a_word_in_a_heading_does_not_overrule_the_cells() {
    check(
        "{}",
        &[
            (
                "treatment,score\ncontrol,1\ntreatment,2\ncontrol,3\ntreatment,4",
                "control: 1 3 | treatment: 2 4",
            ),
            (",y,week\n1,y,4\n2,n,7\n3,y,2\n4,n,9", "y: 4 2 | n: 7 9"),
            ("Month 1,Month 6\n3,5\n7,2\n4,9", "Month 1: 3 7 4 | Month 6: 5 2 9"),
            ("Subject 1,Subject 2\n3,5\n4,2\n9,9", "Subject 1: 3 4 9 | Subject 2: 5 2 9"),
            ("Wild type,Mutant\n1,2\n1,3\n2,3\n2,4", "Wild type: 1 1 2 2 | Mutant: 2 3 3 4"),
            ("group,phone\na,35\na,12\nb,80\nb,41", "a: 35 12 | b: 80 41"),
            ("spray,count\na,10\na,7\nb,3\nb,0", "a: 10 7 | b: 3 0"),
            ("diet,v\nND,1\nND,2\nHFD,3\nHFD,4", "ND: 1 2 | HFD: 3 4"),
            ("region,v\nNA,1\nNA,2\nEU,3\nEU,4", "NA: 1 2 | EU: 3 4"),
            ("genotype,v\nNA,1\nWT,2\nKO,3\nKO,4", "WT: 2 | KO: 3 4"),
            ("g,v\nctrl ,1\nCtrl,2\nCtrl,3\nx,4\nx,5", "Ctrl: 1 2 3 | x: 4 5"),
            ("plot,v,note\na,1,ok\n\",2,\nb,3,\"\nb,4,ok\nb,5,\"\na,6,ok", "a: 1 2 6 | b: 3 4 5"),
        ],
    );
    check(r#"{"value": "id", "group": "g"}"#, &[("id,g,v\n1,a,5\n2,a,6\n3,b,7", "a: 1 2 | b: 3")]);
    check(r#"{"groups": ["(no label)", "a"]}"#, &[("g,v\na,1\na,2\n,3", "(no label): 3 | a: 1 2")]);
}

#[test]
fn the_header_is_found_below_any_number_of_comments() {
    for lines in [127, 128, 129, 50_000] {
        let comments: String = (0..lines).map(|i| format!("# setting {i}, {i}.5\n")).collect();
        assert_eq!(shown(&format!("{comments}a,b\n1.5,4\n2,5"), "{}"), "a: 1.5 2 | b: 4 5");
    }
    check(r#"{"header": 3}"#, &[("x,y\n7,8\na,b\n1,2\n3,4", "a: 1 3 | b: 2 4")]);
    check(r#"{"header": 9}"#, &[("a\n1", "There is no row on line 9 to take the headings from.")]);
}

#[test]
fn spaces_part_numbers_of_one_size() {
    let single = r#"{"single": true}"#;
    check(
        single,
        &[
            ("98 102 110\n99 101 105", "Sample: 98 102 110 99 101 105"),
            ("98 102 110\n97 100\n104", "Sample: 98 102 110 97 100 104"),
            ("45 120\n52 870\n61 455", "Sample: 45120 52870 61455"),
            ("150 000\n220 500", "Sample: 150000 220500"),
        ],
    );
}

#[test]
fn named_rows_are_groups_when_the_cells_say_so() {
    let square = |names: [&str; 3], rows: [&str; 3]| {
        [0, 1, 2].map(|i| format!("{},{}", names[i], rows[i])).join("\n")
    };
    let (by_row, by_column) =
        (["1,2,1", "11,12,13", "22,21,23"], ["1,11,22", "2,12,21", "1,13,23"]);
    assert_eq!(
        shown(&square(["a", "b", "c"], by_row), "{}"),
        "a: 1 2 1 | b: 11 12 13 | c: 22 21 23"
    );
    assert!(shown(&square(["a", "b", "c"], by_column), "{}").starts_with("Column 2: 1 2 1 |"));
    let even = square(["a", "b", "c"], ["1,5,9", "5,9,2", "9,2,6"]);
    check_refused(&[(&even, "Set `byRow`")]);
    assert!(shown(&even, r#"{"byRow": true}"#).starts_with("a: 1 5 9 |"));
    assert!(shown(&even, r#"{"byRow": false}"#).starts_with("Column 2: 1 5 9 |"));
}

#[test]
fn what_tools_write_is_read_as_they_mean_it() {
    check_all(
        "{}",
        "a: 1 2 3 4 | b: 5 6 7 8",
        &[
            "a,,b,\n1,3,5,7\n2,4,6,8",
            "a,a,b,b\n1,3,5,7\n2,4,6,8",
            "\ta\t\tb\t\n\tY1\tY2\tY1\tY2\nday x\t1\t3\t5\t7\nday y\t2\t4\t6\t8",
            "   a  b\n0  1  5\n1  2  6\n2  3  7\n3  4  8\n\n[4 rows x 2 columns]",
            " ,Label,Area,Mean\n1,a,1,9.5\n2,a,2,9\n3,a,3,8\n4,a,4,7\n5,b,5,6\n6,b,6,5\n7,b,7,4\n8,b,8,3\n9,Mean,4.5,6\n10,SD,2.4,2",
            &[1, 2, 3, 4, 5, 6, 7, 8]
                .map(|i| {
                    format!("Benchmark{}-4 \t 900 \t {i} ns/op \t 64 B/op\n", ["a", "b"][i / 5])
                })
                .concat(),
        ],
    );
    check_all(
        "{}",
        "a: 2 3 | b: 4",
        &[
            "Run 7\n\nFunction;Group;Value;Unit;Iteration count;Sample measured value\na;p;;ns;1.000;2000\na;p;;ns;20;60,0\nb;p;;ns;10;40",
            "Export\n\nProgress,Q1,arm\nProgress,How many?,arm\n{ImportId:1},{ImportId:2},{ImportId:3}\n97.5,2,a\n100,3,a\n50.5,4,b",
        ],
    );
    check("{}", &[("Run of 3 May\n\na: 1, 2, 3\n---\nb: 4, 5, 6", "a: 1 2 3 | b: 4 5 6")]);
    let trials = try_read("variant,visitors,conversions\nA,2000,30\nB,1000,40", "{}").unwrap();
    assert_eq!(*trials.groups[1].values, [1.0, 0.0]);
    assert_eq!(**trials.groups[1].counts.as_ref().unwrap(), [40.0, 960.0]);
    check_refused(&[
        (
            "0     1.5\n1     2.5\n     ...\n98    3.5\n99    4.5\nLength: 100, dtype: float64",
            "4 of 100 rows",
        ),
        ("[1. 2. 3. ... 7. 8. 9.]", "6 of the values"),
        ("   a  ...  z\n0  1  ...  5\n\n[1 rows x 26 columns]", "some of the columns"),
        (
            "[1] 1 2 3\n [ reached getOption(\"max.print\") -- omitted 97 entries ]",
            "the first rows",
        ),
        (r#"{"results": [{"command": "x", "stddev": 1}]}"#, "no times of single runs"),
        ("g,v,note\na,1,\"x\nb,2,y\na,3,y\nb,4,z\"\na,5,y", "quotation mark on line 2"),
    ]);
}

#[test]
fn pastes_and_typed_numbers_are_judged_here() {
    for list in [
        "1 2 3",
        "1,5\n2,5",
        "mass\n1\n2",
        "1, 2, 3\n4, 5, 6",
        "c(1, 2)",
        "a: 1 2 3",
        "98 102\n99 101\n97 100",
    ] {
        assert!(!is_table(list), "{list:?}");
    }
    for table in [
        "a,b\n1,2",
        "1\t2\n3\t4",
        "g;v\na;1,5\nb;2,5",
        "a: 1 2 3\nb: 4 5 6",
        r#"{"a": [1], "b": [2]}"#,
    ] {
        assert!(is_table(table), "{table:?}");
    }
    let numbers = ["0,8", " −2 ", "1e-3", "1,204.5", "1.204", "1,204", "x"].map(parse_number);
    assert_eq!(
        numbers,
        [Some(0.8), Some(-2.0), Some(0.001), Some(1204.5), Some(1.204), None, None]
    );
    assert_eq!(unit_clash(&["s".into(), "sec".into()]), None);
    assert!(unit_clash(&["s".into(), "ms".into()]).unwrap().contains("“s” and “ms”"));
}
