#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>One material for each colour in use. One that has no user left is tinted anew for the next.</summary>
    internal sealed class Palette
    {
        private readonly Dictionary<int, Swatch> byColor = new Dictionary<int, Swatch>();
        private readonly Dictionary<Object, Swatch> byUser = new Dictionary<Object, Swatch>();
        private readonly Stack<Swatch> spare = new Stack<Swatch>();
        private readonly List<Object> destroyed = new List<Object>();
        private int sweepAt;

        public Material Keep(Color32 color)
        {
            Swatch swatch = Find(color);
            swatch.IsKept = true;
            return swatch.Material!;
        }

        public Material Lend(Color32 color, Object user)
        {
            if (byUser.TryGetValue(user, out Swatch? held))
            {
                if (held.Key == KeyOf(color) && held.Material != null) return held.Material;
                Release(held);
            }
            else if (byUser.Count >= sweepAt) ReleaseDestroyed();
            Swatch swatch = byUser[user] = Find(color);
            swatch.Users++;
            return swatch.Material!;
        }

        public void Clear()
        {
            foreach (Swatch swatch in byColor.Values) Art.Discard(swatch.Material);
            foreach (Swatch swatch in spare) Art.Discard(swatch.Material);
        }

        private static int KeyOf(Color32 color) => color.r | color.g << 8 | color.b << 16 | color.a << 24;

        private Swatch Find(Color32 color)
        {
            int key = KeyOf(color);
            if (!byColor.TryGetValue(key, out Swatch? swatch))
            {
                swatch = byColor[key] = spare.Count > 0 ? spare.Pop() : new Swatch();
                swatch.Key = key;
                if (swatch.Material != null) Art.Tint(swatch.Material, color);
            }
            if (swatch.Material == null) swatch.Material = Art.NewMaterial(color);
            return swatch;
        }

        private void Release(Swatch swatch)
        {
            if (--swatch.Users > 0 || swatch.IsKept) return;
            byColor.Remove(swatch.Key);
            spare.Push(swatch);
        }

        // Renderers say nothing when they are destroyed. Looking only when the users have doubled keeps this cheap.
        private void ReleaseDestroyed()
        {
            foreach (Object user in byUser.Keys)
            {
                if (user == null) destroyed.Add(user!);
            }
            foreach (Object user in destroyed)
            {
                Release(byUser[user]);
                byUser.Remove(user);
            }
            destroyed.Clear();
            sweepAt = 2 * byUser.Count + 1;
        }

        private sealed class Swatch
        {
            public Material? Material;
            public int Key, Users;
            public bool IsKept;
        }
    }
}
