//! The Dirichlet process mixture of normals.
