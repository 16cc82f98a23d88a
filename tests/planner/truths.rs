//! Studies of `n` units in each group, from known populations.

use howalike::data::Group;
use howalike::floats::Floats;
use howalike::rng::{Rng, normal};
use rand::RngExt;

pub type Truth = Box<dyn Fn(usize, &mut Rng) -> Vec<Group> + Sync>;

/// `value` gets the group, 0 or 1.
pub fn independent(value: impl Fn(f64, &mut Rng) -> f64 + Sync + 'static) -> Truth {
    Box::new(move |n, rng| {
        let group = |(side, name)| Group::new(name, (0..n).map(|_| value(side, rng)).collect());
        [(0.0, "a"), (1.0, "b")].map(group).to_vec()
    })
}

pub fn normals(gap: f64) -> Truth {
    independent(move |side, rng| side * gap + normal(rng))
}

pub fn log_normals(sigma: f64, ratio: f64) -> Truth {
    independent(move |side, rng| ratio.powf(side) * (sigma * normal(rng)).exp())
}

pub fn rates(a: f64, b: f64) -> Truth {
    independent(move |side, rng| f64::from(rng.random_bool(a + side * (b - a))))
}

/// Normal values of SD 1, of whose variance the unit gives `share`. Units are in both groups or in one.
pub fn units(gap: f64, share: f64, each: usize, paired: bool) -> Truth {
    Box::new(move |n, rng| {
        let effects: Vec<f64> = (0..2 * n).map(|_| share.sqrt() * normal(rng)).collect();
        let group = |(side, name): (usize, &str)| {
            let ids = (0..n * each).map(|row| row / each + if paired { 0 } else { side * n });
            let value =
                |id: usize| side as f64 * gap + effects[id] + (1.0 - share).sqrt() * normal(rng);
            let values = ids.clone().map(value).collect();
            Group { ids: Some(ids.map(|id| id as f64).collect()), ..Group::new(name, values) }
        };
        [(0, "a"), (1, "b")].map(group).to_vec()
    })
}

/// Series of SD 1 with that lag-one correlation.
pub fn series(memory: f64) -> Truth {
    Box::new(move |n, rng| {
        let group = |name| {
            let mut last = normal(rng);
            let next = |_| {
                last = memory * last + (1.0 - memory * memory).sqrt() * normal(rng);
                last
            };
            Group { serial: Some(true), ..Group::new(name, (0..n).map(next).collect()) }
        };
        ["a", "b"].map(group).to_vec()
    })
}

pub fn mapped(truth: Truth, map: impl Fn(f64) -> f64 + Sync + 'static) -> Truth {
    Box::new(move |n, rng| {
        let group = |it: Group| Group {
            values: it.values.iter().map(|&x| map(x)).collect::<Floats>(),
            ..it
        };
        truth(n, rng).into_iter().map(group).collect()
    })
}
