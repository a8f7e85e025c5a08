#nullable enable
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>What one item of a batch came to. Negative values mean that the item was invalid.</summary>
    public enum Outcome
    {
        /// <summary>The item broke a rule, such as a query that is not finite.</summary>
        InvalidItem = IGRA_INVALID_ITEM,
        /// <summary>A miss, no path, or not solved within the budget.</summary>
        None = IGRA_NONE,
        /// <summary>The item has an answer.</summary>
        Found = IGRA_FOUND,
        /// <summary>The goal is out of reach, and the path ends as close to it as it can.</summary>
        Partial = IGRA_PARTIAL,
        /// <summary>The budget ran out first. Another call carries on.</summary>
        InProgress = IGRA_IN_PROGRESS,
        /// <summary>A cycle of negative cost can be reached, so no path is the cheapest.</summary>
        NegativeCycle = IGRA_NEGATIVE_CYCLE,
        /// <summary>The start is off the grid, or is not a node of the graph.</summary>
        StartOutside = IGRA_START_OUTSIDE,
        /// <summary>The unit cannot stand at the start.</summary>
        StartBlocked = IGRA_START_BLOCKED,
        /// <summary>The goal is off the grid, or is not a node of the graph.</summary>
        GoalOutside = IGRA_GOAL_OUTSIDE,
        /// <summary>The unit cannot stand at the goal.</summary>
        GoalBlocked = IGRA_GOAL_BLOCKED,
    }
}
