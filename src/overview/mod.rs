//! Every column of two tables at once.
