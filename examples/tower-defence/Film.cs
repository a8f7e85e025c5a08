using System;
using System.IO;
using System.Numerics;
using Igra;

namespace TowerDefence
{
    /// <summary>
    /// Draws the battle to a file: the width and the height as 16 bits each, a palette of 16 colours, and then a byte
    /// per pixel for each picture.
    /// </summary>
    internal sealed class Film : IDisposable
    {
        private const float LongestSide = 1024;
        private const byte Wall = 0, Floor = 1, Tower = 2, Shot = 3, Goal = 4, Wounded = 5, Enemy = 6;
        private static readonly int[] Palette = { 0x14161F, 0x3A4154, 0x4DD6FF, 0xFFFFFF, 0x5CF08A, 0xFFD24D,
            0xFF5C57 };

        private readonly BinaryWriter file;
        private readonly float scale;
        private readonly int width, height;
        private readonly byte[] background, picture;
        private readonly Vector3 goal;

        public Film(string path, Level level)
        {
            scale = LongestSide / Math.Max(level.Width, level.Height);
            if (scale > 1) scale = MathF.Floor(scale);
            (width, height) = ((int)MathF.Ceiling(level.Width * scale), (int)MathF.Ceiling(level.Height * scale));
            (background, picture, goal) = (new byte[width * height], new byte[width * height],
                level.Grid.CellToWorld(level.Goal));
            for (int at = 0; at < background.Length; at++)
                background[at] = level.IsOpen((int)(at % width / scale), (int)(at / width / scale)) ? Floor : Wall;

            file = new BinaryWriter(File.Create(path));
            file.Write((ushort)width);
            file.Write((ushort)height);
            for (int index = 0; index < 16; index++)
            {
                int color = Palette[index % Palette.Length];
                file.Write(new[] { (byte)(color >> 16), (byte)(color >> 8), (byte)color });
            }
        }

        public void Draw(Battle battle)
        {
            background.CopyTo(picture, 0);
            Square(goal, 3, Goal, leastPixels: 8);
            for (int enemy = 0; enemy < battle.Horde.Positions.Length; enemy++)
                Square(battle.Horde.Positions[enemy], 2 * battle.Horde.Radius,
                    battle.Horde.Health[enemy] < Horde.FullHealth ? Wounded : Enemy, 1);
            for (int tower = 0; tower < battle.Towers.Count; tower++) Square(battle.Towers.Position(tower), 1, Tower,
                4);
            foreach (Projectile shot in battle.Shots.Flying) Square(shot.Position, 0.4f, Shot, 2);
            file.Write(picture);
        }

        public void Dispose() => file.Dispose();

        private void Square(Vector3 center, float side, byte color, int leastPixels)
        {
            int pixels = Math.Max(leastPixels, (int)MathF.Round(side * scale));
            int left = (int)MathF.Round(center.X * scale - pixels / 2f),
                top = (int)MathF.Round(center.Z * scale - pixels / 2f);
            for (int y = Math.Max(top, 0); y < Math.Min(top + pixels, height); y++)
            {
                for (int x = Math.Max(left, 0); x < Math.Min(left + pixels, width); x++) picture[y * width + x] = color;
            }
        }
    }
}
