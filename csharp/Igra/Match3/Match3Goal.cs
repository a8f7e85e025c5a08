#nullable enable
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>What a goal counts.</summary>
    public enum Match3GoalKind : uint
    {
        /// <summary>Points.</summary>
        Score = IGRA_MATCH3_GOAL_SCORE,
        /// <summary>Cleared pieces of one colour.</summary>
        Color = IGRA_MATCH3_GOAL_COLOR,
        /// <summary>Layers of blocker removed.</summary>
        Blockers = IGRA_MATCH3_GOAL_BLOCKERS,
        /// <summary>Layers of ice removed.</summary>
        Ice = IGRA_MATCH3_GOAL_ICE,
    }

    public partial struct Match3Goal
    {
        /// <summary>A goal. For blockers and ice, a target of 0 stands for every layer of the layout.</summary>
        public Match3Goal(Match3GoalKind kind, int target = 0, int color = 0) =>
            (Kind, Color, Target, Progress) = (kind, color, target, 0);

        /// <summary>Whether the target has been reached.</summary>
        public readonly bool IsMet => Progress >= Target;
    }
}
