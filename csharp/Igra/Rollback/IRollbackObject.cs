#nullable enable

namespace Igra
{
    /// <summary>
    /// An object of Igra's that changes, and so one that a <see cref="RollbackHistory"/> can hold. Each also has a
    /// CopyFrom and a static Load. A game's own state goes into the history as arrays or bytes.
    /// </summary>
    public interface IRollbackObject
    {
        /// <summary>A hash of all that decides its later answers, which is the same on every platform.</summary>
        ulong Hash();

        /// <summary>Its state as bytes that load on any machine.</summary>
        byte[] Save();
    }
}
