//! Which group is higher, and by how much. None of this needs a density.
