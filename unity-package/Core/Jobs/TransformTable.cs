#nullable enable
using System;
using System.Collections.Generic;
using Unity.Collections;
using UnityEngine;
using UnityEngine.Jobs;

namespace Igra.Components
{
    /// <summary>A transform's place in a <see cref="TransformTable{T}"/>, which changes as others leave.</summary>
    internal sealed class TableRow
    {
        public int Index = -1;

        public bool IsListed => Index >= 0;
    }

    /// <summary>Transforms for a job to go through, with a value for each.</summary>
    internal class TransformTable<T> : IDisposable where T : unmanaged
    {
        private const int FirstCapacity = 16;

        private readonly List<TableRow> rows = new List<TableRow>();
        private protected TransformAccessArray transforms = new TransformAccessArray(FirstCapacity);
        private protected NativeArray<T> values = new NativeArray<T>(FirstCapacity, Allocator.Persistent);

        public int Count => rows.Count;

        /// <summary>It is valid until a row is added or removed.</summary>
        public unsafe ref T this[TableRow row] =>
            ref values.Out()[row.IsListed ? row.Index : throw new ArgumentException("The row is in no table.")];

        public void Add(TableRow row, Transform transform, T value)
        {
            if (Count == values.Length)
            {
                var larger = new NativeArray<T>(2 * Count, Allocator.Persistent);
                NativeArray<T>.Copy(values, larger, Count);
                values.Dispose();
                values = larger;
            }
            values[row.Index = Count] = value;
            transforms.Add(transform);
            rows.Add(row);
        }

        public void Remove(TableRow row)
        {
            if (!row.IsListed) return;
            (int gap, int last) = (row.Index, Count - 1);
            transforms.RemoveAtSwapBack(gap);
            (values[gap], rows[gap]) = (values[last], rows[last]);
            rows[gap].Index = gap;
            rows.RemoveAt(last);
            row.Index = -1;
        }

        public virtual void Dispose()
        {
            foreach (TableRow row in rows) row.Index = -1;
            rows.Clear();
            transforms.Dispose();
            values.Dispose();
        }
    }
}
