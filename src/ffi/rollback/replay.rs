//! Replays.

use super::history::{IgraDifference, IgraHistory, game_bytes};
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::{Handle, handle};
use crate::ffi::types::*;
use crate::replay::Replay;
use bytemuck::{Pod, Zeroable};

/// A record of a match. The inputs of a tick are those that lead from it to the next, and its hash is from before them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraReplay {
    /// Opaque; 0 is the null handle.
    pub bits: u64,
}
handle!(IgraReplay => Replay);

/// Makes an empty replay, which will hold a whole state every `keyframe_interval` ticks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_replay_create(keyframe_interval: u32, out: *mut IgraReplay) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_replay_create", move || unsafe {
        args::output("out", out)?.write(IgraReplay::new(Replay::new(keyframe_interval)?)?)
    })
}

/// Records a tick that the history holds, with `size` bytes of inputs. It follows the last, or replaces one and all after
/// it. A writer of both.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_replay_record(
    replay: IgraReplay,
    history: IgraHistory,
    tick: u32,
    inputs: *const u8,
    size: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `inputs` to read.
    guard("igra_replay_record", move || unsafe {
        let (mut replay, mut own) = (replay.write("replay")?, history.write("history")?);
        replay.record(&mut own.history, tick, game_bytes("inputs", inputs, size)?)
    })
}

/// Writes its first tick, and the one after its last. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_replay_ticks(replay: IgraReplay, first: *mut u32, end: *mut u32) -> IgraStatus {
    // SAFETY: the caller lends `first` and `end` to write.
    guard("igra_replay_ticks", move || unsafe {
        let (ticks, first, end) =
            (replay.read("replay")?.ticks(), args::output("first", first)?, args::output("end", end)?);
        first.write(ticks.start).and(end.write(ticks.end))
    })
}

/// Writes the inputs that lead from a tick to the next. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_replay_inputs(
    replay: IgraReplay,
    tick: u32,
    inputs: *mut u8,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `inputs` and `needed` to write.
    guard("igra_replay_inputs", move || unsafe {
        let replay = replay.read("replay")?;
        args::out_buffer("inputs", inputs, capacity, needed)?.copy_from(replay.inputs(tick)?)
    })
}

/// Writes the last whole state at or before a tick. To seek, give that to `igra_history_load_tick`, and play the inputs
/// from there. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_replay_keyframe(
    replay: IgraReplay,
    tick: u32,
    bytes: *mut u8,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `bytes` and `needed` to write.
    guard("igra_replay_keyframe", move || unsafe {
        let replay = replay.read("replay")?;
        args::out_buffer("bytes", bytes, capacity, needed)?.copy_from(replay.keyframe(tick)?)
    })
}

/// Finds how a tick that the history holds differs from the recorded one. Only at a keyframe does that go further than
/// the object. A reader of the replay, and a writer of the history.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_replay_verify(
    replay: IgraReplay,
    history: IgraHistory,
    tick: u32,
    out: *mut IgraDifference,
) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_replay_verify", move || unsafe {
        let (replay, mut own) = (replay.read("replay")?, history.write("history")?);
        args::output("out", out)?.write(IgraDifference::of(replay.verify(&mut own.history, tick)?))
    })
}

/// Finds the first of the ticks that both hold whose hashes or inputs differ. The first keyframe that they share from then
/// on gives the field and the values. A reader of both.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_replay_difference(
    ours: IgraReplay,
    theirs: IgraReplay,
    out: *mut IgraDifference,
) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_replay_difference", move || unsafe {
        let (ours, theirs) = (ours.read("ours")?, theirs.read("theirs")?);
        args::output("out", out)?.write(IgraDifference::of(ours.first_difference(&theirs)?))
    })
}

/// Writes the replay as bytes that load on any machine with this Igra. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_replay_save(
    replay: IgraReplay,
    bytes: *mut u8,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `bytes` and `needed` to write.
    guard("igra_replay_save", move || unsafe {
        let replay = replay.read("replay")?;
        args::out_buffer("bytes", bytes, capacity, needed)?.copy_from(&replay.save()?)
    })
}

/// Makes a replay from a save of `size` bytes. Another Igra's is refused, since the same inputs may play out otherwise.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_replay_load(bytes: *const u8, size: u32, out: *mut IgraReplay) -> IgraStatus {
    // SAFETY: the caller lends `bytes` to read, and `out` to write.
    guard("igra_replay_load", move || unsafe {
        args::output("out", out)?.write(IgraReplay::new(Replay::load(args::saved(bytes, size)?)?)?)
    })
}

/// Frees the replay.
#[unsafe(no_mangle)]
pub extern "C" fn igra_replay_destroy(replay: IgraReplay) -> IgraStatus {
    guard("igra_replay_destroy", move || replay.destroy("replay"))
}
