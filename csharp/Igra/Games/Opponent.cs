#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Threading;
using Igra.Native;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>
    /// A computer player, for a built-in <see cref="Game"/> or for your own <see cref="IGameRules"/>.
    /// A position, options and seed always give the same move, however the search is sliced.
    /// </summary>
    public sealed unsafe class Opponent : NativeObject<OpponentView>, IRollbackObject
    {
        private const long NodesBetweenTokenChecks = 4096;

        private OpponentOptions options;
        private SubtreeSearch? alphaBeta, maxN;
        /// <summary>Makes a search in C# return to the library, which knows whether it has been cancelled.</summary>
        private volatile bool isInterrupted;

        /// <summary>An opponent with these options, or else at full strength.</summary>
        public Opponent(OpponentOptions? options = null)
        {
            OpponentOptions chosen = this.options = options ?? OpponentOptions.Default;
            Check(igra_opponent_create(&chosen, out IgraOpponent handle));
            Bits = handle.bits;
        }

        /// <summary>An opponent from 0, a beginner, to 1, full strength. The seed varies its play.</summary>
        public Opponent(float difficulty, ulong seed = 0) : this(OptionsFor(difficulty, seed))
        {
        }

        private Opponent(ReadOnlySpan<byte> bytes)
        {
            IgraOpponent handle;
            fixed (byte* from = bytes.Pinnable()) Check(igra_opponent_load(from, bytes.Length, out handle));
            Bits = handle.bits;
            Refresh();
        }

        /// <summary>How it searches. A change starts an unfinished search again.</summary>
        public OpponentOptions Options
        {
            get => options;
            set
            {
                Check(igra_opponent_set_options(Handle, &value));
                options = value;
            }
        }

        /// <inheritdoc cref="OpponentOptions.Difficulty"/>
        public float Difficulty
        {
            get => options.Difficulty;
            set
            {
                OpponentOptions changed = options;
                changed.Difficulty = value;
                Options = changed;
            }
        }

        internal new OpponentView View => new OpponentView(Handle);

        private protected override OpponentView LendView() => View;

        private IgraOpponent Handle => new IgraOpponent { bits = Bits };

        /// <summary>
        /// Searches up to this many positions, or with 0 to the end. It carries on with an unfinished search of the
        /// same position, and otherwise starts one. The game is left as it was.
        /// </summary>
        public Decision Think(Game game, long sliceNodes = 0)
        {
            if (game == null) throw new ArgumentNullException(nameof(game));
            if (game.IsDisposed) throw new ObjectDisposedException(nameof(Game));
            Check(View.Think(game.View, Interop.Budget(sliceNodes, nameof(sliceNodes)), out Decision decision));
            GC.KeepAlive(game);
            return decision;
        }

        /// <summary>
        /// Like <see cref="Think(Game, long)"/>, for your own game. An exception from the game stops the search and
        /// is thrown from here, once the search's moves have been taken back.
        /// </summary>
        public Decision Think(IGameRules game, long sliceNodes = 0)
        {
            long budget = Interop.Budget(sliceNodes, nameof(sliceNodes));
            GameCallbacks table;
            int failed = 0;
            using RulesBridge bridge = RulesBridge.Open(game, &table, &failed);
            SubtreeCallback search = bridge.SubtreesFor(this);
            Status status = igra_opponent_think_subtrees(Handle, &table, &search, budget, out Decision decision);
            bridge.Rethrow();
            Check(status);
            return decision;
        }

        /// <summary>Searches for about this long. Call it each frame until the decision is done.</summary>
        public Decision ThinkFor(Game game, double milliseconds) => ThinkUntil(game, null, milliseconds, default);

        /// <inheritdoc cref="ThinkFor(Game, double)"/>
        public Decision ThinkFor(IGameRules game, double milliseconds) => ThinkUntil(null, game, milliseconds, default);

        /// <summary>Searches to the end, or until the token is cancelled. That returns the best move so far.</summary>
        public Decision Think(Game game, CancellationToken token) =>
            ThinkUntil(game, null, double.PositiveInfinity, token);

        /// <inheritdoc cref="Think(Game, CancellationToken)"/>
        public Decision Think(IGameRules game, CancellationToken token) =>
            ThinkUntil(null, game, double.PositiveInfinity, token);

        /// <summary>Stops the slice that is running, if there is one. It returns its best move so far.</summary>
        public void Cancel()
        {
            Check(igra_opponent_cancel(Handle));
            isInterrupted = true;
        }

        /// <summary>
        /// Drops an unfinished search. Needed only when a game without a hash changes between slices.
        /// </summary>
        public void Restart() => Check(igra_opponent_restart(Handle));

        /// <summary>
        /// The expected moves, starting with the chosen one. It stops at chance, secrets and mistakes.
        /// </summary>
        public List<int> Line()
        {
            var items = new List<int>();
            GetLine(items);
            return items;
        }

        /// <summary>Like <see cref="Line()"/>, but replaces the caller's list.</summary>
        public void GetLine(List<int> moves)
        {
            for (var list = new ListFill<int>(moves); list.Continues; list.Finish(Fits(list.Status)))
            {
                fixed (int* to = list.Room) list.Status = View.Line(to, list.Room.Length, out list.Needed);
            }
        }

        /// <summary>
        /// Every legal move and its value, best first, if <see cref="OpponentOptions.ValuesEveryMove"/> is on.
        /// </summary>
        public List<MoveValue> MoveValues()
        {
            var items = new List<MoveValue>();
            GetMoveValues(items);
            return items;
        }

        /// <summary>Like <see cref="MoveValues()"/>, but replaces the caller's list.</summary>
        public void GetMoveValues(List<MoveValue> values)
        {
            for (var list = new ListFill<MoveValue>(values); list.Continues; list.Finish(Fits(list.Status)))
            {
                fixed (MoveValue* to = list.Room) list.Status = View.MoveValues(to, list.Room.Length, out list.Needed);
            }
        }

        /// <summary>Becomes the same as another.</summary>
        public void CopyFrom(Opponent source) =>
            Copied(igra_opponent_copy(Handle, new IgraOpponent { bits = BitsOf(source) }), source);

        /// <inheritdoc/>
        public ulong Hash() => Hashed(igra_opponent_hash(Handle, out ulong hash), hash);

        /// <inheritdoc/>
        public byte[] Save() => Saved();

        /// <summary>One that carries on as the saved one would.</summary>
        public static Opponent Load(ReadOnlySpan<byte> bytes) => new Opponent(bytes);

        internal override void Refresh()
        {
            fixed (OpponentOptions* to = &options) Check(igra_opponent_get_options(Handle, to, sizeof(OpponentOptions)));
        }

        internal SubtreeSearch SearchFor(SearchAlgorithm algorithm) => algorithm == SearchAlgorithm.MaxN
            ? maxN ??= new MaxNSearch(this)
            : alphaBeta ??= new AlphaBetaSearch(this);

        internal bool TakeInterruption()
        {
            if (!isInterrupted) return false;
            isInterrupted = false;
            return true;
        }

        private protected override Status SaveTo(byte* bytes, int capacity, out int needed) =>
            igra_opponent_save(Handle, bytes, capacity, out needed);

        private protected override void Destroy(ulong handle)
        {
            igra_opponent_destroy(new IgraOpponent { bits = handle });
            isInterrupted = true;
        }

        private static OpponentOptions OptionsFor(float difficulty, ulong seed)
        {
            Interop.Load();
            OpponentOptions options = OpponentOptions.Default;
            (options.Difficulty, options.Seed) = (difficulty, seed);
            return options;
        }

        // Each slice aims at half the time that is left, going by the speed of the one before.
        private Decision ThinkUntil(Game? game, IGameRules? rules, double milliseconds, CancellationToken token)
        {
            if (!(milliseconds >= 0))
            {
                throw new ArgumentOutOfRangeException(nameof(milliseconds), milliseconds, "Must not be negative.");
            }
            double ticksLeft = milliseconds * Stopwatch.Frequency / 1000;
            for (long slice = 4, before = Stopwatch.GetTimestamp(); ;)
            {
                Decision decision = game != null ? Think(game, slice) : Think(rules!, slice);
                long now = Stopwatch.GetTimestamp(), spent = Math.Max(now - before, 1);
                (ticksLeft, before) = (ticksLeft - spent, now);
                if (!decision.IsDone && token.IsCancellationRequested) return decision.Cancelled();
                if (decision.IsDone || decision.WasCancelled || ticksLeft <= 0) return decision;
                double affordable = Math.Max(slice * ticksLeft / (2 * spent), 1);
                slice = (long)Math.Min(affordable, Math.Min(4 * slice, NodesBetweenTokenChecks));
            }
        }
    }
}
