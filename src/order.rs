//! Sorting by floats. Every caller goes through integer keys, so the sort is compiled few times.

/// Sorts by integer keys, which is about twice as fast as comparing floats.
pub fn sort(values: &mut [f64]) {
    let keys = as_keys(values);
    keys.sort_unstable();
    keys.iter_mut().for_each(|key| *key = flip(*key));
}

/// Overwrites floats by integers that have the same order.
pub fn as_keys(values: &mut [f64]) -> &mut [i64] {
    let keys: &mut [i64] = bytemuck::cast_slice_mut(values);
    keys.iter_mut().for_each(|key| *key = flip(*key));
    keys
}

pub fn from_key(key: i64) -> f64 {
    f64::from_bits(flip(key) as u64)
}

/// Reverses the order of the negative numbers. It is its own inverse.
fn flip(bits: i64) -> i64 {
    bits ^ ((bits >> 63) & i64::MAX)
}

/// The items by ascending `key`; equal ones keep their order.
pub fn sorted_by<T: Clone>(items: &[T], key: impl Fn(&T) -> f64) -> Vec<T> {
    let mut keys: Vec<f64> = items.iter().map(key).collect();
    let mut order: Vec<(i64, usize)> = as_keys(&mut keys).iter().copied().zip(0..).collect();
    order.sort_unstable();
    order.iter().map(|&(_, index)| items[index].clone()).collect()
}

/// The (value, index) pairs in ascending order.
pub fn ascending(values: &[f32]) -> Vec<(f32, u32)> {
    let key = |value: f32| {
        i64::from(value.to_bits() as i32 ^ ((value.to_bits() as i32 >> 31) & i32::MAX))
    };
    let mut keys: Vec<i64> =
        values.iter().zip(0..).map(|(&value, index)| key(value) << 32 | index).collect();
    keys.sort_unstable();
    keys.iter().map(|&key| (values[key as u32 as usize], key as u32)).collect()
}
