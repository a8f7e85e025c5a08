//! The processor's floating-point mode. Engines often flush denormals or unmask traps, which would change our bits.

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod register {
    use std::arch::asm;

    pub const DEFAULT: u32 = 0x1F80;
    /// The low six bits of MXCSR only record exceptions.
    pub const CONTROL_BITS: u32 = !0x3F;

    #[inline]
    pub fn read() -> u32 {
        let mut mode = 0u32;
        // SAFETY: stores four bytes to a local.
        unsafe { asm!("stmxcsr [{}]", in(reg) &mut mode, options(nostack, preserves_flags)) };
        mode
    }

    pub fn write(mode: u32) {
        // SAFETY: `mode` is the default or was read from the register, so no reserved bit is set.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &mode, options(nostack)) };
    }
}

#[cfg(target_arch = "aarch64")]
mod register {
    use std::arch::asm;

    pub const DEFAULT: u32 = 0;
    pub const CONTROL_BITS: u32 = !0;

    #[inline]
    pub fn read() -> u32 {
        let mode: u64;
        // SAFETY: reading FPCR has no side effect.
        unsafe { asm!("mrs {}, fpcr", out(reg) mode, options(nostack, preserves_flags)) };
        mode as u32
    }

    pub fn write(mode: u32) {
        // SAFETY: `mode` is the default or was read from the register.
        unsafe { asm!("msr fpcr, {}", in(reg) u64::from(mode), options(nostack)) };
    }
}

#[cfg(target_arch = "arm")]
mod register {
    use std::arch::asm;

    pub const DEFAULT: u32 = 0;
    /// FPSCR's default NaN, flush to zero, rounding and trap bits.
    pub const CONTROL_BITS: u32 = 0x03C0_9F00;

    #[inline]
    pub fn read() -> u32 {
        let mode: u32;
        // SAFETY: reading FPSCR has no side effect.
        unsafe { asm!("vmrs {}, fpscr", out(reg) mode, options(nostack, preserves_flags)) };
        mode
    }

    pub fn write(mode: u32) {
        // SAFETY: `mode` is the default or was read from the register.
        unsafe { asm!("vmsr fpscr, {}", in(reg) mode, options(nostack)) };
    }
}

/// WebAssembly has one mode only.
#[cfg(not(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64", target_arch = "arm")))]
mod register {
    pub const DEFAULT: u32 = 0;
    pub const CONTROL_BITS: u32 = 0;

    pub fn read() -> u32 {
        DEFAULT
    }

    pub fn write(_: u32) {}
}

/// Holds the thread in the default floating-point mode, and restores the caller's when dropped. A Rust program needs
/// it only round calls from a thread whose mode has been changed, such as by flushing denormals.
#[must_use]
pub struct DefaultFloatMode {
    callers: Option<u32>,
}

impl DefaultFloatMode {
    /// Sets the mode, if it differs.
    #[inline]
    pub fn enter() -> Self {
        let mode = register::read();
        let callers = (mode & register::CONTROL_BITS != register::DEFAULT).then_some(mode);
        if callers.is_some() {
            register::write(register::DEFAULT);
        }
        Self { callers }
    }
}

impl Drop for DefaultFloatMode {
    #[inline]
    fn drop(&mut self) {
        if let Some(mode) = self.callers {
            register::write(mode);
        }
    }
}
