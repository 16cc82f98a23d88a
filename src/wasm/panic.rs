//! Makes a panic say what happened, and where.

use js_sys::WebAssembly::RuntimeError;
use wasm_bindgen::prelude::*;

/// A panic throws the same kind of error as a trap, so that its worker is replaced.
#[wasm_bindgen(start, private)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_val(RuntimeError::new(&panic.to_string().replace('\n', " ")).into())
    }));
}
