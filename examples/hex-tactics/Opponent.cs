using System;
using System.Linq;
using Igra;

namespace HexTactics
{
    /// <summary>Strikes the weakest enemy that it can, or else closes in on those it sees, or takes the hill.</summary>
    internal sealed class Opponent : IDisposable
    {
        private readonly Battle battle;
        private readonly FlowField field;

        public Opponent(Battle battle) => (this.battle, field) = (battle, new FlowField(battle.Grid));

        public Cell Choose(Unit unit, MovementRange range)
        {
            Cell[] goals = battle.EnemiesSeenBy(unit.Team).Select(enemy => enemy.Cell).ToArray();
            field.Build(goals.Length > 0 ? goals : new[] { Battle.Hilltop }, battle.Walking);
            (Cell Cell, float Score) best = (unit.Cell, float.NegativeInfinity);
            foreach (RangeCell option in range)
            {
                FlowSample way = field.Sample(battle.Grid.CellToWorld(option.Cell));
                if (!option.CanStop || !way.Found) continue;
                // An archer that has a target keeps its distance.
                float score = battle.TargetFrom(unit, option.Cell) is Unit target ? 100 - 10 * target.Health + way.Cost : -way.Cost;
                if (score > best.Score) best = (option.Cell, score);
            }
            return best.Cell;
        }

        public void Dispose() => field.Dispose();
    }
}
