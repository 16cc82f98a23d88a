//! The usual tests, written plainly. Each says whether it finds the first sample higher, at a
//! two-sided level of 5%.

use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::statistics::Statistics;

fn passes(t: f64, df: f64) -> bool {
    StudentsT::new(0.0, 1.0, df).unwrap().sf(t) < 0.025
}

pub fn welch(a: &[f64], b: &[f64]) -> bool {
    let [(u, m), (v, n)] = [a, b].map(|x| (x.variance() / x.len() as f64, x.len() as f64));
    let df = (u + v).powi(2) / (u * u / (m - 1.0) + v * v / (n - 1.0));
    passes((a.mean() - b.mean()) / (u + v).sqrt(), df)
}

pub fn paired_t(differences: &[f64]) -> bool {
    let n = differences.len() as f64;
    passes(differences.mean() / (differences.variance() / n).sqrt(), n - 1.0)
}

/// The exact test, for samples of these sizes without ties.
pub fn mann_whitney(m: usize, n: usize) -> impl Fn(&[f64], &[f64]) -> bool {
    // ways[j][u]: the orders of the first i and j values in which u pairs are inverted, as chances.
    let mut ways = vec![vec![1.0]; n + 1];
    for i in 1..=m {
        for j in 1..=n {
            let share = i as f64 / (i + j) as f64;
            let mut next = vec![0.0; i * j + 1];
            ways[j].iter().enumerate().for_each(|(u, chance)| next[u + j] += share * chance);
            ways[j - 1]
                .iter()
                .enumerate()
                .for_each(|(u, chance)| next[u] += (1.0 - share) * chance);
            ways[j] = next;
        }
    }
    let chances = ways.pop().unwrap();
    move |a, b| {
        let inverted: usize = a.iter().map(|x| b.iter().filter(|y| x < y).count()).sum();
        chances[..=inverted].iter().sum::<f64>() < 0.025
    }
}
