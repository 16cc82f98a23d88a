//! Direction and effects, against R and in simulations. `cargo test` runs the simulations small, on
//! one seed; `npm run validate` runs them whole on a fresh seed, and prints their tables.

mod awkward;
mod coverage;
mod designs;
mod direction;
mod families;
mod reference;
mod rivals;
mod study;
