//! Long names, shortened so that they stay distinct.

/// A name with more letters than this is shortened in headlines and charts.
const MOST_LETTERS: usize = 26;
/// Around a letter that tells two names apart, its word is kept this far to each side.
const CONTEXT: usize = 8;

/// `name`, cut down to its start and to the words that tell it from each of `others`.
pub fn shortened<'a>(name: &str, others: impl IntoIterator<Item = &'a str>) -> String {
    let letters: Vec<char> = name.chars().collect();
    if letters.len() <= MOST_LETTERS {
        return name.to_owned();
    }
    let mut kept = vec![false; letters.len()];
    let mut keep_word_at = |at: usize| {
        let in_word = |i: &usize| letters[*i].is_alphanumeric();
        let word_before = |at: usize| (0..at).rev().take(CONTEXT).take_while(in_word).count();
        let mut before = word_before(at);
        // A value says little without its key, as in "size=64".
        if at > before && letters[at - before - 1] == '=' {
            before += 1 + word_before(at - before - 1);
        }
        let after = (at + 1..letters.len()).take(CONTEXT).take_while(in_word).count();
        kept[at - before..=at + after].fill(true);
    };
    for other in others.into_iter().filter(|&other| other != name) {
        let shared = letters.iter().zip(other.chars()).take_while(|(a, b)| *a == b).count();
        keep_word_at(shared.min(letters.len() - 1));
    }
    let spare = MOST_LETTERS.saturating_sub(kept.iter().filter(|&&it| it).count() + 2);
    let spare = if spare < CONTEXT { 0 } else { spare };
    kept.iter_mut().filter(|it| !**it).take(spare).for_each(|it| *it = true);
    let mut short = String::new();
    for (i, &letter) in letters.iter().enumerate() {
        if kept[i] {
            short.push(letter);
        } else if i == 0 || kept[i - 1] {
            short.push('…');
        }
    }
    short
}
