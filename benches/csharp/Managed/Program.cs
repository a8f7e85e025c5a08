using System.Linq;

namespace Igra.Benchmarks
{
    /// <summary>Races Igra, called from C#, against plain C#. The argument chooses rows by a part of their names.</summary>
    internal static class Program
    {
        private static void Main(string[] arguments)
        {
            var suite = new Suite(arguments.FirstOrDefault() ?? "");
            SmallCalls.Run(suite);
            GameSearches.Run(suite);
            Match3Moves.Run(suite);
            Frames.Run(suite);
        }
    }
}
