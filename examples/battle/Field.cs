using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using Igra;

namespace Battle
{
    /// <summary>The rules. They say who fights whom; all finding of ways and places is the crowd's.</summary>
    internal sealed class Field : IDisposable
    {
        public const int Width = 160, Height = 96, StepsPerSecond = 20;
        private const int Sight = 12;
        private const float Reach = 0.3f, Temper = 6, StormingRange = 18;

        private static readonly (Kind Kind, int Squads, int Size)[] Muster =
            { (Kind.Rider, 4, 16), (Kind.Soldier, 8, 40), (Kind.Giant, 2, 8) };

        private readonly Crowd crowd;
        private readonly List<Squad> squads = new();
        private readonly List<int> near = new();
        private readonly AgentState[] states;
        private readonly Viewer[] viewers;

        public Field(int seed)
        {
            Grid = new PathGrid(Width, Height, Enumerable.Repeat((byte)1, Width * Height).ToArray());
            (crowd, Fog) = (new Crowd(Grid), new FogOfWar(Grid, teams: 2));
            // A ridge with three passes, of which the giants fit two.
            Grid.Fill(new Cell(Width / 2 - 2, 0), 4, Height, 0);
            foreach ((int start, int width) in new[] { (12 + seed % 9, 8), (47, 2), (76 - seed % 7, 6) })
                Grid.Fill(new Cell(Width / 2 - 2, start), 4, width, 1);
            for (int team = 0; team < 2; team++) Deploy(team);
            (states, viewers) = (new AgentState[Units.Count], new Viewer[Units.Count]);
            crowd.Step(0, states);
        }

        public PathGrid Grid { get; }
        public FogOfWar Fog { get; }
        public List<Building> Buildings { get; } = new();

        /// <summary>By id, with the dead.</summary>
        public List<Unit> Units { get; } = new();
        public int Steps { get; private set; }

        public Cell CellOf(Unit unit) => Grid.WorldToCell(states[unit.Id].Position);

        public bool Sees(int team, Unit unit) => unit.Health > 0 && Fog[team, CellOf(unit)] == CellVisibility.Visible;

        public void Step()
        {
            foreach (Unit unit in Units)
                viewers[unit.Id] = new Viewer(unit.Health > 0 ? CellOf(unit) : new Cell(-1, -1), Sight, unit.Team);
            Fog.Update(viewers);
            // Each squad takes its turn twice a second.
            for (int at = Steps++ % (StepsPerSecond / 2); at < squads.Count; at += StepsPerSecond / 2) Command(squads[at]);
            crowd.Step(1f / StepsPerSecond, states);
        }

        public void Dispose()
        {
            crowd.Dispose();
            Fog.Dispose();
            Grid.Dispose();
        }

        private void Deploy(int team)
        {
            float Mirrored(float x) => team == 0 ? x : Width - x;
            foreach (int y in new[] { 16, 45, 74 })
            {
                Buildings.Add(new Building(team, new Cell((int)Mirrored(9) - Building.Side / 2, y)));
                Grid.Fill(Buildings[^1].Corner, Building.Side, Building.Side, 0);
            }
            float front = 54;
            foreach ((Kind kind, int count, int size) in Muster)
            {
                for (int number = 0; number < count; number++)
                {
                    squads.Add(new Squad());
                    for (int at = 0; at < size; at++)
                    {
                        float gap = 2.6f * kind.Radius, z = (number + 0.5f) * Height / count + (at % 8 - 3.5f) * gap;
                        var place = new Vector3(Mirrored(front - at / 8 * gap), 0, z);
                        var unit = new Unit(crowd.Add(new CrowdAgent(place, kind.Radius, kind.Speed)), kind, team);
                        AgentTraits traits = AgentTraits.Default;
                        traits.Mass = kind.Mass;
                        crowd.SetTraits(unit.Id, traits);
                        Units.Add(unit);
                        squads[^1].Units.Add(unit);
                    }
                }
                front -= 12;
            }
        }

        private void Command(Squad squad)
        {
            squad.Units.RemoveAll(unit => unit.Health <= 0);
            squad.Units.ForEach(Fight);
            if (squad.Units.Count == 0 || squad.Units.Exists(unit => unit.Foe != null))
            {
                // The rest join those who have found a fight.
                Unit? foe = squad.Units.Find(unit => unit.Foe?.Health > 0)?.Foe;
                foreach (Unit unit in squad.Units.Where(unit => unit.Foe == null && foe != null))
                    crowd.Chase(unit.Id, foe!.Id, Reach);
                squad.Objective = null;
                return;
            }
            Vector3 position = states[squad.Units[0].Id].Position;
            Building? objective = Buildings.Where(building => building.Team != squad.Units[0].Team)
                .MinBy(building => Vector3.Distance(building.Middle, position));
            if (objective == null) return;
            bool isNew = objective != squad.Objective;
            bool storms = squad.IsStorming && !isNew || Vector3.Distance(objective.Middle, position) < StormingRange;
            int[] ids = squad.Units.Select(unit => unit.Id).ToArray();
            if (storms)
            {
                crowd.Approach(ids, objective.Bounds, Reach);
                if (squad.IsStorming && !isNew) Storm(squad, objective);
            }
            else if (isNew)
            {
                Vector3 before = objective.Middle + new Vector3(objective.Team == 0 ? 10 : -10, 0, 0);
                GroupOptions march = GroupOptions.Default;
                (march.Formation, march.Distance) = (Formation.Box, 0.5f);
                crowd.MoveGroup(ids, before, march);
            }
            (squad.Objective, squad.IsStorming) = (objective, storms);
        }

        private void Fight(Unit unit)
        {
            if (unit.Foe is { Health: > 0 } foe && IsInRange(unit))
            {
                foe.Health -= unit.Kind.Damage;
                Vector3 blow = crowd.Details(unit.Id).Facing * unit.Kind.Knock / MathF.Sqrt(foe.Kind.Mass);
                if (foe.Health <= 0) crowd.Remove(foe.Id);
                else if (unit.Kind.Knock > 0) crowd.Knock(foe.Id, blow);
                return;
            }
            crowd.Neighbors(unit.Id, Temper, near);
            unit.Foe = near.Select(id => Units[id]).FirstOrDefault(other => other.Team != unit.Team && Sees(unit.Team, other));
            if (unit.Foe != null) crowd.Chase(unit.Id, unit.Foe.Id, Reach);
        }

        private void Storm(Squad squad, Building building)
        {
            building.Health -= squad.Units.Where(IsInRange).Sum(unit => unit.Kind.Damage);
            if (building.Health > 0) return;
            Buildings.Remove(building);
            Grid.Fill(building.Corner, Building.Side, Building.Side, 1);
        }

        private bool IsInRange(Unit unit) => crowd.Details(unit.Id).Progress == AgentProgress.InRange;
    }
}
