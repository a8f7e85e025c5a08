#nullable enable
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>
    /// Whether a call worked. The classes throw <see cref="IgraException"/>; their views return this.
    /// </summary>
    public enum Status
    {
        /// <summary>The call worked.</summary>
        Ok = IGRA_OK,
        /// <summary>An argument breaks a rule of the call.</summary>
        InvalidArgument = IGRA_INVALID_ARGUMENT,
        /// <summary>The object has been disposed, or was never created.</summary>
        InvalidHandle = IGRA_INVALID_HANDLE,
        /// <summary>The result does not fit the buffer.</summary>
        BufferTooSmall = IGRA_BUFFER_TOO_SMALL,
        /// <summary>A size or depth is past a stated limit.</summary>
        LimitExceeded = IGRA_LIMIT_EXCEEDED,
        /// <summary>Another thread is using the object, and one of the two calls changes it.</summary>
        Busy = IGRA_BUSY,
        /// <summary>The system refused an allocation.</summary>
        OutOfMemory = IGRA_OUT_OF_MEMORY,
        /// <summary>A fault in Igra. An object that the call was changing can only be disposed.</summary>
        InternalError = IGRA_INTERNAL_ERROR,
    }
}
