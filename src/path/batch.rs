//! Batches of searches. A path is staged in a compact form, and is written whole or not at all.

use super::Path;
use crate::Result;
use crate::batch::memory::TryVec;
use crate::batch::scratch::Scratch;
use crate::batch::slots::{Packer, Slot, Split, Write};
use crate::batch::{Out, Output};

/// Enough to even out searches of very different lengths.
const TASKS: usize = 256;

impl Slot for Path {
    fn offset_and_count(&mut self) -> (&mut u32, u32) {
        (&mut self.offset, self.count)
    }
}

/// `search` answers one request by its index and appends the path's compact form, from which `write` fills in its
/// steps. Returns how many steps all the paths have.
pub fn find_paths<T: Send>(
    nanos_each: usize,
    paths: &mut (impl Output<Path> + ?Sized),
    steps: &mut [T],
    search: &(dyn Fn(usize, &mut Vec<u32>) -> Result<Path> + Sync),
    write: &Write<u32, T>,
) -> Result<usize> {
    static PACKERS: Scratch<Packer<u32>> = Scratch::new();
    // Each compact form comes after its own length and its number of steps.
    let answer = |first: usize, paths: &mut [Path], staged: &mut Vec<u32>| {
        (first..).zip(paths).try_for_each(|(request, path)| {
            let start = staged.len() + 2;
            staged.try_resize(start, 0)?;
            *path = search(request, staged)?;
            (staged[start - 2], staged[start - 1]) = ((staged.len() - start) as u32, path.count);
            Ok(())
        })
    };
    let write_task = |mut staged: &[u32], mut steps: &mut [T]| {
        while let [length, count, rest @ ..] = staged
            && let Some(own) = steps.split_off_mut(..*count as usize)
        {
            write(&rest[..*length as usize], own);
            staged = &rest[*length as usize..];
        }
    };
    let paths = paths.room();
    let split = Split { per_task: paths.len().div_ceil(TASKS).max(1), nanos_each };
    PACKERS.with(|packer| packer.pack(split, paths, steps, &answer, &write_task))
}

/// Writes a path that is its own compact form.
pub fn copy(staged: &[u32], nodes: &mut [Out<u32>]) {
    nodes.copy_from(staged);
}
