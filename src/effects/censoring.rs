//! Values known only to lie beyond a limit. They count at that limit, which can make a direction
//! where two groups have different limits.

use super::design::count;
use super::joint::Pair;
use super::result::Which;
use crate::data::group::{Group, Side};

/// The groups at their least favourable to `higher`: its values below a limit fall to the least
/// value of the pair, and the other's above a limit rise to the greatest. Nothing if no value moves.
pub fn least_favourable(pair: &Pair, higher: Which) -> Option<[Group; 2]> {
    let down = (Side::Below, pair.a.ecdf.min().min(pair.b.ecdf.min()));
    let up = (Side::Above, pair.a.ecdf.max().max(pair.b.ecdf.max()));
    let moves = if higher == Which::A { [down, up] } else { [up, down] };
    let groups = pair.groups().map(|prepared| prepared.group);
    let movable = |i: usize| {
        let (side, end) = moves[i];
        groups[i].censored.iter().flatten().filter(move |it| it.side == side && it.limit != end)
    };
    movable(0).chain(movable(1)).next()?;
    Some([0, 1].map(|i| {
        let mut moved = Group { censored: None, ..groups[i].clone() };
        for censored in movable(i) {
            let mut left = censored.count as f64;
            for (row, value) in moved.values.0.iter_mut().enumerate() {
                if left > 0.0 && *value == censored.limit {
                    (*value, left) = (moves[i].1, left - count(groups[i], row));
                }
            }
        }
        moved
    }))
}
