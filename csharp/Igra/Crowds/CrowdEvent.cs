#nullable enable
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>What can happen to an agent.</summary>
    public enum CrowdEventKind : uint
    {
        /// <summary>It reached its goal, or the group that stands round it.</summary>
        Arrived = IGRA_CROWD_EVENT_ARRIVED,
        /// <summary>It has made no headway for the crowd's stuck time.</summary>
        Stuck = IGRA_CROWD_EVENT_STUCK,
        /// <summary>Its goal turned out to be out of reach.</summary>
        NoPath = IGRA_CROWD_EVENT_NO_PATH,
        /// <summary>It began to cross a link.</summary>
        Link = IGRA_CROWD_EVENT_LINK,
    }
}
