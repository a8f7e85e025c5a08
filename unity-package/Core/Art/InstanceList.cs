#nullable enable
using System;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>Places at which to draw copies of one mesh.</summary>
    public sealed class InstanceList
    {
        private Matrix4x4[] places = new Matrix4x4[64];

        /// <summary>How many there are.</summary>
        public int Count { get; private set; }

        /// <summary>Empties the list.</summary>
        public void Clear() => Count = 0;

        /// <summary>Adds an unturned copy.</summary>
        public void Add(Vector3 position, float size)
        {
            if (Count == places.Length) Array.Resize(ref places, 2 * Count);
            places[Count++] = new Matrix4x4
            {
                m00 = size,
                m11 = size,
                m22 = size,
                m33 = 1,
                m03 = position.x,
                m13 = position.y,
                m23 = position.z,
            };
        }

        /// <summary>Draws them in this frame.</summary>
        public void Draw(Mesh mesh, Material material, int layer = 0) =>
            Art.DrawInstances(mesh, material, places, Count, layer);
    }
}
