#nullable enable
using static Igra.Native.NativeMethods;

namespace Igra
{
    public partial struct Decision
    {
        /// <summary>Whether the search has ended. If not, another call carries on.</summary>
        public readonly bool IsDone => Outcome == Outcome.Found;

        /// <summary>Whether a deeper search would give the same value.</summary>
        public readonly bool IsExact => (flags & IGRA_DECISION_EXACT) != 0;

        /// <summary>Whether this slice was cancelled.</summary>
        public readonly bool WasCancelled => (flags & IGRA_DECISION_CANCELLED) != 0;

        internal readonly Decision Cancelled()
        {
            Decision cancelled = this;
            cancelled.flags |= IGRA_DECISION_CANCELLED;
            return cancelled;
        }
    }
}
