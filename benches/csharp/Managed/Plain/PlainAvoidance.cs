using System;

namespace Igra.Benchmarks
{
    /// <summary>ORCA for one agent at a time: each neighbour forbids a half-plane of velocities.</summary>
    internal sealed class PlainAvoidance
    {
        private const float Horizon = 1, Tiny = 1e-5f;

        private readonly Limit[] limits = new Limit[16], relaxed = new Limit[16];
        private int count;

        public void Clear() => count = 0;

        /// <summary>A neighbour at an offset (x, y), which our velocity exceeds by (relativeX, relativeY).</summary>
        public void Add(float x, float y, float relativeX, float relativeY, float ownX, float ownY, float reach, float step)
        {
            float squared = x * x + y * y, rate = squared > reach * reach ? 1 / Horizon : 1 / step;
            float awayX = relativeX - rate * x, awayY = relativeY - rate * y, away = awayX * awayX + awayY * awayY;
            float along = awayX * x + awayY * y, normalX, normalY, depth;
            if (squared <= reach * reach || (along < 0 && along * along > reach * reach * away))
            {
                float length = MathF.Sqrt(away) + Tiny;
                (normalX, normalY, depth) = (awayX / length, awayY / length, reach * rate - length);
            }
            else
            {
                float leg = MathF.Sqrt(squared - reach * reach), side = x * awayY - y * awayX > 0 ? leg : -leg;
                (normalX, normalY) = (-(x * reach + y * side) / squared, (x * side - y * reach) / squared);
                depth = -(relativeX * normalX + relativeY * normalY);
            }
            limits[count++] = new Limit { X = normalX, Y = normalY, Least = ownX * normalX + ownY * normalY + depth / 2 };
        }

        /// <summary>Replaces a wanted velocity by the nearest allowed one, or by the one that offends least.</summary>
        public void Solve(ref float x, ref float y, float speed)
        {
            float worst = 0;
            for (int at = Nearest(limits, count, speed, ref x, ref y); at < count; at++)
            {
                Limit limit = limits[at];
                if (limit.Least - limit.X * x - limit.Y * y <= worst) continue;
                int kept = 0;
                for (int other = 0; other < at; other++)
                {
                    float gapX = limits[other].X - limit.X, gapY = limits[other].Y - limit.Y;
                    float length = MathF.Sqrt(gapX * gapX + gapY * gapY), least = limits[other].Least - limit.Least;
                    if (length > Tiny) relaxed[kept++] = new Limit { X = gapX / length, Y = gapY / length, Least = least / length };
                }
                // A wish far beyond the top speed asks for as much as can be had in its direction.
                float farX = limit.X * speed * 1000, farY = limit.Y * speed * 1000;
                if (Nearest(relaxed, kept, speed, ref farX, ref farY) == kept) (x, y) = (farX, farY);
                worst = limit.Least - limit.X * x - limit.Y * y;
            }
        }

        /// <summary>Returns how many limits, from the first, could be met.</summary>
        private static int Nearest(Limit[] limits, int count, float speed, ref float x, ref float y)
        {
            float wishX = x, wishY = y, excess = MathF.Sqrt(x * x + y * y) / speed;
            if (excess > 1) (x, y) = (x / excess, y / excess);
            for (int at = 0; at < count; at++)
            {
                ref Limit limit = ref limits[at];
                if (limit.X * x + limit.Y * y >= limit.Least) continue;
                if (limit.Least * limit.Least > speed * speed) return at;
                float high = MathF.Sqrt(speed * speed - limit.Least * limit.Least), low = -high;
                for (int earlier = 0; earlier < at; earlier++)
                {
                    ref Limit other = ref limits[earlier];
                    float slope = other.Y * limit.X - other.X * limit.Y;
                    float needed = other.Least - limit.Least * (other.X * limit.X + other.Y * limit.Y);
                    if (slope > Tiny) low = needed / slope > low ? needed / slope : low;
                    else if (slope < -Tiny) high = needed / slope < high ? needed / slope : high;
                    else if (needed > 0) return at;
                    if (low > high) return at;
                }
                float slide = wishY * limit.X - wishX * limit.Y;
                slide = slide < low ? low : slide > high ? high : slide;
                (x, y) = (limit.X * limit.Least - limit.Y * slide, limit.Y * limit.Least + limit.X * slide);
            }
            return count;
        }

        /// <summary>Allows the velocities that go at least so far along a unit vector.</summary>
        private struct Limit
        {
            public float X, Y, Least;
        }
    }
}
