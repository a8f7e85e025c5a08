#nullable enable
using System;

namespace Igra
{
    /// <summary>
    /// A native call failed and changed nothing. The message names the call, the argument and the index.
    /// </summary>
    public sealed class IgraException : Exception
    {
        internal IgraException(Status status, string message, Exception? cause = null) : base(message, cause) =>
            Status = status;

        /// <summary>The kind of failure.</summary>
        public Status Status { get; }
    }
}
