#nullable enable
using System.Collections.Generic;
using Igra.Native;

namespace Igra
{
    /// <summary>
    /// Your own turn-based game for two, and its current position. A move is any number but -1. A player may move
    /// twice in a row, and a pass is a move like any other. Members are called only on the thread that is searching.
    /// </summary>
    public interface IGameRules
    {
        /// <summary>The player to move, from 0, or <see cref="Game.Over"/> or <see cref="Game.Chance"/>.</summary>
        int Turn { get; }

        /// <summary>Adds the legal moves to an empty list: from 1 to 4,096, the likely best first.</summary>
        void GetLegalMoves(List<int> moves);

        /// <summary>Makes a legal move. If it throws, the move counts as not made.</summary>
        void Play(int move);

        /// <summary>Takes back the last move, which was this one.</summary>
        void Undo(int move);

        /// <summary>
        /// How good the position is for a player, within <see cref="Game.MaxScore"/> of 0.
        /// After the end it may be <see cref="Game.Win"/> or <see cref="Game.Loss"/>.
        /// </summary>
        int Score(int player);
    }

    /// <summary>A game whose positions have a hash, which lets a search use its table and so look further.</summary>
    public interface IHashedGame : IGameRules
    {
        /// <summary>A number that differs between positions, whose turn it is included.</summary>
        ulong Hash { get; }
    }

    /// <summary>A game for some other number of players than two.</summary>
    public interface IMultiplayerGame : IGameRules
    {
        /// <summary>From 1 to 8.</summary>
        int Players { get; }
    }

    /// <summary>A game in which the moves of chance are not all equally likely.</summary>
    public interface IChanceGame : IGameRules
    {
        /// <summary>How likely chance is to make this move, against the weights of the others. At least 1.</summary>
        int Weight(int move);
    }

    /// <summary>A game with secrets. A search looks only at positions made by <see cref="Deal"/>.</summary>
    public interface IHiddenGame : IGameRules
    {
        /// <summary>
        /// Sets aside all that the observer cannot see, and puts in its place a guess that depends only on what they
        /// have seen and on the seed.
        /// </summary>
        void Deal(int observer, ulong seed);

        /// <summary>Puts back what <see cref="Deal"/> set aside.</summary>
        void Undeal();
    }

    /// <summary>Tests your own game.</summary>
    public static unsafe class GameRules
    {
        /// <summary>
        /// Plays random games from the current position, and returns to it. Throws, with the member and the moves at
        /// fault, if an undo, a hash or a deal is wrong.
        /// </summary>
        public static void Check(IGameRules game, int games = 100, ulong seed = 0)
        {
            Interop.Load();
            GameCallbacks table;
            int failed = 0;
            using RulesBridge bridge = RulesBridge.Open(game, &table, &failed);
            Status status = NativeMethods.igra_game_rules_check(&table, seed, Interop.Unsigned(games, nameof(games)));
            bridge.Rethrow();
            Interop.Check(status);
        }
    }
}
