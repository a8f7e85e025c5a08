//! The state of a bit vector, whose own module lies below this one.

use super::{Kind, Reader, State, Writer, contract, kind, require};
use crate::Result;
use crate::save::BitVector;

kind!(BitVector, b"BITI", "bit vector", blank BitVector::new(0));
contract!(BitVector: hash, copy_from);

impl State for BitVector {
    fn kind(&self) -> &'static Kind {
        Self::KIND
    }

    fn describe(&self, out: &mut Writer) -> Result {
        out.one("length", self.length())?;
        out.table("word", self.words())
    }

    fn restore(&mut self, from: &mut Reader) -> Result {
        let ((words, length), wanted) = (self.parts_mut(), from.one()?);
        if from.commits() {
            *length = wanted;
        }
        from.fill::<u64, _>(words)
    }

    fn finish_loading(&mut self) -> Result {
        require(self.words().len() == self.length().div_ceil(64) as usize, "its length")?;
        self.resize(self.length())
    }
}
