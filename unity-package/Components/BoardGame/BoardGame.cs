#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Igra.Components
{
    /// <summary>The games of a <see cref="BoardGame"/>.</summary>
    public enum RowGame { TicTacToe, ConnectFour, Gomoku, Custom }

    /// <summary>XO, or another game of k in a row, against the opponent on its object or between two people.</summary>
    [AddComponentMenu("Igra/Board Game"), DisallowMultipleComponent, Manual("unity-gameplay")]
    public sealed class BoardGame : IgraBehaviour
    {
        /// <summary>The winner of a game that nobody has won.</summary>
        public const int Nobody = IgraLibrary.NoId;

        [Tooltip("Custom uses the settings below.")]
        public RowGame kind;

        [Range(1, 19), Tooltip("Of a custom board.")]
        public int width = 5, height = 5;

        [Range(2, 19), Tooltip("How many in a row win a custom game.")]
        public int inARow = 4;

        [Tooltip("Whether stones drop down the columns of a custom board.")]
        public bool gravity;

        [Tooltip("Either player has made this move: a cell, y * width + x, or with gravity a column.")]
        public UnityEvent<int> onMoved = new UnityEvent<int>();

        [Tooltip("With the winner, 0 or 1, or -1 for a draw.")]
        public UnityEvent<int> onEnded = new UnityEvent<int>();

        private readonly List<int> legal = new List<int>(), line = new List<int>();
        private byte[] cells = Array.Empty<byte>();
        private Game? game;
        private ComputerOpponent? opponent;

        /// <summary>Either player has made this move: a cell, y * width + x, or with gravity a column.</summary>
        public event Action<int>? Moved;

        /// <summary>With the winner, 0 or 1, or <see cref="Nobody"/> for a draw.</summary>
        public event Action<int>? Ended;

        /// <summary>The position, to read. Change it through this component.</summary>
        public Game Game => Prepared(ref game);

        /// <summary>The opponent on this object, or null if there is none or it is disabled.</summary>
        public ComputerOpponent? Opponent => opponent != null && opponent.enabled ? opponent : null;

        /// <summary>Whether stones drop down columns.</summary>
        public bool HasGravity { get; private set; }

        /// <summary>Whether the game is waiting for a person.</summary>
        public bool IsPersonsTurn => !Game.IsOver && Opponent?.player != Game.Turn;

        /// <summary>The cell that was filled last, or -1.</summary>
        public int LastCell { get; private set; } = -1;

        /// <summary>The player whose stone is in a cell, or <see cref="Nobody"/>. Row 0 is the bottom.</summary>
        public int OwnerOf(int cell) => Prepared(ref cells!)[cell] - 1;

        /// <summary>Whether a cell is in the line that won.</summary>
        public bool IsInWinningLine(int cell) => line.Contains(cell);

        /// <summary>The cell that a move at this one would fill, or -1 if that is not legal.</summary>
        public int Landing(int cell)
        {
            int columns = Game.Width, move = HasGravity && cell >= 0 ? cell % columns : cell;
            if (!legal.Contains(move)) return -1;
            while (cells[move] != 0) move += columns;
            return move;
        }

        /// <summary>Makes a person's move. False, with nothing changed, if it is illegal or out of turn.</summary>
        public bool Play(int move)
        {
            if (!IsPersonsTurn || !legal.Contains(move)) return false;
            Game.Play(move);
            Announce(move);
            return true;
        }

        /// <summary>Makes the move that a click on a cell stands for, which with gravity is its column.</summary>
        public bool PlayAt(int cell) => Play(HasGravity ? cell % Game.Width : cell);

        /// <summary>Clears the board, and takes in any changed settings.</summary>
        public void NewGame() => Rebuild();

        /// <summary>Takes moves back, to a person's last turn.</summary>
        public void Undo()
        {
            while (Game.Info.MovesPlayed > 0)
            {
                Game.Undo();
                if (IsPersonsTurn) break;
            }
            Adopt(Game);
        }

        /// <summary>The position and its history.</summary>
        public byte[] Save() => Game.Save();

        /// <summary>Takes a save of a game with the same settings. Any other throws, and changes nothing.</summary>
        public void Load(byte[] save)
        {
            if (!TryLoad(save)) throw new ArgumentException($"The save is of another game than this {kind}.", nameof(save));
        }

        protected override void Create()
        {
            if (TryGetComponent(out opponent)) opponent!.Moved += Announce;
            HasGravity = kind == RowGame.ConnectFour || (kind == RowGame.Custom && gravity);
            Adopt(Own(Deal()));
        }

        protected override void Release()
        {
            if (opponent is object) opponent.Moved -= Announce;
        }

        protected override byte[] Snapshot() => Save();

        // If the settings were changed during the game, a reload starts a new one.
        protected override void Restore(byte[] snapshot) => TryLoad(snapshot);

        private bool TryLoad(byte[] save)
        {
            using Game loaded = Game.Load(save), replay = Deal();
            List<int> moves = loaded.History();
            bool fits = (loaded.Info.Kind, loaded.Width, loaded.Height) == (GameKind.InARow, Game.Width, Game.Height);
            for (int i = 0; fits && i < moves.Count; i++)
            {
                fits = replay.LegalMoves().Contains(moves[i]);
                if (fits) replay.Play(moves[i]);
            }
            if (!fits || !replay.Board().AsSpan().SequenceEqual(loaded.Board())) return false;
            Game.Reset();
            moves.ForEach(Game.Play);
            Adopt(Game);
            return true;
        }

        private Game Deal() => kind switch
        {
            RowGame.TicTacToe => Game.TicTacToe(),
            RowGame.ConnectFour => Game.ConnectFour(),
            RowGame.Gomoku => Game.Gomoku(),
            _ => Game.InARow(width, height, inARow, gravity),
        };

        private void Adopt(Game position)
        {
            (game, cells, LastCell) = (position, position.Board(), -1);
            Read();
            if (opponent != null) opponent.Attach(position);
        }

        private void Read()
        {
            Game.GetBoard(cells);
            Game.GetLegalMoves(legal);
            Game.GetWinningLine(line);
        }

        private void Announce(int move)
        {
            LastCell = Landing(move);
            Read();
            (bool isOver, int winner) = (Game.IsOver, Game.Winner);
            Moved?.Invoke(move);
            onMoved.Invoke(move);
            if (!isOver) return;
            Ended?.Invoke(winner);
            onEnded.Invoke(winner);
        }
    }
}
