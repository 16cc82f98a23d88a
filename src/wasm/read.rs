//! The reader, for JavaScript.
