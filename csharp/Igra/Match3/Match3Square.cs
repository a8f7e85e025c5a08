#nullable enable
using System;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>What a piece does when it is cleared.</summary>
    public enum Match3Bonus : uint
    {
        /// <summary>Nothing: a plain piece.</summary>
        None = IGRA_MATCH3_BONUS_NONE,
        /// <summary>Clears its row. Four in a row leave one.</summary>
        Row = IGRA_MATCH3_BONUS_ROW,
        /// <summary>Clears its column. Four in a column leave one.</summary>
        Column = IGRA_MATCH3_BONUS_COLUMN,
        /// <summary>Clears the square round it. An L or a T leaves one.</summary>
        Bomb = IGRA_MATCH3_BONUS_BOMB,
        /// <summary>Has no colour, and clears all the pieces of one. Five in a line leave one.</summary>
        ColorBomb = IGRA_MATCH3_BONUS_COLOR_BOMB,
    }

    public partial struct Match3Square
    {
        /// <summary>A plain piece of a drawn colour.</summary>
        public static Match3Square Any => Of(IgraLibrary.NoId);

        /// <summary>Whether the cell has a piece.</summary>
        public readonly bool HasPiece => Piece != IgraLibrary.NoId;

        /// <summary>A piece of one colour.</summary>
        public static Match3Square Of(int color, Match3Bonus bonus = Match3Bonus.None) =>
            new Match3Square { Piece = IgraLibrary.NoId, Color = color, Bonus = bonus };

        /// <summary>
        /// The square that a character of a layout stands for: '.' any piece, 'A' to 'Z' a colour, '#' a hole, '1'
        /// to '9' a blocker's layers, and '~' or '=' any piece on one or two layers of ice.
        /// </summary>
        public static Match3Square Parse(char symbol)
        {
            Match3Square square = Any;
            if (symbol >= 'A' && symbol <= 'Z') square.Color = symbol - 'A';
            else if (symbol >= '1' && symbol <= '9') square.Blocker = symbol - '0';
            else if (symbol == '~' || symbol == '=') square.Ice = symbol == '~' ? 1 : 2;
            else if (symbol == '#') square.IsHole = true;
            else if (symbol != '.') throw new FormatException($"'{symbol}' is not one of . A-Z # 1-9 ~ =");
            return square;
        }
    }
}
