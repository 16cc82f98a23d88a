//! The distinct words of a column, each stored and understood once.

use crate::read::syntax::cell::Cell;
use hashbrown::{DefaultHashBuilder, HashTable};
use std::hash::BuildHasher;

const RECENT: usize = 32;

#[derive(Default)]
pub struct Dictionary {
    text: String,
    /// Where each word ends in `text`, and its place in `cells`.
    words: Vec<(u32, u32)>,
    /// Neighbours that mean the same share one, so that a column of names stays small.
    cells: Vec<Cell>,
    places: HashTable<u32>,
    hasher: DefaultHashBuilder,
    /// Short words that were met lately, packed, with their numbers. Most labels are found here.
    recent: [(u64, u32); RECENT],
}

fn word_at<'a>(text: &'a str, words: &[(u32, u32)], index: usize) -> &'a [u8] {
    let start = index.checked_sub(1).map_or(0, |before| words[before].0);
    &text.as_bytes()[start as usize..words[index].0 as usize]
}

/// A word of one to seven bytes, and its length, as one number that is not 0.
#[inline(always)]
fn packed(word: &[u8]) -> Option<u64> {
    let bytes = match (word.first_chunk(), word.last_chunk()) {
        _ if !(1..8).contains(&word.len()) => return None,
        (Some(&first), Some(&last)) => {
            let number = |bytes| u64::from(u32::from_le_bytes(bytes));
            number(first) | number(last) << (8 * (word.len() - 4))
        }
        _ => {
            u64::from(word[0])
                | u64::from(word[word.len() / 2]) << 8
                | u64::from(word[word.len() - 1]) << 16
        }
    };
    Some(bytes | (word.len() as u64) << 56)
}

impl Dictionary {
    /// The word's number, from 0 in order of appearance.
    #[inline(always)]
    pub fn intern(&mut self, word: &str) -> usize {
        let Some(key) = packed(word.as_bytes()) else { return self.look_up(word) };
        // Fibonacci hashing.
        let slot = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - RECENT.ilog2())) as usize;
        if self.recent[slot].0 != key {
            self.recent[slot] = (key, self.look_up(word) as u32);
        }
        self.recent[slot].1 as usize
    }

    #[inline(never)]
    fn look_up(&mut self, word: &str) -> usize {
        let hash = self.hasher.hash_one(word.as_bytes());
        let is_same = |&i: &u32| word_at(&self.text, &self.words, i as usize) == word.as_bytes();
        match self.places.find(hash, is_same) {
            Some(&index) => index as usize,
            None => self.insert(word, hash),
        }
    }

    #[cold]
    fn insert(&mut self, word: &str, hash: u64) -> usize {
        let Self { text, words, cells, places, hasher, .. } = self;
        let cell = Cell::of(word);
        if cells.last() != Some(&cell) {
            cells.push(cell);
        }
        text.push_str(word);
        words.push((text.len() as u32, cells.len() as u32 - 1));
        let rehash = |&i: &u32| hasher.hash_one(word_at(text, words, i as usize));
        places.insert_unique(hash, words.len() as u32 - 1, rehash);
        words.len() - 1
    }

    /// Frees what only `intern` needs.
    pub fn close(&mut self) {
        self.places = HashTable::new();
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }

    pub fn word(&self, index: usize) -> &str {
        str::from_utf8(word_at(&self.text, &self.words, index)).unwrap_or_default()
    }

    #[inline]
    pub fn cell(&self, index: usize) -> Cell {
        self.cells[self.words[index].1 as usize]
    }
}
