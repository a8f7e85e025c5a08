#nullable enable
using System;
using UnityEngine;
using UnityEngine.Events;

namespace Igra.Components
{
    /// <summary>A game of match-3, with its animation and its hint. Events are raised as the animation reaches them.</summary>
    [AddComponentMenu("Igra/Match-3 Game"), DisallowMultipleComponent, Manual("unity-gameplay")]
    public sealed class Match3Game : SteppedBehaviour
    {
        [Tooltip("Empty plays without end on 8 by 8 cells. Make one with Create > Igra > Match-3 Settings.")]
        public Match3Settings? settings;

        [Tooltip("The same seed and moves give the same game. With 0, each game gets a new seed, unless stepping is manual.")]
        public int seed;

        [Tooltip("With the points of one match or blast.")]
        public UnityEvent<int> onScored = new UnityEvent<int>();

        [Tooltip("With the colour of a piece that has left the board.")]
        public UnityEvent<int> onCleared = new UnityEvent<int>();

        [Tooltip("A move has been played out.")]
        public UnityEvent onSettled = new UnityEvent();

        [Tooltip("True if the goals were met, and false if the moves ran out.")]
        public UnityEvent<bool> onEnded = new UnityEvent<bool>();

        private Match3Settings? inUse;
        private Match3Board? board;
        private Match3Animation? motion;
        private float idle;
        private bool isPlayingOut;

        /// <summary>Each thing that happens on the board, for sounds and effects of your own.</summary>
        public event Action<Match3Event>? Happened;

        /// <summary>With the points of one match or blast.</summary>
        public event Action<int>? Scored;

        /// <summary>A move has been played out.</summary>
        public event Action? Settled;

        /// <summary>True if the goals were met, and false if the moves ran out.</summary>
        public event Action<bool>? Ended;

        /// <summary>The board, which is ahead of the animation. Change it through this component.</summary>
        public Match3Board Board => Prepared(ref board);

        /// <summary>Where everything should be drawn now.</summary>
        public Match3Animation Animation => Prepared(ref motion);

        /// <summary>The asset, or the defaults if there is none.</summary>
        public Match3Settings Settings => Prepared(ref inUse);

        /// <summary>The move to suggest to an idle player, or null.</summary>
        public Match3Move? Hint { get; private set; }

        /// <summary>How bright the hint is now, from 0 to 1.</summary>
        public float HintBlink => Hint == null ? 0 : 0.5f - 0.5f * Mathf.Cos(7 * (idle - Settings.hintDelay));

        /// <summary>Whether it is waiting for a move.</summary>
        public bool AcceptsMoves => !Animation.IsBusy && Board.State == Match3State.Playing;

        /// <summary>Whether the game has ended, and its last move has been shown.</summary>
        public bool IsOver => !Animation.IsBusy && Board.State != Match3State.Playing;

        /// <summary>Swaps two neighbours. False if that is not legal now; pieces that make no match spring back.</summary>
        public bool Swap(Cell from, Cell to)
        {
            bool areNeighbors = Mathf.Abs(from.X - to.X) + Mathf.Abs(from.Y - to.Y) == 1;
            if (!AcceptsMoves || !areNeighbors || !Board[from].HasPiece || !Board[to].HasPiece) return false;
            bool isLegal = Board.Swap(from, to);
            if (isLegal) PlayOut();
            else Animation.Refuse(from, to, Settings.swapSeconds);
            return isLegal;
        }

        /// <summary>A booster: strikes a cell at no cost in moves. False if the board is busy or the game is over.</summary>
        public bool Strike(Cell cell)
        {
            if (!AcceptsMoves) return false;
            Board.ClearCell(cell);
            PlayOut();
            return true;
        }

        /// <summary>Deals a new board, and takes in any changed settings.</summary>
        public void NewGame() => Rebuild();

        /// <summary>The board after its last move, with its score and the pieces to come.</summary>
        public byte[] Save() => Board.Save();

        /// <summary>Carries on from a save. A damaged one throws, and changes nothing.</summary>
        public void Load(byte[] save)
        {
            Prepare();
            Match3Board loaded = Own(Match3Board.Load(save));
            Drop(board);
            Adopt(loaded);
        }

        protected override void Create()
        {
            inUse = settings != null ? settings : Own(ScriptableObject.CreateInstance<Match3Settings>());
            motion = new Match3Animation(Report);
            Adopt(Own(inUse.Deal((uint)(seed != 0 || manualStep ? seed : Guid.NewGuid().GetHashCode()))));
        }

        protected override byte[] Snapshot() => Save();

        protected override void Restore(byte[] snapshot) => Load(snapshot);

        protected override void Advance(float seconds)
        {
            Animation.Advance(seconds, Settings.swapSeconds);
            if (Animation.IsBusy) return;
            idle += seconds;
            if (Hint == null && Settings.hintDelay > 0 && idle >= Settings.hintDelay && AcceptsMoves) Hint = Board.Hint();
            if (!isPlayingOut) return;
            isPlayingOut = false;
            Match3State state = Board.State;
            Settled?.Invoke();
            onSettled.Invoke();
            if (state == Match3State.Playing) return;
            Ended?.Invoke(state == Match3State.Won);
            onEnded.Invoke(state == Match3State.Won);
        }

        private void Adopt(Match3Board dealt)
        {
            (board, Hint, idle, isPlayingOut) = (dealt, null, 0, false);
            motion!.Reset(dealt);
        }

        private void PlayOut()
        {
            (Hint, idle, isPlayingOut) = (null, 0, true);
            Animation.Enqueue(Board.Events);
        }

        private void Report(Match3Event change)
        {
            Happened?.Invoke(change);
            if (change.Kind == Match3EventKind.Cleared) onCleared.Invoke(change.Color);
            if (change.Kind != Match3EventKind.Scored) return;
            Scored?.Invoke(change.Value);
            onScored.Invoke(change.Value);
        }
    }
}
