//! In wasm a panic formats a message that nothing prints, and then traps. This removes the message
//! and keeps the trap, as Rust's unstable `panic = "immediate-abort"` does.

use std::ops::Range;
use walrus::ir::Value;
use walrus::{ConstExpr, DataKind, Module};

/// The functions of `core` with which a panic begins.
const PANICS: [&str; 8] = [
    "panicking::",
    "cell::panic_",
    "option::expect_failed",
    "option::unwrap_failed",
    "result::unwrap_failed",
    "slice::copy_from_slice_impl::len_mismatch_fail",
    "slice::index::slice_index_fail",
    "str::slice_error_fail",
];
/// A `core::panic::Location` is four words: its path's address and length, a line and a column.
const LOCATION_BYTES: usize = 16;

pub fn strip(module: &mut Module) {
    for function in module.funcs.iter_mut() {
        if function.name.as_deref().is_some_and(is_panic) {
            let mut body = function.kind.unwrap_local_mut().builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
    for id in module.data.iter().map(|segment| segment.id()).collect::<Vec<_>>() {
        let segment = module.data.get_mut(id);
        if let DataKind::Active { offset: ConstExpr::Value(Value::I32(base)), .. } = segment.kind {
            erase_locations(&mut segment.value, base as usize);
        }
    }
}

fn is_panic(name: &str) -> bool {
    let (library, path) = name.split_once("::").unwrap_or_default();
    // The library's name may be followed by a hash, in brackets.
    library.split('[').next() == Some("core") && PANICS.iter().any(|start| path.starts_with(start))
}

/// Zeroes the source locations in the data at address `base`, and with them the builder's paths.
fn erase_locations(data: &mut [u8], base: usize) {
    let starts = (0..data.len().saturating_sub(LOCATION_BYTES - 1)).step_by(4);
    let spans: Vec<Range<usize>> = starts
        .filter_map(|at| Some([at..at + LOCATION_BYTES, path_of(data, base, at)?]))
        .flatten()
        .collect();
    for span in spans {
        data[span].fill(0);
    }
}

/// The path of the location at `at`, if there is one. Only a location's path ends in a zero byte.
fn path_of(data: &[u8], base: usize, at: usize) -> Option<Range<usize>> {
    let word = |at: usize| Some(u32::from_le_bytes(*data[at..].first_chunk()?) as usize);
    let start = word(at)?.checked_sub(base)?;
    let end = start + word(at + 4)?;
    let path = data.get(start..=end)?.strip_suffix(b".rs\0")?;
    str::from_utf8(path).is_ok_and(|path| !path.contains(char::is_control)).then_some(start..end)
}
