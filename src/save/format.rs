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
use std::cmp::Ordering;
use std::fmt::Display;

const MAGIC: [u8; 4] = *b"IGRA";
const HEADER_BYTES: usize = 20;
const CHECKED_FROM: usize = 8;

/// One kind of save.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// Four letters that no other kind uses.
    pub tag: [u8; 4],
    /// What messages call the kind.
    pub name: &'static str,
}

/// One version of a kind's body. Once released, it never changes, and so it holds no working type: only numbers,
/// vectors, [`List`](super::List)s and other saved structs. It holds no `usize`, so that it loads on any platform.
pub trait Body<'a>: Serialize + Deserialize<'a> {
    /// Counts from 1.
    const VERSION: u32 = 1;

    /// Converts a save of any earlier version. `old.decode()` gives it as the version just before this one.
    fn migrate(old: Stored<'a>) -> Result<Self> {
        Err(old.format.damaged(format_args!("there is no format {}", old.version)))
    }
}

/// A body that has passed its envelope's checks, and its version.
pub struct Stored<'a> {
    format: Format,
    pub version: u32,
    bytes: &'a [u8],
}

impl<'a> Stored<'a> {
    /// The body as version `T`, through each migration on the way there.
    pub fn decode<T: Body<'a>>(self) -> Result<T> {
        let Self { format, version, bytes } = self;
        match version.cmp(&T::VERSION) {
            Ordering::Less => T::migrate(self),
            Ordering::Equal => postcard::from_bytes(bytes)
                .map_err(|error| if RAN_OUT_OF_MEMORY.take() { Error::OutOfMemory } else { format.damaged(error) }),
            Ordering::Greater => {
                let reason = format_args!("is from a newer Igra: format {version}, where {} is known", T::VERSION);
                Err(Error::invalid("bytes", reason))
            }
        }
    }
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

    /// Saves a body, under its version.
    pub fn write<'a, T: Body<'a>>(&self, body: &T) -> Result<Vec<u8>> {
        match postcard::serialize_with_flavor(body, Growing(filled(0, HEADER_BYTES)?)) {
            Ok(bytes) => self.seal(T::VERSION, bytes),
            Err(postcard::Error::SerializeBufferFull) => Err(Error::OutOfMemory),
            Err(error) => Err(Error::Internal(error.to_string())),
        }
    }

    fn seal(&self, version: u32, mut bytes: Vec<u8>) -> Result<Vec<u8>> {
        check_limit("bytes", bytes.len(), Self::MAX_BYTES)?;
        let length = bytes.len() - HEADER_BYTES;
        let header = [MAGIC, [0; 4], self.tag, version.to_le_bytes(), (length as u32).to_le_bytes()];
        bytes[..HEADER_BYTES].copy_from_slice(header.as_flattened());
        let checksum = crc32fast::hash(&bytes[CHECKED_FROM..]);
        bytes[MAGIC.len()..CHECKED_FROM].copy_from_slice(&checksum.to_le_bytes());
        Ok(bytes)
    }

    /// Loads a body of this version or an earlier one. A checksum stops accidents, not forgeries, so the caller still
    /// validates what comes back.
    pub fn read<'a, T: Body<'a>>(&self, bytes: &'a [u8]) -> Result<T> {
        self.open(bytes)?.decode()
    }

    /// Checks the envelope alone.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<Stored<'a>> {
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
        Ok(Stored { format: *self, version, bytes: &body[..length] })
    }

    /// Where a save's body would be.
    pub fn unchecked_body(bytes: &[u8]) -> &[u8] {
        bytes.get(HEADER_BYTES..).unwrap_or_default()
    }

    /// Whether bytes claim to be a save of this kind.
    pub fn is_named_by(&self, bytes: &[u8]) -> bool {
        bytes.get(CHECKED_FROM..).is_some_and(|rest| rest.starts_with(&self.tag))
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

    const NOTE: Format = Format { tag: *b"NOTE", name: "note" };

    impl Body<'_> for Vec<u32> {}

    /// Version 2 adds a title.
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Titled(String, Vec<u32>);

    impl Body<'_> for Titled {
        const VERSION: u32 = 2;

        fn migrate(old: Stored) -> Result<Self> {
            Ok(Self("untitled".into(), old.decode()?))
        }
    }

    /// Version 3 keeps only the numbers' sum.
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Summed(u32, String);

    impl Body<'_> for Summed {
        const VERSION: u32 = 3;

        fn migrate(old: Stored) -> Result<Self> {
            old.decode().map(|Titled(title, numbers)| Self(numbers.iter().sum(), title))
        }
    }

    #[test]
    fn each_earlier_version_migrates_to_the_newest() -> Result {
        let (first, second) = (NOTE.write(&vec![1, 2])?, NOTE.write(&Titled("b".into(), vec![3, 4]))?);
        assert_eq!(NOTE.read(&first), Ok(Summed(3, "untitled".into())));
        assert_eq!(NOTE.read(&second), Ok(Summed(7, "b".into())));
        assert_eq!(NOTE.read(&NOTE.write(&Summed(9, "c".into()))?), Ok(Summed(9, "c".into())));
        assert!(refusal(&second).contains("newer Igra: format 2, where 1 is known"));
        assert_eq!(NOTE.read::<Summed>(&NOTE.seal(0, first)?), Err(NOTE.damaged("there is no format 0")));
        Ok(())
    }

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
    }
}
