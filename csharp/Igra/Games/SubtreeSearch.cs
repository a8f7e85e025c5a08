#nullable enable
using System;
using System.Runtime.CompilerServices;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>
    /// The inner loop of a search of an <see cref="IGameRules"/>. It runs here because a call from native code costs
    /// more than most rules do. This class pauses and resumes it, checks what the rules say, and takes moves back.
    /// </summary>
    internal abstract unsafe class SubtreeSearch
    {
        protected const int NoMove = -1;
        private const int NodesBetweenPolls = 32;

        protected readonly SearchFrame Root = new SearchFrame(null);
        protected IGameRules Rules = null!;
        protected int Player, Players;
        protected bool HasMetChance;

        private readonly Opponent owner;
        private SearchFrame paused;
        private long maxNodes, granted;
        /// <summary>How many of the granted nodes are left.</summary>
        private int left;

        protected SubtreeSearch(Opponent owner) => (this.owner, paused) = (owner, Root);

        public void Run(IGameRules rules, int players, Subtree* subtree)
        {
            (Rules, Players, Player, HasMetChance) = (rules, players, subtree->Player, false);
            maxNodes = subtree->MaxNodes;
            granted = left = (int)Math.Min(maxNodes, NodesBetweenPolls);
            try
            {
                if (subtree->IsResumed == 0) (paused, Root.Depth) = (Root, subtree->Depth);
                for (SearchFrame frame = Root; frame != paused; frame = frame.Child!) Play(frame, frame.Move);
                SearchFrame? unfinished = Search(paused, subtree);
                (subtree->Nodes, subtree->HasMetChance) = (granted - left, HasMetChance ? 1 : 0);
                if (unfinished == null)
                {
                    (subtree->IsDone, subtree->IsExact) = (1, Root.IsProven ? 1 : 0);
                    subtree->LineCount = Root.LineCount;
                    for (int at = 0; at < Root.LineCount; at++) ((int*)subtree->Line)[at] = Root.Line[at];
                    return;
                }
                paused = unfinished;
                for (SearchFrame? frame = paused.Parent; frame != null; frame = frame.Parent) Undo(frame);
            }
            catch
            {
                Unwind();
                throw;
            }
            finally
            {
                Rules = null!;
            }
        }

        /// <summary>Carries on at a frame. Writes the value and returns null, or returns where it paused.</summary>
        protected abstract SearchFrame? Search(SearchFrame frame, Subtree* subtree);

        /// <summary>A value as seen from one move earlier. Wins and losses shrink.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        protected static int OneMoveEarlier(int value) =>
            value > Game.MaxScore ? value - 1 : value < -Game.MaxScore ? value + 1 : value;

        /// <summary>Counts one node, unless the search must pause first.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        protected bool Spend() => --left >= 0 || Grant();

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        protected void Play(SearchFrame frame, int move)
        {
            if (move == NoMove) RefuseMoves(frame.Count);
            Rules.Play(frame.Move = move);
            frame.IsPlayed = true;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        protected void Undo(SearchFrame frame)
        {
            frame.IsPlayed = false;
            Rules.Undo(frame.Move);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        protected int Turn()
        {
            int turn = Rules.Turn;
            if (turn < Game.Chance || turn >= Players) RefuseTurn(turn);
            return turn;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        protected int Score(int player)
        {
            int score = Rules.Score(player);
            if ((uint)(score + Game.MaxScore) > 2 * Game.MaxScore) RequireEnd(score);
            return score;
        }

        protected int Weight(int move)
        {
            int weight = Rules is IChanceGame weighted ? weighted.Weight(move) : 1;
            if (weight > 0) return weight;
            throw Refusal("weight", $"{weight} for move {(uint)move}, but must be positive");
        }

        /// <summary>Lists a frame's moves, and readies the frame below it.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        protected void Open(SearchFrame frame)
        {
            frame.MoveList.Clear();
            Rules.GetLegalMoves(frame.MoveList);
            object storage = frame.MoveList.Storage();
            if (storage != frame.Moves) frame.Moves = (int[])storage;
            int count = frame.MoveList.Count;
            if ((uint)(count - 1) >= IGRA_MAX_MOVES) RefuseMoves(count);
            frame.Count = count;
            frame.Index = 0;
            frame.IsProven = true;
            (frame.Child ??= new SearchFrame(frame)).Depth = frame.Depth - 1;
        }

        private static IgraException Refusal(string member, string reason) => new IgraException(
            Status.InvalidArgument, $"{nameof(igra_opponent_think_subtrees)}: `rules.{member}` gave {reason}");

        private static void RefuseMoves(int count) => throw Refusal("moves",
            count == 0 ? "no move, but the game is not over: make a pass a move"
            : count > IGRA_MAX_MOVES ? $"more than the limit of {IGRA_MAX_MOVES} moves"
            : "-1, which stands for no move");

        private void RefuseTurn(int turn) => throw Refusal("turn", $"{turn}, but there are {Players} players");

        private void RequireEnd(int score)
        {
            if ((score == Game.Win || score == Game.Loss) && Turn() == Game.Over) return;
            throw Refusal("score", $"{score}, past ±{Game.MaxScore} and not a win or loss at the end");
        }

        private bool Grant()
        {
            int more = owner.TakeInterruption() ? 0 : (int)Math.Min(maxNodes - granted, NodesBetweenPolls);
            (granted, left) = (granted + more, Math.Max(more - 1, 0));
            return more > 0;
        }

        private void Unwind()
        {
            SearchFrame deepest = Root;
            while (deepest.IsPlayed) deepest = deepest.Child!;
            for (SearchFrame? frame = deepest.Parent; frame != null; frame = frame.Parent)
            {
                // The caller hears of the first failure, and the other moves must still be taken back.
                try { Undo(frame); }
                catch (Exception) { }
            }
        }
    }
}
