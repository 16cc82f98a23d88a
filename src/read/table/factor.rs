//! A field as labels: one number for each row, with the spellings of a label joined.

use super::column::{Code, Column};
use crate::read::label::{NO_LABEL, is_absent, key};
use hashbrown::HashMap;
use std::ops::Range;

pub struct Label {
    /// The commonest spelling.
    pub name: String,
    /// The other spellings.
    pub aliases: Vec<String>,
    pub rows: usize,
}

pub struct Factor {
    /// For each row of the table, an index into `labels`.
    pub codes: Vec<u32>,
    /// `UNLABELLED`, and then the others in order of appearance.
    pub labels: Vec<Label>,
}

pub const UNLABELLED: u32 = 0;

/// How cells become labels.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Spelling {
    pub is_exact: bool,
    /// Whether “NA” is a label.
    pub has_na: bool,
}

impl Factor {
    /// Labels that each hold for a run of rows.
    pub fn of_runs(runs: impl Iterator<Item = (String, usize)>) -> Self {
        let mut factor = Self::unlabelled(0);
        for (name, rows) in runs {
            factor.codes.extend(std::iter::repeat_n(factor.labels.len() as u32, rows));
            factor.labels.push(Label { name, aliases: Vec::new(), rows });
        }
        factor
    }

    fn unlabelled(rows: usize) -> Self {
        let label = Label { name: NO_LABEL.to_owned(), aliases: Vec::new(), rows };
        Self { codes: vec![UNLABELLED; rows], labels: vec![label] }
    }

    /// Takes columns, each with the table's rows that are its input's.
    pub fn of<'a>(
        parts: impl Iterator<Item = (&'a Column, Range<usize>)>,
        rows: usize,
        spelling: Spelling,
    ) -> Self {
        let mut factor = Self::unlabelled(rows);
        // Each distinct cell of each column, with its count. Their numbers stand in `codes` at first.
        let mut cells = vec![(String::new(), 0)];
        for (column, rows) in parts {
            let mut of_words = vec![0; column.words.len()];
            let mut of_numbers = HashMap::new();
            let slots = &mut factor.codes[rows][column.rows()];
            for (slot, &code) in
                slots.iter_mut().zip(&column.codes).filter(|it| *it.1 != Code::BLANK)
            {
                let known = match code.word() {
                    Some(word) => &mut of_words[word],
                    None => of_numbers.entry(column.key(code)).or_insert(0),
                };
                if *known == 0 {
                    *known = cells.len() as u32;
                    cells.push((column.text(code), 0));
                }
                cells[*known as usize].1 += 1;
                *slot = *known;
            }
        }
        let labels = factor.join(cells, spelling);
        factor.codes.iter_mut().for_each(|code| *code = labels[*code as usize]);
        factor
    }

    /// Makes the labels, and returns each cell's.
    fn join(&mut self, cells: Vec<(String, usize)>, spelling: Spelling) -> Vec<u32> {
        let mut by_key = HashMap::new();
        // For each label with several cells, how often each spelling occurs.
        let mut spellings: HashMap<u32, Vec<(String, usize)>> = HashMap::new();
        let mut label_of = |(text, count): (String, usize)| {
            if is_absent(&text) && !(spelling.has_na && text == "NA") {
                return UNLABELLED;
            }
            self.labels[0].rows -= count;
            let key = if spelling.is_exact { text.clone() } else { key(&text) };
            let code = *by_key.entry(key).or_insert(self.labels.len() as u32);
            let Some(label) = self.labels.get_mut(code as usize) else {
                self.labels.push(Label { name: text, aliases: Vec::new(), rows: count });
                return code;
            };
            let known =
                spellings.entry(code).or_insert_with(|| vec![(label.name.clone(), label.rows)]);
            match known.iter_mut().find(|known| known.0 == text) {
                Some(known) => known.1 += count,
                None => known.push((text, count)),
            }
            label.rows += count;
            code
        };
        let codes = cells.into_iter().map(&mut label_of).collect();
        for (code, mut known) in spellings {
            let commonest = (0..known.len()).rev().max_by_key(|&i| known[i].1).unwrap_or(0);
            let label = &mut self.labels[code as usize];
            label.name = known.remove(commonest).0;
            label.aliases = known.into_iter().map(|spelling| spelling.0).collect();
        }
        codes
    }
}
