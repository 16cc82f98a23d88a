//! Results as text: tables to read, CSV to compute with, and a paragraph to publish.

pub mod csv;
pub mod methods;
mod pair_tables;
mod sampler;
pub mod table;
mod text_table;
mod works;
