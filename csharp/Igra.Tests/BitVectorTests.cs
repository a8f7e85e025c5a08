using System;
using System.Collections.Generic;
using System.Linq;

namespace Igra.Tests
{
    internal static class BitVectorTests
    {
        [Test]
        public static void SetOperationsAgreeWithASortedSet()
        {
            int[] first = { 0, 5, 64, 69 }, second = { 5, 64, 130 };
            var operations = new (Action<BitVector, BitVector> Ours, Action<SortedSet<int>> Theirs)[]
            {
                ((a, b) => a.UnionWith(b), set => set.UnionWith(second)),
                ((a, b) => a.IntersectWith(b), set => set.IntersectWith(second)),
                ((a, b) => a.ExceptWith(b), set => set.ExceptWith(second)),
                ((a, b) => a.SymmetricExceptWith(b), set => set.SymmetricExceptWith(second)),
            };
            foreach (var (ours, theirs) in operations)
            {
                using BitVector a = new BitVector(70), b = new BitVector(131);
                var (expected, ones) = (new SortedSet<int>(first), new List<int>());
                a.Set(first);
                b.Set(second);
                Assert.Equal(2, a.CountCommon(b));
                ours(a, b);
                theirs(expected);
                a.GetOnes(ones);
                Assert.Sequence(expected, ones);
            }
        }

        [Test]
        public static void FlagsShiftGrowAndSurviveASave()
        {
            using var flags = new BitVector(100) { [3] = true, [99] = true };
            flags.Shift(-3);
            using BitVector loaded = BitVector.Load(flags.Save());
            loaded.Length = 120;
            Assert.Sequence(new[] { 0, 96 }, Enumerable.Range(0, loaded.Length).Where(index => loaded[index]));
            loaded.Invert();
            flags.Fill(true);
            Assert.Equal((118, 100), (loaded.CountOnes(), flags.CountOnes()));
            Assert.Throws<IgraException>("`index` is -1", () => flags[-1] = true);
            Assert.NoGarbage(() => flags[7] = !flags[7]);
        }
    }
}
