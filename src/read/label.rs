//! When two labels are the same.

use super::words::{is_called, is_one_of, narrow};

/// A study seldom has more groups than this, and a measurement seldom has so few values.
pub const FEW_LABELS: usize = 12;
pub const NO_LABEL: &str = "(no label)";

/// “None” and “-” are left alone: as labels they often name the control group.
pub fn is_absent(label: &str) -> bool {
    label.is_empty() || is_one_of(label, "na n/a nan null #n/a <na> \\n")
}

/// “NA” is North America or Namibia in a column so named, or beside other such codes.
pub fn is_na_a_place<'a>(heading: &str, labels: impl Iterator<Item = &'a str> + Clone) -> bool {
    const REGIONS: &str = "eu euw emea apac latam anz mea us uk za";
    let mut others = labels.filter(|label| !is_absent(label));
    let is_code = |label: &str| label.len() > 1 && label.bytes().all(|it| it.is_ascii_uppercase());
    2 * others.clone().filter(|label| is_code(label)).count() >= others.clone().count()
        && (is_called(heading, "region country continent market territory geo iso")
            || others.any(|label| is_one_of(label, REGIONS)))
}

/// What is left of a label without its case, spaces, final full stop and `.0`.
pub fn key(label: &str) -> String {
    // The genotypes AA, Aa and aa differ in case alone.
    if matches!(label.as_bytes(), [a, b] if a.eq_ignore_ascii_case(b)) {
        return label.to_owned();
    }
    let label = match label.split_once(['.', ',']) {
        Some((whole, zeros))
            if whole.parse::<i64>().is_ok()
                && zeros.bytes().all(|byte| byte == b'0')
                && zeros.len() < 3 =>
        {
            whole
        }
        _ => label.strip_suffix('.').filter(|rest| !rest.is_empty()).unwrap_or(label),
    };

    let is_seen = |c: &char| !c.is_whitespace() && !matches!(c, '\u{200b}' | '\u{feff}' | '\u{ad}');
    label.chars().filter(is_seen).map(narrow).flat_map(char::to_lowercase).collect()
}

/// A key for looking a name up, which also overlooks underscores.
pub fn loose(name: &str) -> String {
    key(&name.to_lowercase()).replace('_', "")
}

/// A heading without the unit in its final brackets, and that unit: `Weight (kg)`.
pub fn without_unit(heading: &str) -> (&str, Option<&str>) {
    let parts = heading.strip_suffix([')', ']']).and_then(|rest| rest.rsplit_once(['(', '[']));
    match parts {
        Some((name, unit)) if !name.is_empty() && unit.parse::<usize>().is_err() => {
            (name.trim_end(), Some(unit.trim()))
        }
        _ => (heading, None),
    }
}

/// The place of a name among others: spelled exactly so, or else nearly.
pub fn position<'a>(names: impl Iterator<Item = &'a String> + Clone, name: &str) -> Option<usize> {
    let place = |key: fn(&str) -> String| {
        let wanted = key(name);
        names.clone().position(|other| key(other) == wanted)
    };
    place(str::to_owned).or_else(|| place(loose)).or_else(|| place(|it| loose(without_unit(it).0)))
}

/// Gives repeated names a number, so that each can be asked for.
pub fn make_distinct<'a>(names: impl Iterator<Item = &'a mut String>) {
    let mut seen = std::collections::BTreeMap::new();
    for name in names {
        while let Some(times) = seen.get_mut(name.as_str()) {
            *times += 1;
            *name = format!("{name} ({times})");
        }
        seen.insert(name.clone(), 1_usize);
    }
}
