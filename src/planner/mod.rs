//! How many values it would take.
