#nullable enable
using System;
using System.Runtime.CompilerServices;

namespace Igra
{
    /// <summary>
    /// Principal variation search with a transposition table and the history heuristic, or with all of that off, plain
    /// minimax. It visits the same nodes as <c>src/search/engine</c>, and the tests hold it to that.
    /// </summary>
    internal sealed unsafe class AlphaBetaSearch : SubtreeSearch
    {
        private const int Unbounded = 2 * Game.Win, MovesPickedByHistory = 8;
        /// <summary>In place of a value, where there is none yet.</summary>
        private const int Unknown = int.MinValue;

        /// <summary>How often each move has cut a search off, weighted by depth.</summary>
        private readonly uint[] history = new uint[1024];
        private TranspositionTable table;
        private IHashedGame? hashed;
        private bool prunes;
        /// <summary>Frames at least this deep have a key: the hash, or else the moves that lead there.</summary>
        private int leastKeyedDepth;
        private bool readsTable;
        private uint firstMove;
        /// <summary>Whether it paused in <see cref="ScanLeaves"/>, and not before entering a frame.</summary>
        private bool pausedAtLeaves;
        /// <summary>The searching player's window for the frame that is entered next.</summary>
        private int low, high;

        public AlphaBetaSearch(Opponent owner) : base(owner)
        {
        }

        protected override SearchFrame? Search(SearchFrame frame, Subtree* subtree)
        {
            table.Borrow(subtree->Table, subtree->TableBytes);
            if (subtree->IsFirst != 0)
            {
                table.Clear();
                Array.Clear(history, 0, history.Length);
                prunes = subtree->Algorithm == SearchAlgorithm.AlphaBeta;
            }
            if (subtree->IsResumed == 0)
            {
                (low, high, pausedAtLeaves) = (subtree->Low, subtree->High, false);
                frame.WantsLine = high - low > 1;
            }
            (hashed, firstMove) = (Rules as IHashedGame, (uint)subtree->FirstMove);
            bool isLastRound = subtree->Depth == subtree->LastDepth;
            readsTable = hashed != null || isLastRound;
            bool hasKeys = !table.IsEmpty && (hashed != null || subtree->LastDepth > 0);
            leastKeyedDepth = hasKeys ? (hashed != null ? 1 : 2) * (isLastRound ? 2 : 1) : int.MaxValue;
            try { return Search(frame, out subtree->Value); }
            finally { hashed = null; }
        }

        /// <summary>The bound that a value must pass for it to pass this one when seen a move earlier.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static int OneMoveLater(int low) =>
            low >= Game.MaxScore ? low + 1 : low < -Game.MaxScore ? low - 1 : low;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static int HistorySlot(int move, int sign) =>
            (int)((uint)move * 0x9E37_79B1 >> 23) * 2 + (sign + 1 >> 1);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static void BringForward(int[] moves, int from, int to)
        {
            int move = moves[from];
            for (; from > to; from--) moves[from] = moves[from - 1];
            moves[to] = move;
        }

        private SearchFrame? Search(SearchFrame frame, out int answer)
        {
            answer = 0;
            for (bool isOpen = pausedAtLeaves; ; isOpen = false)
            {
                pausedAtLeaves = isOpen;
                if (!isOpen && !Spend()) return frame;
                int value = isOpen ? Unknown : Enter(frame);
                if (value == Unknown && frame.Depth == 1 && frame.Turn != Game.Chance)
                {
                    pausedAtLeaves = true;
                    if (!ScanLeaves(frame)) return frame;
                    value = Close(frame);
                }
                else if (value == Unknown)
                {
                    Descend(frame);
                }
                while (value != Unknown)
                {
                    if (frame.Parent == null)
                    {
                        answer = value;
                        return null;
                    }
                    frame = frame.Parent;
                    value = Receive(frame, value);
                }
                frame = frame.Child!;
            }
        }

