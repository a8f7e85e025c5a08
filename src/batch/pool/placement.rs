//! The priority and cores of the private pool's workers. On Linux and Android a new thread inherits both from its
//! creator, which may be a background or a pinned thread, so they are taken from the process as a whole instead.

pub use system::*;

fn available_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

#[cfg(any(target_os = "linux", target_os = "android"))]
mod system {
    use libc::{PRIO_PROCESS, c_int, pid_t};

    const SCHED_OTHER: c_int = 0;
    const SCHED_IDLE: c_int = 5;
    const BITS: usize = usize::BITS as usize;

    #[derive(Clone, Copy, PartialEq)]
    pub struct Placement {
        nice: c_int,
        is_idle: bool,
        /// An affinity mask.
        cores: [usize; 1024 / BITS],
    }

    /// Thread 0 is the calling one.
    fn of(thread: pid_t) -> Option<Placement> {
        let mut cores = [0; _];
        // SAFETY: the mask is as large as is said, and the other calls take no memory.
        unsafe {
            (libc::sched_getaffinity(thread, size_of_val(&cores), cores.as_mut_ptr().cast()) == 0).then(|| Placement {
                nice: libc::getpriority(PRIO_PROCESS, thread as _),
                is_idle: libc::sched_getscheduler(thread) == SCHED_IDLE,
                cores,
            })
        }
    }

    pub fn current() -> Option<Placement> {
        of(0)
    }

    fn set_policy(policy: c_int) -> bool {
        // SAFETY: the thread is this one, and these policies take a priority of zero.
        unsafe { libc::pthread_setschedparam(libc::pthread_self(), policy, &std::mem::zeroed()) == 0 }
    }

    /// Changes the calling thread. Only a privileged one may raise its priority.
    fn change(from: Placement, to: Placement) -> bool {
        // SAFETY: as in `of`.
        unsafe {
            (from.nice == to.nice || libc::setpriority(PRIO_PROCESS, 0, to.nice) == 0)
                && (from.is_idle == to.is_idle || set_policy(if to.is_idle { SCHED_IDLE } else { SCHED_OTHER }))
                && (from.cores == to.cores
                    || libc::sched_setaffinity(0, size_of_val(&to.cores), to.cores.as_ptr().cast()) == 0)
        }
    }

    /// Runs `start`, given the number of cores, with the placement that its new threads should inherit: the best
    /// priority up to normal, and every core, that any thread of the process has. If this thread cannot take that
    /// placement, the start is left to one that can.
    pub fn as_worker(start: impl FnOnce(usize)) {
        let Some(own) = current() else { return start(super::available_cores()) };
        let listed = std::fs::read_dir("/proc/self/task").into_iter().flatten();
        let threads = listed.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
        let mut best = threads.chain([std::process::id() as pid_t]).filter_map(of).fold(own, |best, other| Placement {
            nice: best.nice.min(other.nice.max(0)),
            is_idle: best.is_idle && other.is_idle,
            cores: std::array::from_fn(|word| best.cores[word] | other.cores[word]),
        });
        if super::super::IS_PHONE
            && let Some(fast) = fast_cores("/sys/devices/system/cpu")
        {
            best.cores = std::array::from_fn(|word| if word == 0 { fast } else { 0 });
        }
        if change(own, best) {
            start(super::available_cores());
        }
        change(current().unwrap_or(best), own);
    }

    /// Drops a new worker from an inherited high or real-time priority, which needs no privilege.
    pub fn enter_worker() {
        if let Some(own) = current().filter(|own| !own.is_idle) {
            set_policy(SCHED_OTHER);
            change(own, Placement { nice: own.nice.max(0), ..own });
        }
    }

    /// The mask of a big.LITTLE processor's cores without its slowest kind, if that leaves at least two.
    pub fn fast_cores(folder: &str) -> Option<usize> {
        ["cpu_capacity", "cpufreq/cpuinfo_max_freq"].into_iter().find_map(|file| {
            let read = |core| std::fs::read_to_string(format!("{folder}/cpu{core}/{file}")).ok()?.trim().parse().ok();
            let speeds: [Option<u32>; BITS] = std::array::from_fn(read);
            let slowest = speeds.into_iter().flatten().min()?;
            let mask: usize = (0..BITS).filter(|&core| speeds[core] > Some(slowest)).map(|core| 1 << core).sum();
            (mask.count_ones() >= 2).then_some(mask)
        })
    }
}

/// Windows gives a new thread normal priority and the process's cores. Apple's systems place it by its quality of service.
#[cfg(not(any(target_os = "linux", target_os = "android")))]
mod system {
    pub type Placement = bool;

    pub fn current() -> Option<Placement> {
        None
    }

    pub fn as_worker(start: impl FnOnce(usize)) {
        #[cfg(target_vendor = "apple")]
        if super::super::IS_PHONE {
            // Before iOS 15 the name is unknown, and this default stays.
            let (name, mut fast, mut size) = (c"hw.perflevel0.logicalcpu".as_ptr(), 2u32, size_of::<u32>());
            // SAFETY: the name is a C string, and the value has as much room as is said.
            unsafe { libc::sysctlbyname(name, (&raw mut fast).cast(), &mut size, std::ptr::null_mut(), 0) };
            return start(super::available_cores().min(fast.max(1) as usize));
        }
        start(super::available_cores());
    }

    pub fn enter_worker() {
        #[cfg(target_vendor = "apple")]
        // SAFETY: it changes only this thread's scheduling.
        unsafe {
            libc::pthread_set_qos_class_self_np(libc::qos_class_t::QOS_CLASS_USER_INITIATED, 0);
        }
    }
}
