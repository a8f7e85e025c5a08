using System;
using System.Numerics;

namespace Igra.Benchmarks
{
    /// <summary>
    /// ORCA for one agent at a time: each neighbour forbids a half-plane of velocities. As in Igra, firm limits always
    /// hold, and soft ones until the first that leaves no room.
    /// </summary>
    internal sealed class PlainAvoidance
    {
        /// <summary>One over the seconds in which a gap is opened or closed.</summary>
        public const float ResponseRate = 1 / 0.15f;
        private const float Horizon = 1, Speed = PlainHorde.Speed, Slack = Speed * 1e-5f;
        private const int FirstSoft = 16;

        // Firm limits fill the array downwards from FirstSoft, and soft ones upwards.
        private readonly Limit[] limits = new Limit[2 * FirstSoft];
        private int first, end;

        public int FirmCount => FirstSoft - first;

        public void Clear() => first = end = FirstSoft;

        public void DropSoft() => end = FirstSoft;

        /// <summary>Keeps the speed against a unit vector to at most <paramref name="approach"/>.</summary>
        public void AddFirm(float x, float y, float approach)
        {
            if (approach >= Speed) return;
            ref Limit limit = ref limits[--first];
            (limit.X, limit.Y, limit.Least) = (x, y, approach > 0 ? -approach : 0);
        }

        /// <summary>Takes half of the avoiding of a neighbour whose centre may come within a reach.</summary>
        public void AddSoft(ref PlainHorde.Enemy own, ref PlainHorde.Enemy other, float reach)
        {
            float x = other.X - own.X, y = other.Y - own.Y, squared = x * x + y * y;
            float closingX = own.SpeedX - other.SpeedX, closingY = own.SpeedY - other.SpeedY;
            float rate = squared > reach * reach ? 1 / Horizon : ResponseRate;
            float awayX = closingX - rate * x, awayY = closingY - rate * y, away = awayX * awayX + awayY * awayY;
            float along = awayX * x + awayY * y, normalX, normalY, depth;
            if (squared <= reach * reach || (along < 0 && along * along > reach * reach * away))
            {
                float length = MathF.Sqrt(away), scale = 1 / (length + 1e-20f);
                (normalX, normalY, depth) = (awayX * scale, awayY * scale, reach * rate - length);
            }
            else
            {
                float leg = MathF.Sqrt(squared - reach * reach), side = x * awayY > y * awayX ? leg : -leg;
                float scale = 1 / squared;
                (normalX, normalY) = (-(x * reach + y * side) * scale, (x * side - y * reach) * scale);
                depth = -(closingX * normalX + closingY * normalY);
            }
            float least = own.SpeedX * normalX + own.SpeedY * normalY + depth * 0.5f;
            if (least <= -Speed) return;
            ref Limit limit = ref limits[end++];
            (limit.X, limit.Y, limit.Least) = (normalX, normalY, least);
        }

        /// <summary>Replaces a wanted velocity by the nearest allowed one.</summary>
        public void Solve(ref float x, ref float y)
        {
            float wishX = x, wishY = y;
            PlainHorde.Shorten(ref x, ref y, Speed);
            for (int at = first; at < end; at++)
            {
                ref Limit limit = ref limits[at];
                if (limit.X * x + limit.Y * y >= limit.Least - Slack) continue;
                if (MoveOnto(at, wishX, wishY, ref x, ref y)) continue;
                if (at >= FirstSoft) return;
                x = y = 0;
            }
        }

        /// <summary>Like Solve, for the earliest firm limits alone and a least speed, if any, along a unit vector.</summary>
        public void SolveWithin(int count, Vector2 normal, float least, ref float x, ref float y)
        {
            PlainHorde.Shorten(ref x, ref y, Speed);
            if (count == 0 && least == 0) return;
            (int oldFirst, int oldEnd, Limit oldSoft) = (first, end, limits[FirstSoft]);
            (first, end) = (FirstSoft - count, least > 0 ? FirstSoft + 1 : FirstSoft);
            limits[FirstSoft] = new Limit { X = normal.X, Y = normal.Y, Least = least };
            Solve(ref x, ref y);
            (first, end, limits[FirstSoft]) = (oldFirst, oldEnd, oldSoft);
        }

        /// <summary>Takes the best velocity on one limit's line, if the earlier limits leave any.</summary>
        private bool MoveOnto(int at, float wishX, float wishY, ref float x, ref float y)
        {
            float normalX = limits[at].X, normalY = limits[at].Y, least = limits[at].Least;
            if (least > Speed) return false;
            float footX = normalX * least, footY = normalY * least;
            float high = MathF.Sqrt(Speed * Speed - least * least), low = -high;
            for (int earlier = first; earlier < at; earlier++)
            {
                ref Limit other = ref limits[earlier];
                float slope = normalX * other.Y - normalY * other.X;
                float needed = other.Least - Slack - (other.X * footX + other.Y * footY);
                if (slope > 0) low = needed > low * slope ? needed / slope : low;
                else if (slope < 0) high = needed > high * slope ? needed / slope : high;
                else if (needed > 0) return false;
                if (low > high) return false;
            }
            float slide = wishY * normalX - wishX * normalY;
            slide = slide < low ? low : slide > high ? high : slide;
            (x, y) = (footX - normalY * slide, footY + normalX * slide);
            return true;
        }

        /// <summary>Allows the velocities that go at least so far along a unit vector.</summary>
        private struct Limit
        {
            public float X, Y, Least;
        }
    }
}
