use super::*;
use std::sync::Arc;
use std::thread;

/// The `Arc`'s count shows whether the object has been freed.
type Counter = ([u64; 2], Arc<()>);

#[derive(Clone, Copy)]
struct CounterHandle {
    bits: u64,
}
handle!(CounterHandle => Counter);

fn counter() -> (CounterHandle, Arc<()>) {
    let alive = Arc::new(());
    (CounterHandle::new(([0; 2], alive.clone())).unwrap(), alive)
}

#[test]
fn readers_share_and_a_writer_excludes() {
    let (handle, _) = counter();
    let (first, second) = (handle.read("c").unwrap(), handle.read("c").unwrap());
    drop(first);
    assert!(matches!(handle.write("c"), Err(Error::Busy { .. })));
    drop(second);
    let _writer = handle.write("c").unwrap();
    assert!(matches!(handle.read("c"), Err(Error::Busy { .. })));
    assert!(matches!(handle.write("c"), Err(Error::Busy { .. })));
}

#[test]
fn destroy_is_immediate_and_the_last_call_frees() {
    let (handle, alive) = counter();
    let reader = handle.read("c").unwrap();
    handle.destroy("c").unwrap();
    assert!(matches!(handle.read("c"), Err(Error::InvalidHandle { .. })));
    assert!(matches!(handle.destroy("c"), Err(Error::InvalidHandle { .. })));
    assert_eq!(Arc::strong_count(&alive), 2);
    drop(reader);
    assert_eq!(Arc::strong_count(&alive), 1);
}

#[test]
fn a_cancel_reaches_only_the_running_writer() {
    let (handle, _) = counter();
    handle.cancel("c").unwrap();
    let writer = handle.write("c").unwrap();
    assert!(!writer.cancellation()());
    handle.cancel("c").unwrap();
    assert!(writer.cancellation()());
    drop(writer);
    assert!(!handle.write("c").unwrap().cancellation()());
}

#[test]
fn a_panicking_writer_leaves_an_object_that_accepts_only_destroy() {
    let (handle, alive) = counter();
    assert!(std::panic::catch_unwind(|| handle.write("c").map(|_writer| panic!("half done"))).is_err());
    assert!(matches!(handle.read("c"), Err(Error::Internal(_))));
    handle.destroy("c").unwrap();
    assert_eq!(Arc::strong_count(&alive), 1);
}

#[test]
fn the_table_grows_past_its_first_chunk() {
    let handles: Vec<_> = (0..10_000).map(|number| CounterHandle::new(([number; 2], Arc::new(()))).unwrap()).collect();
    for (number, handle) in (0..).zip(handles) {
        assert_eq!(handle.read("c").unwrap().0, [number; 2]);
        handle.destroy("c").unwrap();
    }
}

#[test]
fn racing_calls_never_see_a_half_write_and_free_exactly_once() {
    for _ in 0..50 {
        let (handle, alive) = counter();
        thread::scope(|scope| {
            for destroys in [false, false, true] {
                scope.spawn(move || {
                    for _ in 0..2000 {
                        if let Ok(mut counter) = handle.write("c") {
                            counter.0[0] += 1;
                            std::hint::black_box(&mut *counter).0[1] += 1;
                        }
                        if let Ok(counter) = handle.read("c") {
                            assert_eq!(counter.0[0], counter.0[1]);
                        }
                    }
                    if destroys {
                        handle.destroy("c").unwrap();
                    }
                });
            }
        });
        assert_eq!(Arc::strong_count(&alive), 1);
    }
}
