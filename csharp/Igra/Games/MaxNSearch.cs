#nullable enable
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>
    /// Max^n, in which each player takes what is best for themselves. It visits the same nodes as
    /// <c>src/search/engine/minimax.rs</c>, and the tests hold it to that.
    /// </summary>
    internal sealed unsafe class MaxNSearch : SubtreeSearch
    {
        /// <summary>Each player's value, in a row for each depth. At a turn of chance it is a weighted sum.</summary>
        private readonly long[] values = new long[IGRA_MAX_SEARCH_DEPTH * IGRA_MAX_PLAYERS];

        public MaxNSearch(Opponent owner) : base(owner)
        {
        }

        protected override SearchFrame? Search(SearchFrame frame, Subtree* subtree)
        {
            for (; Spend(); frame = frame.Child!)
            {
                for (bool isDone = Enter(frame); isDone; isDone = Receive(frame))
                {
                    if (frame.Parent == null)
                    {
                        subtree->Value = (int)values[frame.Depth * IGRA_MAX_PLAYERS + Player];
                        return null;
                    }
                    frame = frame.Parent;
                }
                Play(frame, frame.Moves[frame.Index]);
            }
            return frame;
        }

        /// <summary>Scores a leaf and returns true, or else opens its frame.</summary>
        private bool Enter(SearchFrame frame)
        {
            int row = frame.Depth * IGRA_MAX_PLAYERS;
            frame.Turn = Turn();
            frame.LineCount = 0;
            frame.IsProven = frame.Turn == Game.Over;
            bool isLeaf = frame.IsProven || frame.Depth == 0;
            for (int player = 0; player < Players; player++) values[row + player] = isLeaf ? Score(player) : 0;
            if (isLeaf) return true;
            Open(frame);
            frame.Weight = 0;
            HasMetChance |= frame.Turn == Game.Chance;
            return false;
        }

        /// <summary>Gives a frame the values of its move, and returns whether that was the last.</summary>
        private bool Receive(SearchFrame frame)
        {
            Undo(frame);
            int row = frame.Depth * IGRA_MAX_PLAYERS, below = row - IGRA_MAX_PLAYERS;
            frame.IsProven &= frame.Child!.IsProven;
            if (frame.Turn == Game.Chance)
            {
                int weight = Weight(frame.Move);
                frame.Weight += weight;
                for (int each = 0; each < Players; each++) values[row + each] += values[below + each] * weight;
            }
            else
            {
                // Between equals, an opponent takes what is worse for the searching player.
                long gain = values[below + frame.Turn] - values[row + frame.Turn];
                if (frame.Index == 0 || gain > 0 || (gain == 0 && values[below + Player] < values[row + Player]))
                {
                    for (int player = 0; player < Players; player++) values[row + player] = values[below + player];
                    frame.SetLine(frame.Move, frame.Child.LineCount);
                }
            }
            if (++frame.Index < frame.Count) return false;
            for (int at = row; at < row + Players; at++)
            {
                values[at] = OneMoveEarlier((int)(frame.Turn == Game.Chance ? values[at] / frame.Weight : values[at]));
            }
            return true;
        }
    }
}
