//! The envelope round every save: a 20-byte little-endian header, then a `postcard` body.
//!
//! | Bytes | Field |
//! |---|---|
//! | 0..4 | `IGRA` |
//! | 4..8 | CRC-32 of every byte after this field |
//! | 8..12 | the kind of object |
//! | 12..16 | that kind's format version |
//! | 16..20 | the body's length |

use super::list::RAN_OUT_OF_MEMORY;
use crate::batch::memory::filled;
use crate::error::check_limit;
use crate::{Error, Result};
use postcard::ser_flavors::Flavor;
use serde::{Deserialize, Serialize};
use std::fmt::Display;

const MAGIC: [u8; 4] = *b"IGRA";
const HEADER_BYTES: usize = 20;
const CHECKED_FROM: usize = 8;

/// One kind of save, at its newest version.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// Four letters that no other kind uses.
    pub tag: [u8; 4],
    /// What messages call the kind.
    pub name: &'static str,
    /// Counts from 1.
    pub version: u32,
}

/// Where a body is written. Unlike `postcard`'s own vector, it reports a failed allocation.
struct Growing(Vec<u8>);

impl Flavor for Growing {
    type Output = Vec<u8>;

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    #[inline(never)]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.0.try_reserve(bytes.len()).map_err(|_| postcard::Error::SerializeBufferFull)?;
        self.0.extend_from_slice(bytes);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<Vec<u8>> {
        Ok(self.0)
    }
}

impl Format {
    /// The most bytes in a save.
    pub const MAX_BYTES: usize = 1 << 30;

    /// Saves a body. Bodies hold no `usize`, so that they load on any platform.
    pub fn write(&self, body: &impl Serialize) -> Result<Vec<u8>> {
        match postcard::serialize_with_flavor(body, Growing(filled(0, HEADER_BYTES)?)) {
            Ok(bytes) => self.seal(bytes),
            Err(postcard::Error::SerializeBufferFull) => Err(Error::OutOfMemory),
            Err(error) => Err(Error::Internal(error.to_string())),
        }
    }

    fn seal(&self, mut bytes: Vec<u8>) -> Result<Vec<u8>> {
        check_limit("bytes", bytes.len(), Self::MAX_BYTES)?;
        let length = bytes.len() - HEADER_BYTES;
        let header = [MAGIC, [0; 4], self.tag, self.version.to_le_bytes(), (length as u32).to_le_bytes()];
        bytes[..HEADER_BYTES].copy_from_slice(header.as_flattened());
        let checksum = crc32fast::hash(&bytes[CHECKED_FROM..]);
        bytes[MAGIC.len()..CHECKED_FROM].copy_from_slice(&checksum.to_le_bytes());
        Ok(bytes)
    }

    /// Loads a body. A checksum stops accidents, not forgeries, so the caller still validates what comes back.
    pub fn read<'a, T: Deserialize<'a>>(&self, bytes: &'a [u8]) -> Result<T> {
        let refuse = |reason: &dyn Display| Err(Error::invalid("bytes", reason));
        if !bytes.starts_with(&MAGIC[..bytes.len().min(MAGIC.len())]) {
            return refuse(&"is not an Igra save");
        }
        let Some((header, body)) = bytes.split_first_chunk::<HEADER_BYTES>() else {
            return refuse(&format_args!("is cut off: {} bytes are not even a header", bytes.len()));
        };
        let [_, checksum, tag, version, length]: [[u8; 4]; 5] = bytemuck::must_cast(*header);
        let (version, length) = (u32::from_le_bytes(version), u32::from_le_bytes(length) as usize);
        if body.len() < length {
            return refuse(&format_args!("is cut off: its body has {} of {length} bytes", body.len()));
        }
        // Bytes after the body are ignored: storage often pads, and callers pass whole buffers.
        if crc32fast::hash(&bytes[CHECKED_FROM..HEADER_BYTES + length]) != u32::from_le_bytes(checksum) {
            return refuse(&"is damaged: its checksum does not match");
        }
        if tag != self.tag {
            return refuse(&format_args!(
                "is a save of another kind ({}), and holds no {}",
                tag.escape_ascii(),
                self.name
            ));
        }
        if version > self.version {
            return refuse(&format_args!("is from a newer Igra: format {version}, where {} is known", self.version));
        }
        postcard::from_bytes(&body[..length])
            .map_err(|error| if RAN_OUT_OF_MEMORY.take() { Error::OutOfMemory } else { self.damaged(error) })
    }

    /// Blames the save for an error in rebuilding its object, unless memory ran out.
    pub fn blame(&self, error: Error) -> Error {
        if error == Error::OutOfMemory { error } else { self.damaged(error) }
    }

    /// The error for a body that decodes but breaks its kind's rules.
    pub fn damaged(&self, cause: impl Display) -> Error {
        Error::invalid("bytes", format_args!("is a damaged {}: {cause}", self.name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOTE: Format = Format { tag: *b"NOTE", name: "note", version: 1 };

    fn refusal(bytes: &[u8]) -> String {
        NOTE.read::<Vec<u32>>(bytes).unwrap_err().to_string()
    }

    #[test]
    fn only_a_whole_save_of_the_right_kind_and_age_loads() {
        let body = vec![1u32, 300, 70_000];
        let bytes = NOTE.write(&body).unwrap();
        assert_eq!(NOTE.read(&bytes), Ok(body.clone()));
        assert_eq!(NOTE.read(&[&bytes[..], &[0; 9]].concat()), Ok(body.clone()));
        for length in 0..bytes.len() {
            assert!(refusal(&bytes[..length]).contains("cut off"));
        }
        for bit in 0..bytes.len() * 8 {
            let mut damaged = bytes.clone();
            damaged[bit / 8] ^= 1 << (bit % 8);
            assert!(NOTE.read::<Vec<u32>>(&damaged).is_err());
        }
        assert!(refusal(b"\x89PNG and so on").contains("not an Igra save"));
        assert!(refusal(&Format { tag: *b"ELSE", ..NOTE }.write(&body).unwrap()).contains("another kind (ELSE)"));
        assert!(refusal(&Format { version: 2, ..NOTE }.write(&body).unwrap()).contains("newer"));
    }
}
