//! The first stage: a text's format and headings, and its rows of cells.

mod aligned;
mod by_row;
pub mod cell;
mod delimited;
mod document;
mod format;
mod header;
mod json;
pub mod layout;
mod list;
mod numbered;
mod records;
pub mod row;
mod sniff;
mod text;
mod tools;
pub mod units;

pub use document::Document;
