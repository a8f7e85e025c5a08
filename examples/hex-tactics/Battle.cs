using System;
using System.Collections.Generic;
using System.Linq;
using Igra;

namespace HexTactics
{
    /// <summary>A knight, who strikes its neighbours, or an archer, who shoots what it sees.</summary>
    internal sealed class Unit
    {
        public Unit(char letter, int team, Cell cell, bool isArcher) =>
            (Letter, Team, Cell, IsArcher, Health) = (letter, team, cell, isArcher, isArcher ? 4 : 7);

        public char Letter { get; }
        public int Team { get; }
        public bool IsArcher { get; }
        public Cell Cell { get; set; }
        public int Health { get; set; }
        public Viewer Eyes => new Viewer(Cell, radius: 6, Team);
    }

    /// <summary>The map, the two armies and the rules.</summary>
    internal sealed class Battle : IDisposable
    {
        public const byte Lake = 0, Grass = 1, Forest = 2;
        public const int Width = 19, Height = 11;
        public static readonly Cell Hilltop = new Cell(Width / 2, Height / 2);

        private readonly List<Cell> cells = new List<Cell>();
        private readonly SightOptions sight = SightOptions.Default;
        private readonly PathOptions walking = PathOptions.Default;

        public Battle(ulong seed)
        {
            PathGridOptions hexagons = PathGridOptions.Default;
            hexagons.Neighbors = GridNeighbors.Hex;
            Grid = new PathGrid(Width, Height, Enumerable.Repeat(Grass, Width * Height).ToArray(), hexagons);
            var random = new SeededRandom(seed);
            for (int patch = 0; patch < 9; patch++)
            {
                Grid.Ring(new Cell(random.NextInt(3, Width - 4), random.NextInt(0, Height - 1)), 0, patch % 2, cells);
                foreach (Cell cell in cells.Where(cell => cell.Y != Hilltop.Y)) Grid[cell] = patch < 3 ? Lake : Forest;
            }
            // The hill is a cliff to the north.
            Grid.Ring(Hilltop, 0, 2, cells);
            foreach (Cell cell in cells)
                Heights[cell.Y * Width + cell.X] = cell.Y < Hilltop.Y || Grid.Distance(cell, Hilltop) < 2 ? 2 : 1;
            Grid.SetHeights(Heights);

            sight.SetOpaque(Lake, false);
            sight.SetOpaque(Forest);
            sight.UseHeights = true;
            (walking.MaxClimb, walking.MaxDrop) = (1, 2);
            Fog = new FogOfWar(Grid, teams: 2, sight);
            for (int place = 0; place < 4; place++)
            {
                int row = 2 + 2 * place;
                Units.Add(new Unit((char)('A' + place), 0, new Cell(0, row), isArcher: place % 3 == 0));
                Units.Add(new Unit((char)('w' + place), 1, new Cell(Width - 1, row), isArcher: place % 3 == 0));
            }
            Look();
        }

        public PathGrid Grid { get; }
        public FogOfWar Fog { get; }
        public float[] Heights { get; } = new float[Width * Height];
        public List<Unit> Units { get; } = new List<Unit>();
        public PathOptions Walking => walking;

        public IEnumerable<Unit> EnemiesSeenBy(int team) =>
            Units.Where(unit => unit.Team != team && Fog[team, unit.Cell] == CellVisibility.Visible);

        /// <summary>Friends can be passed, enemies cannot, and the cells round an enemy end a move.</summary>
        public void FindRange(Unit mover, MovementRange range)
        {
            var rules = new List<CellRule>();
            foreach (Unit unit in Units)
            {
                rules.Add(new CellRule(unit.Cell, unit.Team == mover.Team ? CellEffects.PassOnly : CellEffects.Blocked));
                if (unit.Team == mover.Team) continue;
                Grid.Neighbors(unit.Cell, cells);
                rules.AddRange(cells.Select(cell => new CellRule(cell, CellEffects.EndsMove)));
            }
            Grid.FindRange(mover.Cell, maxCost: 4, rules.ToArray(), range, walking);
        }

        /// <summary>The weakest known enemy that a unit could strike from a cell.</summary>
        public Unit? TargetFrom(Unit unit, Cell cell) => EnemiesSeenBy(unit.Team)
            .Where(enemy => Grid.CanSee(new Viewer(cell, radius: unit.IsArcher ? 3 : 1), enemy.Cell, sight))
            .OrderBy(enemy => enemy.Health).FirstOrDefault();

        /// <summary>Moves a unit to a cell of its range, lets it strike, and tells what happened.</summary>
        public string Play(Unit unit, MovementRange range, Cell goal)
        {
            range.PathTo(goal, cells);
            string story = cells.Count > 1 ? $"{unit.Letter} goes {string.Join(" ", cells)}" : $"{unit.Letter} stays";
            // It explores all along the way.
            foreach (Cell step in cells)
            {
                unit.Cell = step;
                Look();
            }
            if (!(TargetFrom(unit, goal) is Unit target)) return story;
            target.Health -= unit.IsArcher ? 2 : 3;
            if (target.Health > 0) return $"{story} and hits {target.Letter}";
            Units.Remove(target);
            Look();
            return $"{story} and defeats {target.Letter}";
        }

        public void Dispose()
        {
            Fog.Dispose();
            Grid.Dispose();
        }

        private void Look() => Fog.Update(Units.Select(unit => unit.Eyes).ToArray());
    }
}
