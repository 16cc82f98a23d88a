//! Counts, words, durations, limits and missing codes.

use crate::{check, check_refused, open, try_read};
use howalike::data::group::{Censored, Group, Side};
use howalike::read::ReadCode;

/// Each group as `name: value×count …`.
fn tallies(text: &str, options: &str) -> String {
    let group = |group: &Group| {
        let counts = group.counts.as_ref().unwrap_or_else(|| panic!("{text:?} has no counts"));
        let cells = group.values.iter().zip(counts.iter()).map(|(x, n)| format!(" {x}×{n}"));
        format!("{}:{}", group.name, cells.collect::<String>())
    };
    try_read(text, options).unwrap().groups.iter().map(group).collect::<Vec<_>>().join(" | ")
}

fn labels(group: &Group) -> Vec<&str> {
    group.levels.iter().flatten().map(|level| level.label.as_str()).collect()
}

#[test]
fn frequency_tables_keep_their_counts() {
    for text in [
        "g,score,count\na,1,5\na,2,7\na,3,0\nb,1,2\nb,2,4\nb,3,9",
        "g,size,n,percent\na,1,5,41.7\na,2,7,58.3\nb,1,2,13.3\nb,2,4,26.7\nb,3,9,60",
        "score,a,b\n1,5,2\n2,7,4\n3,,9\nTotal,12,15",
        "answer,a,b\nDisagree,5,2\nNeutral,7,4\nAgree,0,9",
        "g,Disagree,Neutral,Agree\na,5,7,0\nb,2,4,9",
        "g,answer,people\na,never,5\na,sometimes,7\nb,never,2\nb,sometimes,4\nb,always,9",
    ] {
        assert_eq!(tallies(text, "{}"), "a: 1×5 2×7 | b: 1×2 2×4 3×9", "{text:?}");
    }
    assert_eq!(tallies("x,k\n1,5\n1,7\n2,-1\n3,1.5", r#"{"count": "k"}"#), "x: 1×5 1×7");
    check(
        "{}",
        &[
            ("g,day,count\na,1,50\na,2,70\nb,1,20\nb,2,40", "a: 50 70 | b: 20 40"),
            ("g,plot,count\na,p,50\na,q,70\nb,p,20\nb,q,40", "a: 50 70 | b: 20 40"),
        ],
    );
    check_refused(&[(
        "group,colour,count\na,red,5\na,blue,7\nb,red,2\nb,blue,4",
        "Name it as `count`",
    )]);
}

#[test]
fn words_stand_for_numbers() {
    check(
        "{}",
        &[
            ("arm,ok\na,yes\na,No\nb,TRUE\nb,false", "a: 1 0 | b: 1 0"),
            ("yes\nno\nno\nyes", "Sample: 1 0 0 1"),
            (
                "g,q\na,Agree\na,Strongly disagree\nb,Somewhat agree\nb,Don't know\nb,Neither agree nor disagree",
                "a: 4 1 | b: 3 2",
            ),
            ("g,q\na,Often\na,Never\nb,Always\nb,Rarely", "a: 3 1 | b: 4 2"),
            ("group,pain\na,severe\na,None\nb,mild\nb,mild", "a: 3 1 | b: 2 2"),
            ("g,q\na,3 - Fine\na,1 - Awful\nb,2\nb,3 - Fine", "a: 3 1 | b: 2 3"),
            ("first,second\nlow,high\nmedium,high\nlow,medium", "first: 1 2 1 | second: 3 3 2"),
            ("g,age,answer\na,31,Agree\na,47,Disagree\nb,28,Agree\nb,52,Agree", "a: 2 1 | b: 2 2"),
            ("g,time\na,1:02\na,59.5\nb,1:00:03\nb,2:10.25", "a: 62 59.5 | b: 3603 130.25"),
        ],
    );
    let text = "group,colour\na,red\na,blue\nb,red\nb,blue\nb,green";
    let group = &try_read(text, "{}").unwrap().groups[0];
    assert_eq!((labels(group), group.nominal), (vec!["red", "blue", "green"], Some(true)));
    let group = &try_read(text, r#"{"order": ["blue", "green", "red"]}"#).unwrap().groups[0];
    assert_eq!(
        (labels(group), &group.values[..], group.nominal),
        (vec!["blue", "green", "red"], &[3.0, 1.0][..], None)
    );
    assert_eq!(
        labels(&try_read("arm,ok\na,no\na,no\nb,no", "{}").unwrap().groups[0]),
        ["no", "yes"]
    );
}

#[test]
fn cells_beyond_a_limit_keep_their_side() {
    let reading =
        try_read("g,v\na,2\na,<0.5\na,ND\na,lost\nb,OVER\nb,7\nb,> 9\nb,>9\nb,", "{}").unwrap();
    let [a, b] = &reading.groups[..] else { panic!() };
    assert_eq!((&a.values[..], &b.values[..]), (&[2.0, 0.5, 0.5][..], &[9.0, 7.0, 9.0, 9.0][..]));
    assert_eq!(a.censored, Some(vec![Censored { limit: 0.5, side: Side::Below, count: 2 }]));
    assert_eq!(b.censored, Some(vec![Censored { limit: 9.0, side: Side::Above, count: 3 }]));
    assert_eq!((a.missing, b.missing), (Some(1), Some(1)));
    let padded = try_read("a,b\n1,4\nNA,5\n2,6\nNA,7\n,8", "{}").unwrap();
    assert_eq!((padded.groups[0].missing, padded.groups[1].missing), (Some(1), None));
    check_refused(&[("OVER\nOVER\nOVER", "beyond a limit that is not stated")]);
}

#[test]
fn a_code_that_stands_apart_is_offered_as_missing() {
    let offer = |text: &str| {
        let (reading, _) = open(&[("", text)], "{}").unwrap();
        let question = reading.questions.into_iter().find(|it| it.code == ReadCode::MissingCode)?;
        Some(question.answers[0].options.to_string())
    };
    let text = "x\n3\n99\n5\n-999\n4";
    check(&offer(text).unwrap(), &[(text, "x: 3 5 4")]);
    assert_eq!(offer("x\n62\n99\n85\n71\n94"), None);
    check(r#"{"missing": ["refused", 0]}"#, &[("x\n3\nrefused\n0.0\n4", "x: 3 4")]);
}