        /// <summary>Gives the position's value at once, or else opens its frame.</summary>
        private int Enter(SearchFrame frame)
        {
            int turn = Turn();
            frame.LineCount = 0;
            if (turn == Game.Over || frame.Depth == 0)
            {
                frame.IsProven = turn == Game.Over;
                return Score(Player);
            }
            if (turn == Game.Chance) frame.WantsLine = false;
            int sign = turn == Player || turn == Game.Chance ? 1 : -1;
            int alpha = sign > 0 ? low : -high, beta = sign > 0 ? high : -low;
            frame.BestMove = NoMove;
            if (frame.Depth >= leastKeyedDepth)
            {
                frame.Key = TranspositionTable.KeyOf(hashed != null ? hashed.Hash : PathBelow(frame.Parent));
                TranspositionTable.Entry* known = readsTable ? table.Find(frame.Key) : null;
                if (known != null)
                {
                    if (!frame.WantsLine
                        && (known->Depth == frame.Depth || (known->IsProven && known->Depth < frame.Depth))
                        && (known->IsLowerBound || known->Value <= alpha)
                        && (known->IsUpperBound || known->Value >= beta))
                    {
                        frame.IsProven = known->IsProven;
                        return sign * known->Value;
                    }
                    frame.BestMove = known->BestMove;
                }
            }

            Open(frame);
            frame.Turn = turn;
            frame.Sign = sign;
            frame.Best = -Unbounded;
            frame.FirstAlpha = frame.Alpha = OneMoveLater(alpha);
            frame.Beta = -OneMoveLater(-beta);
            frame.UnorderedFrom = prunes ? 0 : int.MaxValue;
            if (turn == Game.Chance) OpenChance(frame);
            if (frame.BestMove != NoMove) TryBestMoveFirst(frame);
            return Unknown;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private ulong PathBelow(SearchFrame? parent) =>
            parent == null ? 1UL + firstMove : parent.Key + (uint)parent.Move;

        private void OpenChance(SearchFrame frame)
        {
            (frame.FirstAlpha, frame.Alpha, frame.Beta) = (-Unbounded, -Unbounded, Unbounded);
            (frame.UnorderedFrom, frame.WeightedSum, frame.Weight, HasMetChance) = (int.MaxValue, 0, 0, true);
        }

        private static void TryBestMoveFirst(SearchFrame frame)
        {
            for (int index = 0; index < frame.Count; index++)
            {
                if (frame.Moves[index] != frame.BestMove) continue;
                BringForward(frame.Moves, index, 0);
                if (frame.UnorderedFrom == 0) frame.UnorderedFrom = 1;
                return;
            }
        }

        /// <summary>Brings the most promising of the remaining moves forward.</summary>
        private void Pick(SearchFrame frame)
        {
            int[] moves = frame.Moves;
            uint[] merits = history;
            // A merit above an index that counts down, so that the first of the best wins with no branch to mispredict.
            long best = 0;
            for (int at = frame.Index, count = frame.Count, sign = frame.Sign; at < count; at++)
            {
                long gain = ((long)merits[HistorySlot(moves[at], sign)] << 16) + (0xFFFF - at) - best;
                best += gain & ~(gain >> 63);
            }
            BringForward(moves, 0xFFFF - ((int)best & 0xFFFF), frame.Index);
        }

        /// <summary>Plays a frame's next move.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private void Descend(SearchFrame frame)
        {
            int index = frame.Index;
            if (index >= frame.UnorderedFrom && index < MovesPickedByHistory && index < frame.Count - 1) Pick(frame);
            frame.IsScouting = index > 0 && frame.Beta - frame.Alpha > 1 && prunes && frame.Turn != Game.Chance;
            Ask(frame);
            Play(frame, frame.Moves[index]);
        }

        /// <summary>Sets the window for the move that a frame is trying.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private void Ask(SearchFrame frame)
        {
            int alpha = prunes ? frame.Alpha : -Unbounded, beta = frame.IsScouting ? alpha + 1 : frame.Beta;
            low = frame.Sign > 0 ? alpha : -beta;
            high = frame.Sign > 0 ? beta : -alpha;
            frame.Child!.WantsLine = frame.WantsLine && !frame.IsScouting;
        }

        /// <summary>Gives a frame the value of its move. Returns its own, or else readies the frame below.</summary>
        private int Receive(SearchFrame frame, int value)
        {
            value *= frame.Sign;
            if (frame.IsScouting && frame.Alpha < value && value < frame.Beta)
            {
                frame.IsScouting = false;
                Ask(frame);
                return Unknown;
            }
            Undo(frame);
            SearchFrame child = frame.Child!;
            frame.IsProven &= child.IsProven;
            if (frame.Turn == Game.Chance)
            {
                long weight = Weight(frame.Move);
                frame.Best = (int)((frame.WeightedSum += value * weight) / (frame.Weight += weight));
            }
            else if (value > frame.Best)
            {
                frame.Best = value;
                if (value > frame.Alpha)
                {
                    frame.Alpha = value;
                    frame.BestMove = frame.Move;
                    if (frame.WantsLine) frame.SetLine(frame.Move, child.LineCount);
                }
            }
            if (frame.Best >= frame.Beta)
            {
                frame.IsProven = child.IsProven;
            }
            else if (++frame.Index < frame.Count)
            {
                Descend(frame);
                return Unknown;
            }
            return Close(frame);
        }

        /// <summary>Tries the moves of a frame one move from the horizon. False if it must pause.</summary>
        private bool ScanLeaves(SearchFrame frame)
        {
            if (frame.Index == 0 && frame.UnorderedFrom == 0) Pick(frame);
            for (int index = frame.Index; index < frame.Count; index++)
            {
                if (!Spend())
                {
                    frame.Index = index;
                    return false;
                }
                Play(frame, frame.Moves[index]);
                int value = frame.Sign * Score(Player);
                bool cutsOff = value >= frame.Beta;
                // Once one leaf is unproven, only a cutoff needs to know whether the game is over.
                if (cutsOff || frame.IsProven) frame.IsProven = Turn() == Game.Over;
                Undo(frame);
                if (value <= frame.Best) continue;
                frame.Best = value;
                frame.BestMove = frame.Move;
                if (cutsOff) break;
            }
            if (frame.WantsLine) frame.SetLine(frame.BestMove, 0);
            return true;
        }

        /// <summary>Remembers what a frame has found, and returns its value.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private int Close(SearchFrame frame)
        {
            if (frame.Best >= frame.Beta)
            {
                ref uint merit = ref history[HistorySlot(frame.BestMove, frame.Sign)];
                uint raised = merit + (uint)(frame.Depth * frame.Depth);
                merit = raised < merit ? uint.MaxValue : raised;
            }
            int value = OneMoveEarlier(frame.Best);
            if (frame.Depth >= leastKeyedDepth) table.Put(frame, value);
            return frame.Sign * value;
        }
    }
}
