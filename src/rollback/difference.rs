//! Finds where two descriptions first differ, and names the place by their headings and their records' fields.

use crate::Result;
use crate::batch::memory::collected;
use crate::batch::sort::CompactSort;
use crate::state::{Heading, Image, Shape, Style};
use std::fmt::{self, Write};

/// Where two states first differ. It prints as a sentence, such as
/// "tick 90, object 1 (crowd), agent 17, position.x: 3.25 against 3.2500002".
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// The first tick that is known to differ.
    pub tick: u32,
    /// The tick that the values are from. It is later only for a replay, which holds few whole states.
    pub seen_at: u32,
    /// The object's place in the history, unless the difference is in none of them.
    pub object: Option<usize>,
    /// The kind of object, or [`Difference::DATA`], or else empty.
    pub kind: &'static str,
    /// The part of it, such as "agent 17" or "terrain (3, 4)".
    pub part: String,
    /// The id or index of the agent, collider or other item, or the offset of a byte of the game's data.
    pub item: Option<u32>,
    /// The field of that part, such as "position.x", if it has several.
    pub field: String,
    /// Ours, and then theirs.
    pub values: [String; 2],
}

impl Difference {
    /// The kind of the game's own data.
    pub const DATA: &str = "the game's data";

    pub(crate) fn of_whole(tick: u32, part: &str, values: [String; 2]) -> Self {
        Self {
            tick,
            seen_at: tick,
            object: None,
            kind: "",
            part: part.into(),
            item: None,
            field: String::new(),
            values,
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { tick, seen_at, object, kind, part, item: _, field, values: [ours, theirs] } = self;
        write!(out, "tick {tick}")?;
        match object {
            Some(object) => write!(out, ", object {object} ({kind})")?,
            None if !kind.is_empty() => write!(out, ", {kind}")?,
            None => {}
        }
        if seen_at != tick {
            write!(out, "; by tick {seen_at}")?;
        }
        [part, field].into_iter().filter(|name| !name.is_empty()).try_for_each(|name| write!(out, ", {name}"))?;
        write!(out, ": {ours} against {theirs}")
    }
}

/// The images are of one kind, so their sections line up for as long as they are equal.
pub fn compare_images(tick: u32, images: [&Image; 2]) -> Result<Option<Difference>> {
    let [ours, theirs] = images
        .map(|image| image.sections().iter().filter_map(move |section| Some((section.heading?, image.parts(section)))));
    for ((heading, ours), (_, theirs)) in ours.zip(theirs) {
        let counts = [ours.len(), theirs.len()];
        for (part, (ours, theirs)) in ours.zip(theirs).enumerate() {
            let bytes = [ours, theirs].map(bytemuck::cast_slice::<_, u8>);
            let found = match heading.style {
                Style::Set => compare_sets(tick, heading, bytes)?,
                _ => compare_rows(tick, heading, part, bytes),
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        if counts[0] != counts[1] {
            let difference = Difference::of_whole(tick, heading.name, counts.map(|count| count.to_string()));
            return Ok(Some(Difference { field: "parts".into(), ..difference }));
        }
    }
    Ok(None)
}

fn compare_rows(tick: u32, heading: Heading, part: usize, bytes: [&[u8]; 2]) -> Option<Difference> {
    let (Heading { name, shape, style, .. }, size) = (heading, heading.shape.size());
    let [ours, theirs] = bytes.map(|bytes| bytes.chunks_exact(size));
    let shared = ours.len().min(theirs.len());
    let row = ours.zip(theirs).position(|(ours, theirs)| ours != theirs).or((bytes[0] != bytes[1]).then_some(shared))?;
    let (place, item) = match style {
        Style::Rows(page) => (format!("{name} {}", part * page + row), Some(part * page + row)),
        Style::Lists => (format!("{name} {part}, number {row}"), Some(part)),
        Style::Cells => (format!("{name} ({row}, {part})"), None),
        Style::One | Style::Set => (name.into(), None),
    };
    let rows = bytes.map(|bytes| bytes.get(row * size..(row + 1) * size));
    Some(Difference { item: item.map(|item| item as u32), ..compare_records(tick, &place, shape, rows) })
}

fn compare_sets(tick: u32, Heading { name, shape, .. }: Heading, bytes: [&[u8]; 2]) -> Result<Option<Difference>> {
    let id = |row: &[u8]| bytemuck::pod_read_unaligned::<u32>(&row[..4]);
    let [ours, theirs] = bytes.map(|bytes| collected(bytes.chunks_exact(shape.size())));
    let mut sets = [ours?, theirs?];
    sets.iter_mut().for_each(|rows| rows.sort_compact_by_key(|row| id(row)));
    let place = sets[0].iter().zip(&sets[1]).take_while(|(ours, theirs)| ours == theirs).count();
    let rows = sets.each_ref().map(|rows| rows.get(place).copied());
    Ok(rows.into_iter().flatten().map(id).min().map(|first| {
        let rows = rows.map(|row| row.filter(|row| id(row) == first));
        Difference { item: Some(first), ..compare_records(tick, &format!("{name} {first}"), shape, rows) }
    }))
}

/// The rows differ.
fn compare_records(tick: u32, part: &str, mut shape: &Shape, rows: [Option<&[u8]>; 2]) -> Difference {
    let [Some(ours), Some(theirs)] = rows else {
        return Difference::of_whole(tick, part, rows.map(|row| row.map_or("absent", |_| "present").into()));
    };
    let (at, mut start, mut field) = (ours.iter().zip(theirs).take_while(|(a, b)| a == b).count(), 0, String::new());
    loop {
        shape = match *shape {
            Shape::Array(element, _) => {
                let index = (at - start) / element.size();
                _ = write!(field, "[{index}]");
                start += index * element.size();
                element
            }
            Shape::Fields(fields) => {
                let mut rest = fields;
                while start + rest[0].1.size() <= at {
                    (start, rest) = (start + rest[0].1.size(), &rest[1..]);
                }
                _ = write!(field, "{}{}", if field.is_empty() { "" } else { "." }, rest[0].0);
                rest[0].1
            }
            _ => break,
        };
    }
    let values = [ours, theirs].map(|row| number(shape, &row[start..][..shape.size()]));
    Difference { field, ..Difference::of_whole(tick, part, values) }
}

fn number(shape: &Shape, bytes: &[u8]) -> String {
    let (bits, spare) = (bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte)), 64 - 8 * bytes.len());
    match shape {
        Shape::Float(4) => format!("{:?}", f32::from_bits(bits as u32)),
        Shape::Float(_) => format!("{:?}", f64::from_bits(bits)),
        Shape::Signed(_) => ((bits << spare) as i64 >> spare).to_string(),
        _ if bits > u32::MAX.into() => format!("{bits:#018x}"),
        _ => bits.to_string(),
    }
}
