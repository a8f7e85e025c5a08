//! An object's contents are a cell of loom's, which fails the test if a write or the free races with any other access.

#[path = "../../../src/ffi/handle/slot.rs"]
mod slot;
#[path = "../../../src/ffi/handle/table.rs"]
mod table;

use crate::model;
use loom::cell::UnsafeCell;
use loom::thread::spawn;
use slot::{Class, ReadAccess, Slot, WriteAccess};
use std::any::TypeId;

/// Holds whether the object has been freed.
type Object = UnsafeCell<bool>;

static CLASS: Class = Class { id: TypeId::of::<Object>(), free: |object| touch(object, true) };

fn touch(object: *mut (), frees: bool) {
    // SAFETY: the object's memory is never given back, and loom checks for races.
    unsafe { (*object.cast::<Object>()).with_mut(|is_freed| assert!(!is_freed.replace(frees), "used after free")) }
}

fn create() -> u64 {
    let (index, slot) = table::allocate().unwrap();
    slot.fill(index, &CLASS, Box::into_raw(Box::new(Object::new(false))).cast())
}

/// An object for which a writer has to look for readers.
fn create_and_read() -> u64 {
    let handle = create();
    assert!(read(handle));
    handle
}

fn slot(handle: u64) -> &'static Slot {
    table::find(handle).unwrap()
}

fn read(handle: u64) -> bool {
    let Some(access) = ReadAccess::take(handle, &CLASS) else { return false };
    // SAFETY: as in `touch`.
    unsafe { (*access.slot.object().cast::<Object>()).with(|is_freed| assert!(!*is_freed, "read after free")) };
    true
}

fn write(handle: u64) -> bool {
    WriteAccess::take(handle, &CLASS).map(|access| touch(access.slot.object(), false)).is_some()
}

fn destroy(handle: u64) -> bool {
    slot(handle).destroy(handle, &CLASS).is_some()
}

/// Runs each call on a thread of its own, and returns which succeeded.
fn race<const N: usize>(handle: u64, calls: [fn(u64) -> bool; N]) -> [bool; N] {
    calls.map(|call| spawn(move || call(handle))).map(|thread| thread.join().unwrap())
}

#[test]
fn a_refused_writer_never_makes_a_reader_busy() {
    model(3, || {
        let [has_written, first, second] = race(create_and_read(), [write, read, read]);
        assert!(has_written || first && second);
    });
}

#[test]
fn a_running_reader_keeps_out_every_writer_and_no_reader() {
    model(3, || {
        let handle = create();
        // The second read finds the thread's lane taken.
        let (_, _reader) = (ReadAccess::take(handle, &CLASS), ReadAccess::take(handle, &CLASS).unwrap());
        assert_eq!(race(handle, [write, write, read]), [false, false, true]);
    });
}

#[test]
fn a_writer_is_alone_and_leaves_the_object_free() {
    let test = |handle| {
        assert!(race(handle, [write, write, read]).contains(&true));
        assert!(write(handle) && read(handle));
    };
    model(3, move || test(create()));
    model(3, move || test(create_and_read()));
}

#[test]
fn the_last_call_frees_a_destroyed_object_once() {
    model(3, || {
        assert!(race(create_and_read(), [destroy, write, read])[0]);
        assert_eq!(table::live_objects(), 0);
    });
    model(3, || {
        let [first, second, _] = race(create(), [destroy, destroy, read]);
        assert!(first != second && table::live_objects() == 0);
    });
}

#[test]
fn a_stale_handle_never_reaches_the_slots_next_object() {
    model(3, || {
        let reuse = |handle| destroy(handle) && (touch(slot(create()).object(), true), true).1;
        race(create_and_read(), [reuse, read, write]);
        assert_eq!(table::live_objects(), 1);
    });
}

#[test]
fn a_cancel_never_outlasts_its_writer() {
    model(3, || {
        let handle = create_and_read();
        assert_eq!(race(handle, [write, |handle| slot(handle).cancel(handle, &CLASS).is_some()]), [true; 2]);
        assert!(!WriteAccess::take(handle, &CLASS).unwrap().slot.is_cancelled());
    });
}
