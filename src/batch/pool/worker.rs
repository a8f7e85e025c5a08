//! A thread of the private pool.

pub use system::Worker;

fn work() {
    super::placement::enter_worker();
    super::queue::serve();
}

/// On Linux, `std::thread` keeps one of the process's 1,024 thread keys for each load of the library, and aborts when
/// they run out.
#[cfg(target_os = "linux")]
mod system {
    use std::ffi::c_void;
    use std::mem::MaybeUninit;
    use std::ptr::{null, null_mut};

    pub struct Worker {
        id: libc::pthread_t,
        /// So that a host that unloads without a shutdown does not take the code from under the thread.
        library: *mut c_void,
    }

    // SAFETY: any thread may join a thread and close a library.
    unsafe impl Send for Worker {}

    extern "C" fn run(_: *mut c_void) -> *mut c_void {
        super::work();
        null_mut()
    }

    /// A further reference to the library that holds this code, or null if it is part of the program.
    fn keep_loaded() -> *mut c_void {
        let mut found = MaybeUninit::<libc::Dl_info>::uninit();
        // SAFETY: success writes the name of a loaded file, and the flags load nothing new.
        unsafe {
            match libc::dladdr(run as *const c_void, found.as_mut_ptr()) {
                0 => null_mut(),
                _ => libc::dlopen(found.assume_init().dli_fname, libc::RTLD_LAZY | libc::RTLD_NOLOAD),
            }
        }
    }

    impl Worker {
        pub fn start() -> Option<Self> {
            let mut id = MaybeUninit::uninit();
            // SAFETY: `run` ignores its argument, success writes the id, and the name is a C string of under 16 bytes.
            unsafe {
                let has_started = libc::pthread_create(id.as_mut_ptr(), null(), run, null_mut()) == 0;
                let id = has_started.then(|| id.assume_init())?;
                libc::pthread_setname_np(id, c"igra".as_ptr());
                Some(Self { id, library: keep_loaded() })
            }
        }

        pub fn join(self) {
            // SAFETY: the thread was started joinable, and taking `self` joins it once.
            unsafe { libc::pthread_join(self.id, null_mut()) };
            if !self.library.is_null() {
                // SAFETY: the reference is this worker's, and whoever called in holds another.
                unsafe { libc::dlclose(self.library) };
            }
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use std::thread::{Builder, JoinHandle};

    pub struct Worker(JoinHandle<()>);

    impl Worker {
        pub fn start() -> Option<Self> {
            Builder::new().name("igra".into()).spawn(super::work).ok().map(Self)
        }

        pub fn join(self) {
            // A task's panic has already reached the call that ran it.
            drop(self.0.join());
        }
    }
}
