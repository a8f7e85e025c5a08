using System;
using System.Linq;
using Igra;

namespace Battle
{
    /// <summary>Two armies of 400 march on each other's buildings.</summary>
    internal static class Program
    {
        private const int LastSecond = 600;

        private const string Usage = @"Battle [--watch] SEED       plays alone, and draws what team 0 knows
Battle --check SEED         plays every tick again, to find what does not repeat
Battle --peers SEED [--fault TICK] [--replays FOLDER] [--guest COMMAND...]
                            plays as two peers. The command, such as `mono Battle.dll`, runs the guest";

        private static int Main(string[] arguments)
        {
            string[] own = arguments.TakeWhile(word => word != "--guest").ToArray();
            string[] command = arguments.Skip(own.Length + 1).ToArray();
            string? After(string option) => own.SkipWhile(word => word != option).ElementAtOrDefault(1);
            string mode = own.FirstOrDefault(word => word.StartsWith("-")) ?? "--watch";
            int seed = ushort.TryParse(After(mode) ?? own.FirstOrDefault(), out ushort given) ? given : 1;
            int fault = int.TryParse(After("--fault"), out int tick) ? tick : -1;
            switch (mode)
            {
                case "--watch":
                    Watch(seed);
                    return 0;
                case "--check":
                    return Check(seed) ? 0 : 1;
                case "--serve":
                    using (var served = new Peer(1, seed, fault)) RemotePeer.Serve(served);
                    return 0;
                case "--peers":
                    using (IPeer guest = command.Length == 0 ? new Peer(1, seed, fault)
                        : new RemotePeer(command.Concat(new[] { "--serve", $"{seed}", "--fault", $"{fault}" }).ToArray()))
                    {
                        string runtime = (guest as RemotePeer)?.Runtime ?? RemotePeer.OwnRuntime;
                        Console.WriteLine($"The host is on {RemotePeer.OwnRuntime}, and the guest on {runtime}.");
                        return Match.Play(seed, guest, After("--replays")) ? 0 : 1;
                    }
                default:
                    Console.WriteLine(Usage);
                    return 2;
            }
        }

        private static void Watch(int seed)
        {
            using var field = new Field(seed);
            var noOrders = new byte[Field.InputBytes];
            while (field.Winner < 0 && field.Tally.Steps < LastSecond * Field.StepsPerSecond)
            {
                field.Step(noOrders);
                if (field.Winner >= 0 || field.Tally.Steps % (15 * Field.StepsPerSecond) == 0) Draw(field);
            }
            int seconds = field.Tally.Steps / Field.StepsPerSecond;
            Console.WriteLine(field.Winner < 0 ? "A draw." : $"Team {field.Winner} wins after {seconds} seconds.");
        }

        private static bool Check(int seed)
        {
            using var field = new Field(seed);
            using RollbackHistory history = field.NewHistory(3);
            var noOrders = new byte[Field.InputBytes];
            StateDifference difference = default;
            for (int tick = 0; tick < 20 * Field.StepsPerSecond && !difference.Found; tick++)
            {
                history.Keep(tick);
                difference = history.CheckReplay(2, _ => field.Step(noOrders));
                field.Step(noOrders);
            }
            Console.WriteLine($"Every tick was played again: {difference}.");
            return !difference.Found;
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
            int[] ids = Enumerable.Range(0, field.Units.Length).ToArray();
            foreach (int id in ids.Where(id => field.Sees(0, id)))
            {
                (Cell cell, (Kind kind, int team)) = (field.Units[id].Cell, field.Roll[id]);
                rows[cell.Y / 4][cell.X / 2] = team == 0 ? char.ToUpperInvariant(kind.Letter) : kind.Letter;
            }
            foreach (char[] row in rows) Console.WriteLine(row);
            int Living(int team) => ids.Count(id => field.Roll[id].Team == team && field.Units[id].Health > 0);
            Console.WriteLine($"{field.Tally.Steps / Field.StepsPerSecond} s: {Living(0)} against {Living(1)}.");
        }
    }
}
