//! Runs a batch of searches whose results have unknown sizes, and packs them in the order of the requests.

use super::Path;
use crate::Result;
use crate::batch::memory::TryVec;
use crate::batch::pool;
use crate::batch::scratch::Scratch;
use crate::error::check_limit;

/// Enough to even out searches of very different lengths.
const TASKS: usize = 256;
const NANOS_PER_STEP: usize = 2;

/// Each task's paths in a compact form, until their places in the output are known.
static DRAFTS: Scratch<Vec<Vec<u32>>> = Scratch::new();

/// `search` answers one request by its index and appends a draft of the path, from which `write` fills in its steps.
/// Returns how many steps all the paths have; those paths that fit in `steps` are written.
pub fn find_paths<T: Send>(
    nanos_each: usize,
    paths: &mut [Path],
    steps: &mut [T],
    search: &(dyn Fn(usize, &mut Vec<u32>) -> Result<Path> + Sync),
    write: &(dyn Fn(&[u32], &mut [T]) + Sync),
) -> Result<usize> {
    let per_task = paths.len().div_ceil(TASKS).max(1);
    DRAFTS.with(|staging| {
        staging.try_resize(staging.len().max(paths.len().div_ceil(per_task)), Vec::new())?;
        let nanos = nanos_each.saturating_mul(paths.len());
        let tasks = paths.chunks_mut(per_task).zip(staging.iter_mut()).enumerate();
        pool::try_for_each(nanos, tasks, |(task, (paths, staged))| {
            staged.clear();
            for (request, path) in (task * per_task..).zip(paths) {
                let before = staged.len();
                *path = search(request, staged)?;
                // Until the real offset is known, the field holds the draft's length.
                path.offset = (staged.len() - before) as u32;
            }
            Ok(())
        })?;
        let needed: u64 = paths.iter().map(|path| u64::from(path.count)).sum();
        check_limit("needed", needed, u32::MAX)?;
        let (mut next_offset, mut room) = (0, steps);
        let tasks = paths.chunks_mut(per_task).zip(staging.iter()).map(|(paths, staged)| {
            let (first, count) = (next_offset, paths.iter().map(|path| path.count).sum::<u32>());
            next_offset += count;
            let fitting = room.len().min(count as usize);
            (paths, &staged[..], first, room.split_off_mut(..fitting).unwrap_or_default())
        });
        pool::for_each((needed as usize).saturating_mul(NANOS_PER_STEP), tasks, |(paths, mut rest, first, steps)| {
            let mut written = 0;
            for path in paths {
                let own;
                (own, rest) = rest.split_at(path.offset as usize);
                if let Some(steps) = steps.get_mut(written as usize..(written + path.count) as usize) {
                    write(own, steps);
                }
                path.offset = first + written;
                written += path.count;
            }
        });
        Ok(needed as usize)
    })
}

/// Writes a path whose draft is the path itself.
pub fn copy(staged: &[u32], nodes: &mut [u32]) {
    nodes.copy_from_slice(staged);
}
