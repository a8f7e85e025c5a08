using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using Igra;

namespace Battle
{
    /// <summary>
    /// The rules. They say who fights whom; all finding of ways and places is the crowd's. They count in integers, or take
    /// one floating-point operation at a time, since runtimes round longer expressions differently.
    /// </summary>
    internal sealed class Field : IDisposable
    {
        public const int Width = 160, Height = 96, StepsPerSecond = 20;

        /// <summary>For each player, the x and y of a tower to build, or zeros.</summary>
        public const int InputBytes = 4;

        private const int Sight = 12, StormingRange = 18, Keeps = 6, Towers = 10;
        private const float Reach = 0.3f, Temper = 6;

        private static readonly (Kind Kind, int Squads, int Size)[] Muster =
            { (Kind.Rider, 4, 16), (Kind.Soldier, 8, 40), (Kind.Giant, 2, 8) };

        private readonly Crowd crowd;
        private readonly List<int[]> members = new List<int[]>();
        private readonly Squad[] squads;
        private readonly Building[] buildings = new Building[Keeps + Towers];
        private readonly Tally[] tally = new Tally[1];

        // Each step fills these before it reads them, so no history needs them.
        private readonly List<int> near = new List<int>();
        private readonly Vector3[] positions;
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
            Units = Roll.Select(entry => new Unit { Health = entry.Kind.Health, Foe = -1 }).ToArray();
            squads = members.Select(_ => new Squad { Objective = -1 }).ToArray();
            (positions, viewers) = (new Vector3[Units.Length], new Viewer[Units.Length]);
            crowd.Step(0, positions);
            Locate();
        }

        public PathGrid Grid { get; }
        public FogOfWar Fog { get; }

        /// <summary>Both are by id, with the dead.</summary>
        public List<(Kind Kind, int Team)> Roll { get; } = new List<(Kind, int)>();
        public Unit[] Units { get; }
        public Tally Tally => tally[0];

        /// <summary>The team that alone has a keep left, or -1.</summary>
        public int Winner => HasKeep(0) == HasKeep(1) ? -1 : HasKeep(0) ? 0 : 1;

        public bool Sees(int team, int id) => Units[id].Health > 0 && Fog[team, Units[id].Cell] == CellVisibility.Visible;

        /// <summary>A history of all that changes.</summary>
        public RollbackHistory NewHistory(int length)
        {
            var history = new RollbackHistory(length);
            history.Add(Grid, crowd, Fog);
            history.AddArray(Units);
            history.AddArray(squads);
            history.AddArray(buildings);
            history.AddArray(tally);
            return history;
        }

        public void Step(byte[] inputs)
        {
            Decide(inputs);
            March();
            Locate();
        }

        public void Decide(byte[] inputs)
        {
            for (int team = 0; team < 2; team++)
                if (inputs[2 * team] != 0) BuildTower(team, new Cell(inputs[2 * team], inputs[2 * team + 1]));
            for (int id = 0; id < Units.Length; id++)
                viewers[id] = new Viewer(Units[id].Health > 0 ? Units[id].Cell : new Cell(-1, -1), Sight, Roll[id].Team);
            Fog.Update(viewers);
            // Each squad takes its turn twice a second.
            for (int at = tally[0].Steps++ % (StepsPerSecond / 2); at < squads.Length; at += StepsPerSecond / 2)
                Command(ref squads[at], members[at]);
        }

        public void March() => crowd.Step(1f / StepsPerSecond, positions);

        public void Locate()
        {
            for (int id = 0; id < Units.Length; id++)
                if (Units[id].Health > 0) Units[id].Cell = Grid.WorldToCell(positions[id]);
        }

        /// <summary>A bug that only one peer has: it makes a living unit a little heavier.</summary>
        public void Spoil()
        {
            int id = Array.FindLastIndex(Units, unit => unit.Health > 0);
            AgentTraits traits = crowd.Traits(id);
            traits.Mass += 0.25f;
            crowd.SetTraits(id, traits);
        }

        public void Dispose()
        {
            crowd.Dispose();
            Fog.Dispose();
            Grid.Dispose();
        }

        private static int SquaredDistance(Cell a, Cell b) => (a.X - b.X) * (a.X - b.X) + (a.Y - b.Y) * (a.Y - b.Y);

        private bool HasKeep(int team) => buildings.Take(Keeps).Any(keep => keep.Team == team && keep.Health > 0);

