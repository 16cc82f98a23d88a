//! From text, files and workbooks to groups.
