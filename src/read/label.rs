//! When two labels are the same.

use super::words::{is_one_of, narrow};

pub const NO_LABEL: &str = "(no label)";

/// “None” and “-” are left alone: as labels they often name the control group.
pub fn is_absent(label: &str) -> bool {
    label.is_empty() || is_one_of(label, "na n/a nan null #n/a <na> \\n")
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

/// The place of a name among others: spelled exactly so, or else nearly.
pub fn position<'a>(names: impl Iterator<Item = &'a String> + Clone, name: &str) -> Option<usize> {
    let wanted = loose(name);
    names.clone().position(|n| n == name).or_else(|| names.clone().position(|n| loose(n) == wanted))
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
