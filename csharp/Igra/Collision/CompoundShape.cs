#nullable enable
using System;
using Igra.Native;
using static Igra.Native.NativeMethods;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>Several bodies that move and report as one shape. A hit's Triangle is the part's index.</summary>
    public sealed unsafe class CompoundShape : NativeObject
    {
        /// <summary>Copies at least one part, with no half-space or other compound among them.</summary>
        public CompoundShape(ReadOnlySpan<Body> parts)
        {
            IgraCompound handle;
            fixed (Body* from = parts.Pinnable())
                Check(igra_compound_create(from, parts.Length, out handle));
            Bits = handle.bits;
        }

        private CompoundShape(Vector2* outline, int count)
        {
            Check(igra_compound_create_polygon(outline, count, out IgraCompound handle));
            Bits = handle.bits;
        }

        internal IgraCompound Handle => new IgraCompound { bits = Bits };

        /// <summary>The 2D solid inside an outline that may be concave, but must not cross itself.</summary>
        public static CompoundShape Polygon(ReadOnlySpan<Vector2> outline)
        {
            fixed (Vector2* from = outline.Pinnable()) return new CompoundShape(from, outline.Length);
        }

        private protected override void Destroy(ulong handle) =>
            igra_compound_destroy(new IgraCompound { bits = handle });
    }
}
