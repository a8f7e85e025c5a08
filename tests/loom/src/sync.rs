//! Stand-ins for `std::sync` that can be statics. Loom's own types have no `const` constructors and last for one
//! execution, so each stand-in finds its loom object by its address.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::{LockResult, TryLockResult};

pub use loom::sync::MutexGuard;
pub use std::sync::{OnceLock, PoisonError};

#[derive(Default)]
struct Objects {
    by_address: HashMap<usize, Box<dyn std::any::Any>>,
    /// Made before any thread starts, since loom counts an atomic's creation as an unsynchronised write.
    spare_atomics: Vec<loom::sync::atomic::AtomicU64>,
}

// All of loom's threads run on the test's own.
std::thread_local!(static OBJECTS: RefCell<Objects> = RefCell::default());

/// Starts an execution, with every static back at its first value.
pub fn reset() {
    let spare_atomics = (0..20).map(|_| loom::sync::atomic::AtomicU64::new(0)).collect();
    OBJECTS.set(Objects { by_address: HashMap::new(), spare_atomics });
}

fn object<T: 'static>(stand_in: *const impl Sized, create: impl FnOnce(&mut Objects) -> T) -> &'static T {
    OBJECTS.with_borrow_mut(|objects| {
        if !objects.by_address.contains_key(&stand_in.addr()) {
            let object = Box::new(create(objects));
            objects.by_address.insert(stand_in.addr(), object);
        }
        // SAFETY: the box lives until the next execution.
        unsafe { &*std::ptr::from_ref(objects.by_address[&stand_in.addr()].downcast_ref().unwrap()) }
    })
}

pub struct Mutex<T>(std::sync::Mutex<T>);

impl<T: 'static> Mutex<T> {
    pub const fn new(first: T) -> Self {
        Self(std::sync::Mutex::new(first))
    }

    fn inner(&self) -> &'static loom::sync::Mutex<T> {
        // SAFETY: a constant owns no memory, so it can be copied.
        object(self, |_| loom::sync::Mutex::new(unsafe { std::ptr::read(&*self.0.lock().unwrap()) }))
    }

    pub fn lock(&self) -> LockResult<MutexGuard<'static, T>> {
        self.inner().lock()
    }

    pub fn try_lock(&self) -> TryLockResult<MutexGuard<'static, T>> {
        self.inner().try_lock()
    }
}

/// The byte gives each an address of its own.
pub struct Condvar(u8);

impl Condvar {
    pub const fn new() -> Self {
        Self(0)
    }

    fn inner(&self) -> &'static loom::sync::Condvar {
        object(self, |_| loom::sync::Condvar::new())
    }

    pub fn wait_while<'a, T>(
        &self,
        mut guard: MutexGuard<'a, T>,
        waits: impl Fn(&mut T) -> bool,
    ) -> LockResult<MutexGuard<'a, T>> {
        while waits(&mut guard) {
            guard = self.inner().wait(guard)?;
        }
        Ok(guard)
    }

    pub fn notify_one(&self) {
        self.inner().notify_one();
    }

    pub fn notify_all(&self) {
        self.inner().notify_all();
    }
}

pub mod atomic {
    use loom::sync::atomic::{AtomicU64 as Inner, fence};
    pub use std::sync::atomic::Ordering;

    /// Every atomic of the library starts at zero.
    pub struct Atomic<T>(u8, std::marker::PhantomData<fn() -> T>);

    pub type AtomicU32 = Atomic<u32>;
    pub type AtomicU64 = Atomic<u64>;
    pub type AtomicUsize = Atomic<usize>;
    pub type AtomicPtr<T> = Atomic<*mut T>;

    pub trait Bits: Copy {
        fn to_bits(self) -> u64;
        fn from_bits(bits: u64) -> Self;
    }

    macro_rules! bits {
        ($([$($generic:ident)?] $type:ty),*) => {$(
            impl<$($generic)?> Bits for $type {
                fn to_bits(self) -> u64 {
                    self as _
                }

                fn from_bits(bits: u64) -> Self {
                    bits as _
                }
            }
        )*};
    }
    bits!([] u32, [] u64, [] usize, [T] *mut T);

    macro_rules! read_modify_write {
        ($($name:ident),*) => {$(
            pub fn $name(&self, value: T, order: Ordering) -> T {
                T::from_bits(self.access(order, |inner| inner.$name(value.to_bits(), order)))
            }
        )*};
    }

    impl<T: Bits> Atomic<T> {
        pub const fn new(_zero: T) -> Self {
            Self(0, std::marker::PhantomData)
        }

        /// Loom takes a `SeqCst` access for `AcqRel`, but does model `SeqCst` fences.
        fn access<R>(&self, order: Ordering, access: impl FnOnce(&Inner) -> R) -> R {
            let fence = || (order == Ordering::SeqCst).then(|| fence(order));
            let inner = super::object(self, |objects| objects.spare_atomics.pop().expect("too few spare atomics"));
            (fence(), access(inner), fence()).1
        }

        pub fn load(&self, order: Ordering) -> T {
            T::from_bits(self.access(order, |inner| inner.load(order)))
        }

        pub fn store(&self, value: T, order: Ordering) {
            self.access(order, |inner| inner.store(value.to_bits(), order));
        }

        pub fn compare_exchange(&self, old: T, new: T, order: Ordering, failure: Ordering) -> Result<u64, T> {
            self.access(order, |inner| inner.compare_exchange(old.to_bits(), new.to_bits(), order, failure))
                .map_err(T::from_bits)
        }

        read_modify_write!(fetch_add, fetch_sub, fetch_and, fetch_or);
    }
}
