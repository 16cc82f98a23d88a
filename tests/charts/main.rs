//! The plotting layer, the charts, the words and the exports.

mod cases;
mod exports;
#[path = "../fixtures/inputs.rs"]
mod inputs;
mod plot;
mod results;
mod snapshots;
mod words;
