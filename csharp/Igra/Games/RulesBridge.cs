#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using static Igra.Native.NativeMethods;
#if UNITY_5_3_OR_NEWER
using AOT;
#endif

namespace Igra
{
    /// <summary>
    /// Lends an <see cref="IGameRules"/> to one native call. Ahead-of-time compilers can call back only into static
    /// methods with the attribute, and no exception may pass through native frames.
    /// </summary>
    internal sealed unsafe class RulesBridge : IDisposable
    {
        // A function pointer is valid only while its delegate lives.
        private static readonly List<Delegate> Delegates = new List<Delegate>();
        private static readonly GameCallbacks Callbacks = new GameCallbacks
        {
            StructSize = sizeof(GameCallbacks),
            Turn = Keep(new Query(Turn)),
            Moves = Keep(new Listing(Moves)),
            Play = Keep(new Change(Play)),
            Undo = Keep(new Change(Undo)),
            Score = Keep(new Rating(Score)),
            Hash = Keep(new Hashing(Hash)),
            Weight = Keep(new Rating(Weight)),
            Deal = Keep(new Dealing(Deal)),
            Undeal = Keep(new Undealing(Undeal)),
        };
        private static readonly SubtreeCallback Subtrees = new SubtreeCallback { Search = Keep(new Searching(Search)) };

        [ThreadStatic] private static RulesBridge? spare;

        private readonly List<int> moves = new List<int>();
        private IGameRules game = null!;
        private IHashedGame? hashed;
        private Opponent? opponent;
        private int players;
        private GCHandle self;
        private int* failed;
        private Exception? firstException;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate int Query(IntPtr user);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate int Listing(IntPtr user, int* moves);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void Change(IntPtr user, int move);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate int Rating(IntPtr user, int argument);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate ulong Hashing(IntPtr user);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void Dealing(IntPtr user, int observer, ulong seed);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void Undealing(IntPtr user);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void Searching(IntPtr user, void* subtree);

        public static RulesBridge Open(IGameRules game, GameCallbacks* table, int* failed)
        {
            if (game == null) throw new ArgumentNullException(nameof(game));
            *table = Callbacks;
            table->Players = game is IMultiplayerGame many ? Interop.Unsigned(many.Players, nameof(many.Players)) : 2;
            if (!(game is IHashedGame)) table->Hash = null;
            if (!(game is IChanceGame)) table->Weight = null;
            if (!(game is IHiddenGame))
            {
                table->Deal = null;
                table->Undeal = null;
            }

            RulesBridge bridge = spare ?? new RulesBridge();
            spare = null;
            (bridge.game, bridge.hashed, bridge.self) = (game, game as IHashedGame, GCHandle.Alloc(bridge));
            bridge.players = table->Players;
            table->Failed = bridge.failed = failed;
            table->User = (void*)GCHandle.ToIntPtr(bridge.self);
            return bridge;
        }

        /// <summary>The callback by which this opponent searches the game's subtrees in C#.</summary>
        public SubtreeCallback SubtreesFor(Opponent searcher)
        {
            opponent = searcher;
            return Subtrees;
        }

        /// <summary>Throws what the game threw, if anything, with its own stack trace.</summary>
        public void Rethrow()
        {
            if (firstException != null) ExceptionDispatchInfo.Capture(firstException).Throw();
        }

        public void Dispose()
        {
            self.Free();
            (game, hashed, opponent, firstException) = (null!, null, null, null);
            spare = this;
        }

        private static void* Keep(Delegate callback)
        {
            Delegates.Add(callback);
            return (void*)Marshal.GetFunctionPointerForDelegate(callback);
        }

        private static RulesBridge From(IntPtr user) => (RulesBridge)GCHandle.FromIntPtr(user).Target!;

        [MonoPInvokeCallback(typeof(Query))]
        private static int Turn(IntPtr user)
        {
            RulesBridge bridge = From(user);
            try { return bridge.game.Turn; }
            catch (Exception exception) { return bridge.Fail(exception); }
        }

        [MonoPInvokeCallback(typeof(Listing))]
        private static int Moves(IntPtr user, int* moves)
        {
            RulesBridge bridge = From(user);
            try { return bridge.WriteMoves(moves); }
            catch (Exception exception) { return bridge.Fail(exception); }
        }

        [MonoPInvokeCallback(typeof(Change))]
        private static void Play(IntPtr user, int move)
        {
            RulesBridge bridge = From(user);
            try { bridge.game.Play(move); }
            catch (Exception exception) { bridge.Fail(exception); }
        }

        [MonoPInvokeCallback(typeof(Change))]
        private static void Undo(IntPtr user, int move)
        {
            RulesBridge bridge = From(user);
            try { bridge.game.Undo(move); }
            catch (Exception exception) { bridge.Fail(exception); }
        }

        [MonoPInvokeCallback(typeof(Rating))]
        private static int Score(IntPtr user, int player)
        {
            RulesBridge bridge = From(user);
            try { return bridge.game.Score(player); }
            catch (Exception exception) { return bridge.Fail(exception); }
        }

        [MonoPInvokeCallback(typeof(Hashing))]
        private static ulong Hash(IntPtr user)
        {
            RulesBridge bridge = From(user);
            try { return bridge.hashed!.Hash; }
            catch (Exception exception) { return (ulong)bridge.Fail(exception); }
        }

        [MonoPInvokeCallback(typeof(Rating))]
        private static int Weight(IntPtr user, int move)
        {
            RulesBridge bridge = From(user);
            try { return ((IChanceGame)bridge.game).Weight(move); }
            catch (Exception exception) { return bridge.Fail(exception); }
        }

        [MonoPInvokeCallback(typeof(Dealing))]
        private static void Deal(IntPtr user, int observer, ulong seed)
        {
            RulesBridge bridge = From(user);
            try { ((IHiddenGame)bridge.game).Deal(observer, seed); }
            catch (Exception exception) { bridge.Fail(exception); }
        }

        [MonoPInvokeCallback(typeof(Undealing))]
        private static void Undeal(IntPtr user)
        {
            RulesBridge bridge = From(user);
            try { ((IHiddenGame)bridge.game).Undeal(); }
            catch (Exception exception) { bridge.Fail(exception); }
        }

        [MonoPInvokeCallback(typeof(Searching))]
        private static void Search(IntPtr user, void* subtree)
        {
            RulesBridge bridge = From(user);
            var asked = (Subtree*)subtree;
            try { bridge.opponent!.SearchFor(asked->Algorithm).Run(bridge.game, bridge.players, asked); }
            catch (Exception exception) { bridge.Fail(exception); }
        }

        private int WriteMoves(int* to)
        {
            moves.Clear();
            game.GetLegalMoves(moves);
            // The library refuses a list that is too long by its count alone.
            moves.AsSpan().TryCopyTo(new Span<int>(to, IGRA_MAX_MOVES));
            return moves.Count;
        }

        private int Fail(Exception exception)
        {
            firstException ??= exception;
            *failed = 1;
            return 0;
        }
#if !UNITY_5_3_OR_NEWER

        /// <summary>Mono's ahead-of-time compiler knows this attribute by its name.</summary>
        [AttributeUsage(AttributeTargets.Method)]
        private sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type signature)
            {
            }
        }
#endif
    }
}
