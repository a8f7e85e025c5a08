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

    /// <summary>Something that the player must do to win.</summary>
    public struct Match3Goal
    {
        /// <summary>What to count.</summary>
        public Match3GoalKind Kind;
        /// <summary>The colour, for a goal that counts one.</summary>
        public int Color;
        /// <summary>The count to reach. For blockers and ice, 0 stands for every layer of the layout.</summary>
        public int Target;
        /// <summary>The count so far, which stops at the target. Ignored as input.</summary>
        public int Progress;

        /// <summary>A goal. For blockers and ice, a target of 0 stands for every layer of the layout.</summary>
        public Match3Goal(Match3GoalKind kind, int target = 0, int color = 0) =>
            (Kind, Color, Target, Progress) = (kind, color, target, 0);

        /// <summary>Whether the target has been reached.</summary>
        public readonly bool IsMet => Progress >= Target;
    }
}
