//! A group's values gathered by unit, and the units that two groups share.

use super::estimate::Row;

/// What is averaged: a function of the value, which may leave the value out.
pub type Score<'a> = &'a dyn Fn(f64) -> Option<f64>;

pub struct Clusters {
    /// Each cluster's unit, ascending, with the end of its rows.
    units: Vec<(u32, usize)>,
    rows: Vec<Row>,
}

impl Clusters {
    /// `index` holds the unit of each row, below `count`.
    pub fn new(rows: &[Row], index: &[u32], count: usize) -> Self {
        let present = || rows.iter().zip(index).filter(|(row, _)| row.mass() > 0.0);
        let mut next = vec![0; count];
        present().for_each(|(_, &unit)| next[unit as usize] += 1);
        let (mut units, mut end) = (Vec::new(), 0);
        for (unit, size) in (0..).zip(&mut next).filter(|(_, size)| **size > 0) {
            (*size, end) = (end, end + *size);
            units.push((unit, end));
        }
        let mut gathered = vec![Row::default(); end];
        for (&row, &unit) in present() {
            gathered[next[unit as usize]] = row;
            next[unit as usize] += 1;
        }
        Self { units, rows: gathered }
    }

    pub fn len(&self) -> usize {
        self.units.len()
    }

    /// A cluster as one observation: its mean score, with the weight of the values that have one.
    pub fn mean(&self, cluster: usize, score: Score) -> Row {
        let start = cluster.checked_sub(1).map_or(0, |previous| self.units[previous].1);
        let (mut origin, mut sum, mut weight) = (None, 0.0, 0.0);
        for row in &self.rows[start..self.units[cluster].1] {
            if let Some(value) = score(row.value) {
                sum += row.mass() * (value - *origin.get_or_insert(value));
                weight += row.mass();
            }
        }
        Row { value: origin.map_or(0.0, |origin| origin + sum / weight), count: 1.0, weight }
    }

    pub fn means(&self, score: Score) -> Vec<Row> {
        (0..self.len()).map(|cluster| self.mean(cluster, score)).collect()
    }

    /// For each unit of both groups, its cluster in each.
    pub fn shared(&self, other: &Self) -> Vec<[usize; 2]> {
        let (mut shared, mut i, mut j) = (Vec::new(), 0, 0);
        while let (Some(&(a, _)), Some(&(b, _))) = (self.units.get(i), other.units.get(j)) {
            if a == b {
                shared.push([i, j]);
            }
            (i, j) = (i + usize::from(a <= b), j + usize::from(b <= a));
        }
        shared
    }
}
