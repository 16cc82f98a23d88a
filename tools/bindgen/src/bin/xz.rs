//! `xz FILE`: writes `FILE.xz`.

use lzma_rust2::{CheckType, XzOptions, XzWriter};
use std::error::Error;
use std::fs::{self, File};
use std::io::Write;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("usage: xz FILE")?;
    let bytes = fs::read(&path)?;
    let mut options = XzOptions::with_preset(9);
    options.set_check_sum_type(CheckType::Crc32);
    // The decoder allocates the whole dictionary, and wasm's instructions have no alignment.
    options.lzma_options.dict_size = bytes.len().next_power_of_two().try_into()?;
    options.lzma_options.pb = 0;
    let mut writer = XzWriter::new(File::create(format!("{path}.xz"))?, options)?;
    writer.write_all(&bytes)?;
    writer.finish()?;
    Ok(())
}
