//! `bindgen MODULE.wasm FOLDER`: the part of the wasm-bindgen CLI that the build needs.

use std::error::Error;
use wasm_bindgen_cli_support::Bindgen;

/// These functions of `core` format a message that nothing in wasm prints, and then trap. Made to trap at once, they
/// let wasm-opt drop the arguments of thousands of checks. The checks themselves stay.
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

fn is_panic(name: &str) -> bool {
    let (library, path) = name.split_once("::").unwrap_or_default();
    // The library's name may be followed by a hash, in brackets.
    library.split('[').next() == Some("core") && PANICS.iter().any(|start| path.starts_with(start))
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder] = arguments.as_slice() else {
        return Err("usage: bindgen MODULE.wasm FOLDER".into());
    };
    let mut output = Bindgen::new()
        .input_path(module)
        .out_name("wasm")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate_output()?;
    for function in output.wasm_mut().funcs.iter_mut() {
        if function.name.as_deref().is_some_and(is_panic) {
            let mut body = function.kind.unwrap_local_mut().builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
    output.emit(folder)?;
    Ok(())
}
