//! Gives the stand-in's renderer a font, and turns the frames that it draws into PNG files.

use crate::project::shell;
use anyhow::{Context, Result};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};
use std::path::Path;

pub fn prepare(project: &Path) -> Result<()> {
    let glyphs = (' '..='~').filter_map(|letter| get_raster(letter, FontWeight::Regular, RasterHeight::Size32));
    let shell = shell()?;
    shell.create_dir(project.join("pictures"))?;
    Ok(shell
        .write_file(project.join("font.bin"), glyphs.flat_map(|glyph| glyph.pixels().to_vec()).collect::<Vec<_>>())?)
}

pub fn develop(project: &Path) -> Result<()> {
    let shell = shell()?;
    for frame in shell.read_dir(project.join("pictures"))? {
        if frame.extension().is_none_or(|extension| extension != "rgb") {
            continue;
        }
        let bytes = shell.read_binary_file(&frame)?;
        let (width, pixels) = bytes.split_first_chunk().context("an empty frame")?;
        let width = u32::from_le_bytes(*width);
        let file = std::fs::File::create(frame.with_extension("png"))?;
        let mut encoder = png::Encoder::new(std::io::BufWriter::new(file), width, pixels.len() as u32 / 3 / width);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        encoder.write_header()?.write_image_data(pixels)?;
        shell.remove_path(frame)?;
    }
    Ok(())
}
