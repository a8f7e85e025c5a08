using System;
using System.Linq;
using Igra;

namespace HexTactics
{
    /// <summary>You play the capital letters. With `--watch SEED`, the opponent plays both sides.</summary>
    internal static class Program
    {
        private const int LastTurn = 40;

        private static void Main(string[] arguments)
        {
            bool watches = arguments.Contains("--watch");
            using var battle = new Battle(ulong.TryParse(arguments.LastOrDefault(), out ulong seed) ? seed : 1);
            using var opponent = new Opponent(battle);
            var range = new MovementRange();
            for (int turn = 1; turn <= LastTurn; turn++)
            {
                foreach (Unit unit in battle.Units.OrderBy(unit => unit.Team).ToList().Where(unit => unit.Health > 0))
                {
                    battle.FindRange(unit, range);
                    Cell? chosen = unit.Team == 0 && !watches ? Ask(battle, unit, range) : opponent.Choose(unit, range);
                    if (chosen == null) return;
                    string story = battle.Play(unit, range, chosen.Value);
                    if (watches || battle.Fog[0, unit.Cell] == CellVisibility.Visible) Console.WriteLine(story);
                    if (battle.Units.Any(other => other.Team != unit.Team)) continue;
                    Draw(battle, null);
                    Console.WriteLine($"Team {unit.Team} wins in turn {turn}.");
                    return;
                }
            }
            Console.WriteLine("A draw.");
        }

        /// <summary>Gives null at the end of the input.</summary>
        private static Cell? Ask(Battle battle, Unit unit, MovementRange range)
        {
            Draw(battle, range);
            while (true)
            {
                Console.Write($"{unit.Letter} at {unit.Cell} has {unit.Health} health. Type x and y, or nothing to stay: ");
                string[]? words = Console.ReadLine()?.Split(' ', StringSplitOptions.RemoveEmptyEntries);
                if (words == null) return null;
                if (words.Length == 0) return unit.Cell;
                if (words.Length == 2 && int.TryParse(words[0], out int x) && int.TryParse(words[1], out int y) &&
                    range.CanMoveTo(new Cell(x, y)))
                {
                    return new Cell(x, y);
                }
            }
        }

        /// <summary>The map as team 0 knows it. Brackets mark the range, and a comma what is out of sight.</summary>
        private static void Draw(Battle battle, MovementRange? range)
        {
            Console.WriteLine("   " + string.Concat(Enumerable.Range(0, Battle.Width).Select(x => $"{x,2}  ")));
            for (int y = 0; y < Battle.Height; y++)
            {
                Console.Write($"{y,2} {(y % 2 == 1 ? "  " : "")}");
                for (int x = 0; x < Battle.Width; x++)
                {
                    var cell = new Cell(x, y);
                    byte terrain = battle.Grid[cell];
                    char ground = terrain == Battle.Grass ? ".^M"[(int)battle.Heights[y * Battle.Width + x]] : "~.T"[terrain];
                    char shown = battle.Units.Find(unit => unit.Cell == cell)?.Letter ?? ground;
                    Console.Write(battle.Fog[0, cell] switch
                    {
                        CellVisibility.Visible when range?.CanMoveTo(cell) == true => $"[{shown}] ",
                        CellVisibility.Visible => $" {shown}  ",
                        CellVisibility.Explored => $" {ground}, ",
                        _ => "    ",
                    });
                }
                Console.WriteLine();
            }
        }
    }
}
