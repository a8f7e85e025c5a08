using System;
using System.Linq;
using Igra;

namespace Battle
{
    /// <summary>Two armies of 400 march on each other's buildings. It takes a seed, and draws what team 0 knows.</summary>
    internal static class Program
    {
        private const int LastSecond = 600;

        private static void Main(string[] arguments)
        {
            using var field = new Field(ushort.TryParse(arguments.LastOrDefault(), out ushort seed) ? seed : 1);
            while (field.Steps < LastSecond * Field.StepsPerSecond)
            {
                field.Step();
                if (field.Steps % (15 * Field.StepsPerSecond) == 0) Draw(field);
                if (field.Buildings.Exists(building => building.Team != field.Buildings[0].Team)) continue;
                Draw(field);
                Console.WriteLine($"Team {field.Buildings[0].Team} wins after {field.Steps / Field.StepsPerSecond} seconds.");
                return;
            }
            Console.WriteLine("A draw.");
        }

        /// <summary>A letter covers two cells by four. Team 0 has the capitals, and a dot is ground in sight.</summary>
        private static void Draw(Field field)
        {
            char Ground(Cell cell) => field.Fog[0, cell] == CellVisibility.Hidden ? '~'
                : field.Grid[cell] == 0 ? '#'
                : field.Fog[0, cell] == CellVisibility.Visible ? '.' : ' ';
            char[][] rows = Enumerable.Range(0, Field.Height / 4)
                .Select(y => Enumerable.Range(0, Field.Width / 2).Select(x => Ground(new Cell(2 * x, 4 * y))).ToArray())
                .ToArray();
            foreach (Unit unit in field.Units.Where(unit => field.Sees(0, unit)))
            {
                Cell cell = field.CellOf(unit);
                rows[cell.Y / 4][cell.X / 2] = unit.Team == 0 ? char.ToUpperInvariant(unit.Kind.Letter) : unit.Kind.Letter;
            }
            foreach (char[] row in rows) Console.WriteLine(row);
            int Living(int team) => field.Units.Count(unit => unit.Team == team && unit.Health > 0);
            Console.WriteLine($"{field.Steps / Field.StepsPerSecond} s: {Living(0)} against {Living(1)}.");
        }
    }
}
