#nullable enable
using System;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Igra
{
    /// <summary>The arrays of a game's own state, end to end as one block of bytes.</summary>
    internal sealed class GameArrays
    {
        private readonly List<Part> parts = new List<Part>();

        public bool IsEmpty => parts.Count == 0;

        public int Size { get; private set; }

        public void Add<T>(T[] array) where T : unmanaged
        {
            var part = new Part<T>(array);
            Size = checked(Size + part.Bytes.Length);
            parts.Add(part);
        }

        public void Gather(Span<byte> block)
        {
            foreach (Part part in parts)
            {
                part.Bytes.CopyTo(block);
                block = block.Slice(part.Bytes.Length);
            }
        }

        public void Scatter(Span<byte> block)
        {
            foreach (Part part in parts)
            {
                block.Slice(0, part.Bytes.Length).CopyTo(part.Bytes);
                block = block.Slice(part.Bytes.Length);
            }
        }

        /// <summary>Such as "Unit[17].Health", for an offset in the block.</summary>
        public string? NameOf(int offset)
        {
            foreach (Part part in parts)
            {
                if (offset < part.Bytes.Length) return part.NameOf(offset);
                offset -= part.Bytes.Length;
            }
            return null;
        }

        private abstract class Part
        {
            public abstract Span<byte> Bytes { get; }

            public abstract string NameOf(int offset);
        }

        private sealed unsafe class Part<T> : Part where T : unmanaged
        {
            private readonly T[] array;

            public Part(T[] array) => this.array = array;

            public override Span<byte> Bytes => MemoryMarshal.AsBytes(array.AsSpan());

            /// <summary>
            /// The field is the one whose value follows that byte, so it needs no knowledge of the layout.
            /// </summary>
            public override string NameOf(int offset)
            {
                (string element, int within) = ($"{typeof(T).Name}[{offset / sizeof(T)}]", offset % sizeof(T));
                T marked = default;
                ((byte*)&marked)[within] = 1;
                (object plain, object changed) = (default(T), marked);
                const BindingFlags Own = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
                foreach (FieldInfo field in typeof(T).IsPrimitive ? Array.Empty<FieldInfo>() : typeof(T).GetFields(Own))
                    if (!Equals(field.GetValue(plain), field.GetValue(changed))) return $"{element}.{field.Name}";
                return element;
            }
        }
    }
}
