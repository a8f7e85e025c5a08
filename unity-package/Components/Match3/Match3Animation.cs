#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>A piece as it should be drawn now.</summary>
    public struct Match3Piece
    {
        /// <summary>The board's id for it.</summary>
        public int Id;

        /// <summary>From 0, or -1 for a colour bomb.</summary>
        public int Color;

        /// <summary>Its bonus.</summary>
        public Match3Bonus Bonus;

        /// <summary>In cells, with row 0 at the top. A piece that is falling in has a negative row.</summary>
        public Vector2 Position;

        /// <summary>1 at rest, and less while it appears or vanishes.</summary>
        public float Scale;

        internal Vector2 From, To;
        internal float FromScale, ToScale;
    }

    /// <summary>Plays a board's events one step after another, and so knows where everything is at any moment.</summary>
    public sealed class Match3Animation
    {
        private const float EffectSeconds = 0.8f;

        private readonly List<Match3Piece> pieces = new List<Match3Piece>();
        private readonly List<Match3Square> squares = new List<Match3Square>();
        private readonly List<(Match3Event Event, float Age)> effects = new List<(Match3Event, float)>(256);
        private readonly Queue<Match3Event> waiting = new Queue<Match3Event>(1024);
        private readonly Action<Match3Event> report;
        private Match3Event[] copied = new Match3Event[1024];
        private int width;
        private float elapsed, duration;
        private bool isInStep, isFalling, springsBack;

        internal Match3Animation(Action<Match3Event> report) => this.report = report;

        /// <summary>The pieces, those that are vanishing included.</summary>
        public IReadOnlyList<Match3Piece> Pieces => pieces;

        /// <summary>Recent events, for sparks and floating points. Each ages from 0 to 1.</summary>
        public IReadOnlyList<(Match3Event Event, float Age)> Effects => effects;

        /// <summary>The points that have been shown so far.</summary>
        public long Score { get; private set; }

        /// <summary>Whether the picture has yet to catch up with the board.</summary>
        public bool IsBusy => isInStep || waiting.Count > 0;

        /// <summary>A cell's hole, ice and blocker as they should be drawn now. Its piece is in <see cref="Pieces"/>.</summary>
        public Match3Square Ground(int x, int y) => squares[y * width + x];

        internal void Reset(Match3Board board)
        {
            (width, Score, isInStep) = (board.Width, (long)board.Score, false);
            board.GetSquares(squares);
            pieces.Clear();
            effects.Clear();
            waiting.Clear();
            for (int i = 0; i < squares.Count; i++)
            {
                if (squares[i].HasPiece) pieces.Add(Resting(squares[i].Piece, squares[i].Color, squares[i].Bonus, new Cell(i % width, i / width)));
            }
        }

        internal void Enqueue(ReadOnlySpan<Match3Event> events)
        {
            if (copied.Length < events.Length) copied = new Match3Event[2 * events.Length];
            // Some Monos cannot index a read-only span.
            events.CopyTo(copied);
            for (int i = 0; i < events.Length; i++) waiting.Enqueue(copied[i]);
        }

        /// <summary>Shows two pieces trying a swap that is not legal.</summary>
        internal void Refuse(Cell from, Cell to, float swapSeconds)
        {
            foreach (ref Match3Piece piece in pieces.AsSpan())
            {
                if (piece.To == At(from)) piece.To = At(to);
                else if (piece.To == At(to)) piece.To = At(from);
            }
            (elapsed, duration, isInStep, isFalling, springsBack) = (0, 2 * swapSeconds, true, false, true);
        }

        internal void Advance(float seconds, float swapSeconds)
        {
            for (int i = 0; i < effects.Count; i++) effects[i] = (effects[i].Event, effects[i].Age + seconds / EffectSeconds);
            effects.RemoveAll(effect => effect.Age >= 1);
            elapsed = isInStep ? elapsed + seconds : seconds;
            while (IsBusy)
            {
                if (!isInStep) BeginStep(swapSeconds);
                if (elapsed < duration)
                {
                    Pose(elapsed / duration);
                    return;
                }
                elapsed -= duration;
                EndStep();
            }
        }

        private static Vector2 At(Cell cell) => new Vector2(cell.X, cell.Y);

        private static Match3Piece Resting(int id, int color, Match3Bonus bonus, Cell cell) => new Match3Piece
        {
            Id = id,
            Color = color,
            Bonus = bonus,
            Position = At(cell),
            From = At(cell),
            To = At(cell),
            Scale = 1,
            FromScale = 1,
            ToScale = 1,
        };

        private void BeginStep(float swapSeconds)
        {
            (isInStep, isFalling, springsBack, duration) = (true, false, false, 0);
            for (int step = waiting.Peek().Step; waiting.Count > 0 && waiting.Peek().Step == step;)
            {
                Match3Event next = waiting.Dequeue();
                duration = Mathf.Max(duration, swapSeconds * Apply(next));
                if (next.Kind != Match3EventKind.Fell && next.Kind != Match3EventKind.Spawned) effects.Add((next, 0));
                report(next);
            }
        }

        /// <summary>Returns how long the event takes, in swaps.</summary>
        private float Apply(in Match3Event change)
        {
            switch (change.Kind)
            {
                case Match3EventKind.Scored:
                    Score += change.Value;
                    return 0;
                case Match3EventKind.BlockerHit:
                    squares.AsSpan()[change.To.Y * width + change.To.X].Blocker = change.Value;
                    return 1;
                case Match3EventKind.IceHit:
                    squares.AsSpan()[change.To.Y * width + change.To.X].Ice = change.Value;
                    return 1;
                case Match3EventKind.Triggered:
                    return 2;
                case Match3EventKind.Cleared:
                    Find(change).ToScale = 0;
                    return 1.25f;
                case Match3EventKind.Created:
                    Find(change).FromScale = 0;
                    return 1.25f;
                default:
                    ref Match3Piece piece = ref Find(change);
                    (piece.From, piece.To, piece.Color) = (At(change.From), At(change.To), change.Color);
                    isFalling = change.Kind == Match3EventKind.Fell || change.Kind == Match3EventKind.Spawned;
                    return isFalling ? Mathf.Sqrt(Mathf.Abs(change.To.Y - change.From.Y)) : change.Kind == Match3EventKind.Shuffled ? 4 : 1;
            }
        }

        /// <summary>The event's piece, which is added if it is new.</summary>
        private ref Match3Piece Find(in Match3Event change)
        {
            int index = 0;
            while (index < pieces.Count && pieces[index].Id != change.Piece) index++;
            if (index == pieces.Count) pieces.Add(Resting(change.Piece, change.Color, change.Bonus, change.To));
            return ref pieces.AsSpan()[index];
        }

        private void Pose(float time)
        {
            float eased = springsBack ? 0.4f * Mathf.Sin(time * Mathf.PI) : time * time * (3 - 2 * time), longest = 0;
            foreach (ref Match3Piece piece in pieces.AsSpan()) longest = Mathf.Max(longest, piece.To.y - piece.From.y);
            foreach (ref Match3Piece piece in pieces.AsSpan())
            {
                // All fall with one acceleration, so short drops land first and no piece passes another.
                piece.Position = !isFalling ? Vector2.Lerp(piece.From, piece.To, eased)
                    : new Vector2(piece.To.x, Mathf.Min(piece.From.y + longest * time * time, piece.To.y));
                piece.Scale = Mathf.Lerp(piece.FromScale, piece.ToScale, eased);
            }
        }

        private void EndStep()
        {
            isInStep = false;
            pieces.RemoveAll(piece => piece.ToScale == 0);
            foreach (ref Match3Piece piece in pieces.AsSpan())
            {
                piece.Position = piece.From = piece.To = springsBack ? piece.From : piece.To;
                piece.Scale = piece.FromScale = 1;
            }
        }
    }
}
