//! Words that stand for values: yes and no, ordered answers, and categories.

use crate::read::label::is_absent;
use crate::read::report::ValueScale;
use crate::read::words::is_one_of;

/// A column with more categories than this is free text.
pub const MAX_CATEGORIES: usize = 100;

/// No, then yes.
const BINARIES: [[&str; 2]; 8] = [
    [
        "no n false f nein non não nee falsch faux falso",
        "yes y true t ja oui sí si sim wahr vrai verdadero",
    ],
    ["fail failed failure", "pass passed success succeeded"],
    ["negative neg", "positive pos"],
    ["absent", "present"],
    ["incorrect wrong", "correct right"],
    ["alive survived", "dead died"],
    ["off", "on"],
    ["miss", "hit"],
];
/// From low to high.
const LADDERS: [&str; 8] = [
    "never|almost never|very rarely|rarely|seldom|occasionally|sometimes|about half the time|often|\
     frequently|usually|most of the time|very often|very frequently|almost always|always",
    "never|yearly|monthly|weekly|daily|hourly",
    "none|very low|low|lo|medium|med|mid|middle|moderate|normal|high|hi|very high",
    "none|absent|minimal|very mild|mild|moderate|marked|severe|very severe|critical",
    "terrible|very poor|very bad|poor|bad|below average|fair|average|ok|above average|good|very good|excellent",
    "none at all|not at all|not very|a little|slightly|somewhat|a moderate amount|moderately|fairly|quite a bit|quite|a lot|very|very much|a great deal|extremely",
    "very small|small|medium|large|very large",
    "much worse|worse|same|no change|unchanged|better|improved|much better",
];
/// The two ends of a scale that has a middle.
const POLES: [[&str; 2]; 7] = [
    ["disagree", "agree"],
    ["dissatisfied unsatisfied", "satisfied"],
    ["unlikely", "likely"],
    ["unimportant", "important"],
    ["unhappy", "happy"],
    ["difficult hard", "easy"],
    ["oppose disapprove", "support favor favour approve"],
];
const STRONG: &str = "strongly very extremely completely totally definitely highly";
const WEAK: &str = "somewhat slightly tend mildly fairly rather mostly partly moderately";
const NO_ANSWERS: &str = "don't know|dont know|do not know|not sure|unsure|no opinion|no answer|\
    prefer not to say|prefer not to answer|not applicable|refused|unknown";

fn plain(label: &str) -> String {
    let label = label.to_lowercase().replace(['_', '-'], " ").replace('’', "'");
    label.trim_end_matches('.').split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Such as “don't know”, which has no place on a scale.
pub fn is_no_answer(label: &str) -> bool {
    let label = plain(label);
    NO_ANSWERS.split('|').any(|phrase| phrase == label)
}

/// “Very important” has the place of “very”.
fn on_ladder(label: &str, ladder: &str) -> Option<f64> {
    let place = |label: &str| ladder.split('|').position(|step| step == label);
    let degree =
        || label.rsplit_once(' ').filter(|_| ladder.contains("|very|")).and_then(|it| place(it.0));
    place(label).or_else(degree).map(|place| place as f64)
}

fn between_poles(label: &str, poles: [&str; 2]) -> Option<f64> {
    if label.starts_with("neither") || is_one_of(label, "neutral undecided") {
        return Some(0.0);
    }
    let has = |list| label.split(' ').any(|word| is_one_of(word, list));
    let sign = [-1.0, 1.0].into_iter().zip(poles).find(|&(_, pole)| has(pole))?.0;
    match (has(STRONG), has(WEAK), label.contains(' ')) {
        _ if has("not") => None,
        (true, _, _) => Some(3.0 * sign),
        (_, true, _) => Some(sign),
        (_, _, is_phrase) => (!is_phrase).then_some(2.0 * sign),
    }
}

/// The number that opens `1 - Poor`, `5 (best)`, `10–19` or `65+`.
fn numbered(label: &str) -> Option<f64> {
    let is_under = label.starts_with('<');
    let label = label.trim_start_matches(['<', '>', '=', ' ', '[', '(']);
    let (digits, rest) =
        label.split_at(label.find(|c: char| !c.is_ascii_digit()).unwrap_or(label.len()));
    let is_set_off = rest.is_empty()
        || rest.trim_start().starts_with(['-', '–', '=', ':', '.', ',', ')', '(', '+']);
    Some(digits.parse::<f64>().ok().filter(|_| is_set_off)? - if is_under { 0.5 } else { 0.0 })
}

/// Whether a label is one of the answers on a scale, as against a missing one.
pub fn is_answer(label: &str) -> bool {
    !is_absent(label) && !is_no_answer(label) && !matches!(label, "-" | "." | "?")
}

/// The scale that all the labels lie on, and each one's place. On a binary scale that is 0 or 1.
pub fn places(labels: &[&str]) -> Option<(ValueScale, Vec<f64>)> {
    let plain: Vec<String> = labels.iter().map(|label| plain(label)).collect();
    let all = |place: &dyn Fn(&str) -> Option<f64>| {
        plain.iter().map(|it| place(it)).collect::<Option<Vec<f64>>>()
    };
    let varies = |places: &Vec<f64>| places.iter().any(|&place| place != places[0]);
    let side = |sides: [&str; 2], label: &str| sides.iter().position(|side| is_one_of(label, side));
    let binary =
        BINARIES.iter().find_map(|&sides| all(&|label| side(sides, label).map(|it| it as f64)));
    // A lone letter, such as F, is more likely a code than “false”.
    if let Some(places) =
        binary.filter(|places| varies(places) || plain.iter().any(|it| it.len() > 1))
    {
        return Some((ValueScale::Binary, places));
    }
    let poles = POLES.iter().find_map(|&poles| all(&|label| between_poles(label, poles)));
    let ladder = || LADDERS.iter().find_map(|ladder| all(&|label| on_ladder(label, ladder)));
    let are_apart =
        |places: &Vec<f64>| (1..places.len()).all(|i| !places[..i].contains(&places[i]));
    let numbers =
        || labels.iter().map(|label| numbered(label)).collect::<Option<_>>().filter(are_apart);
    Some((ValueScale::Ordinal, poles.or_else(ladder).or_else(numbers).filter(varies)?))
}