        private void Deploy(int team)
        {
            int Mirrored(int hundredths) => team == 0 ? hundredths : 100 * Width - hundredths;
            for (int keep = 0; keep < Keeps / 2; keep++)
                Build(team * Keeps / 2 + keep, team, new Cell(Mirrored(900) / 100 - 3, 16 + 29 * keep), 6, 3000);
            int front = 5400;
            foreach ((Kind kind, int count, int size) in Muster)
            {
                AgentTraits traits = AgentTraits.Default;
                traits.Mass = kind.Mass;
                for (int number = 0; number < count; number++)
                {
                    members.Add(Enumerable.Range(Roll.Count, size).ToArray());
                    for (int at = 0; at < size; at++)
                    {
                        int gap = 13 * kind.Radius / 5;
                        int z = (2 * number + 1) * 50 * Height / count + (at % 8 * 2 - 7) * gap / 2;
                        var place = new Vector3(Mirrored(front - at / 8 * gap) / 100f, 0, z / 100f);
                        crowd.SetTraits(crowd.Add(new CrowdAgent(place, kind.Radius / 100f, kind.Speed)), traits);
                        Roll.Add((kind, team));
                    }
                }
                front -= 1200;
            }
        }

        private void BuildTower(int team, Cell corner)
        {
            int free = Array.FindIndex(buildings, Keeps, tower => tower.Health <= 0);
            if (free < 0 || Enumerable.Range(0, 4).Any(at => Grid[corner.X + at % 2, corner.Y + at / 2] == 0)) return;
            Build(free, team, corner, 2, 200);
            tally[0].Built++;
        }

        private void Build(int index, int team, Cell corner, int side, int health)
        {
            buildings[index] = new Building { Team = team, Corner = corner, Side = side, Health = health };
            Grid.Fill(corner, side, side, 0);
        }

        private void Command(ref Squad squad, int[] roster)
        {
            int[] ids = Array.FindAll(roster, id => Units[id].Health > 0);
            Array.ForEach(ids, Fight);
            int[] foes = ids.Select(id => Units[id].Foe).Where(foe => foe >= 0).ToArray();
            if (ids.Length == 0 || foes.Length > 0)
            {
                // The rest join those who have found a fight.
                foreach (int foe in foes.Where(foe => Units[foe].Health > 0).Take(1))
                    foreach (int id in ids.Where(id => Units[id].Foe < 0)) crowd.Chase(id, foe, Reach);
                squad = new Squad { Objective = -1 };
                return;
            }
            (int team, Cell place) = (Roll[ids[0]].Team, Units[ids[0]].Cell);
            int objective = Enumerable.Range(0, buildings.Length)
                .Where(index => buildings[index].Health > 0 && buildings[index].Team != team)
                .OrderBy(index => SquaredDistance(buildings[index].Middle, place)).DefaultIfEmpty(-1).First();
            if (objective < 0) return;
            (bool isNew, Cell middle) = (objective != squad.Objective, buildings[objective].Middle);
            int storming = isNew ? 0 : squad.Storming;
            if (storming > 0 || SquaredDistance(middle, place) < StormingRange * StormingRange)
            {
                crowd.Approach(ids, buildings[objective].Bounds, Reach);
                if (storming++ > 0) Storm(ids, ref buildings[objective]);
            }
            else if (isNew)
            {
                GroupOptions march = GroupOptions.Default;
                (march.Formation, march.Distance) = (Formation.Box, 0.5f);
                crowd.MoveGroup(ids, new Vector3(middle.X + (team == 0 ? -10 : 10), 0, middle.Y), march);
            }
            squad = new Squad { Objective = objective, Storming = storming };
        }

        private void Fight(int id)
        {
            ((Kind kind, int team), int foe) = (Roll[id], Units[id].Foe);
            if (foe >= 0 && Units[foe].Health > 0 && IsInRange(id))
            {
                Units[foe].Health -= kind.Damage;
                float force = kind.Knock / MathF.Sqrt(Roll[foe].Kind.Mass);
                if (Units[foe].Health <= 0) crowd.Remove(foe);
                else if (kind.Knock > 0) crowd.Knock(foe, crowd.Details(id).Facing * force);
                return;
            }
            crowd.Neighbors(id, Temper, near);
            Units[id].Foe = foe =
                near.Where(other => Roll[other].Team != team && Sees(team, other)).DefaultIfEmpty(-1).First();
            if (foe >= 0) crowd.Chase(id, foe, Reach);
        }

        private void Storm(int[] ids, ref Building building)
        {
            building.Health -= ids.Where(IsInRange).Sum(id => Roll[id].Kind.Damage);
            if (building.Health > 0) return;
            Grid.Fill(building.Corner, building.Side, building.Side, 1);
            tally[0].Razed++;
        }

        private bool IsInRange(int id) => crowd.Details(id).Progress == AgentProgress.InRange;
    }
}
