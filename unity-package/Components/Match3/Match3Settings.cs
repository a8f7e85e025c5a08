#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>How one colour of piece looks.</summary>
    [Serializable]
    public struct Match3Look
    {
        [Tooltip("Of the gem, and of its sparks.")]
        public Color color;

        [Tooltip("Empty draws a gem, whose cut differs from colour to colour.")]
        public Sprite? sprite;

        /// <summary>A gem of a colour.</summary>
        public Match3Look(float red, float green, float blue) => (color, sprite) = (new Color(red, green, blue), null);
    }

    /// <summary>Everything about a match-3 level: its board, rules, goals, looks and pace.</summary>
    [CreateAssetMenu(menuName = "Igra/Match-3 Settings", fileName = "Match3Settings"), Manual("unity-gameplay")]
    public sealed class Match3Settings : ScriptableObject
    {
        [Header("Board"), Range(3, 32), Tooltip("Used when there is no layout.")]
        public int width = 8;

        [Range(3, 32), Tooltip("Used when there is no layout.")]
        public int height = 8;

        [TextArea, Tooltip("A line for each row: . is any piece, A to Z a colour, # a hole, 1 to 9 a blocker, ~ and = ice.")]
        public string layout = "";

        [Tooltip("One for each colour, and at least three.")]
        public List<Match3Look> pieces = new List<Match3Look>
        {
            new Match3Look(0.95f, 0.25f, 0.33f), new Match3Look(0.2f, 0.6f, 1), new Match3Look(0.25f, 0.82f, 0.42f),
            new Match3Look(1, 0.78f, 0.15f), new Match3Look(0.72f, 0.4f, 0.98f),
        };

        [Header("Goals"), Min(0), Tooltip("Zero is no limit.")]
        public int moves;

        [Min(0), Tooltip("The points to reach. Zero asks for none.")]
        public int targetScore;

        [Tooltip("Winning takes every layer of the layout's ice and blockers.")]
        public bool clearLayers = true;

        [Header("Bonuses"), Tooltip("Four in a line leave a piece that clears a row or a column.")]
        public bool lineBonuses = true;

        [Tooltip("An L or a T leaves a bomb.")]
        public bool bombs = true;

        [Tooltip("Five in a line leave a piece that clears a colour.")]
        public bool colorBombs = true;

        [Tooltip("Two bonuses that are swapped together combine.")]
        public bool combos = true;

        [Min(0), Tooltip("For each cleared piece. Each further wave of a cascade adds as much again.")]
        public int pointsPerPiece = 10;

        [Header("Pace"), Min(0), Tooltip("The seconds that a swap takes. Clearing and falling keep in proportion.")]
        public float swapSeconds = 0.16f;

        [Min(0), Tooltip("The idle seconds before a move blinks. Zero never hints.")]
        public float hintDelay = 5;

        /// <summary>A new board for the caller to own.</summary>
        public Match3Board Deal(ulong seed)
        {
            Match3Options options = Match3Options.Default;
            (options.Colors, options.MoveLimit, options.PieceScore) = (pieces.Count, moves, pointsPerPiece);
            (options.LineBonuses, options.Bombs, options.ColorBombs, options.Combos) = (lineBonuses, bombs, colorBombs, combos);
            var goals = new List<Match3Goal>();
            if (targetScore > 0) goals.Add(new Match3Goal(Match3GoalKind.Score, targetScore));
            if (clearLayers && layout.IndexOfAny("~=".ToCharArray()) >= 0) goals.Add(new Match3Goal(Match3GoalKind.Ice));
            if (clearLayers && layout.IndexOfAny("123456789".ToCharArray()) >= 0) goals.Add(new Match3Goal(Match3GoalKind.Blockers));
            return string.IsNullOrWhiteSpace(layout) ? new Match3Board(seed, width, height, options, goals: goals.ToArray())
                : Match3Board.FromLayout(seed, layout, options, goals: goals.ToArray());
        }
    }
}
