#nullable enable
using System;
using System.Collections.Generic;
using static Igra.Interop;

namespace Igra
{
    public sealed unsafe partial class PathGrid
    {
        /// <summary>
        /// Writes the cells that a viewer sees, its own first, and returns how many there are. The opaque cells that
        /// bound the view are among them.
        /// </summary>
        public int FieldOfView(in Viewer viewer, Span<Cell> cells, in SightOptions? options = null)
        {
            SightOptions copy;
            fixed (Cell* to = cells)
            {
                Fits(View.FieldOfView(viewer, SightOptions.Address(options, &copy), to, cells.Length, out int needed));
                return needed;
            }
        }

        /// <summary>Replaces the list's contents with the cells that a viewer sees.</summary>
        public void FieldOfView(in Viewer viewer, List<Cell> cells, in SightOptions? options = null)
        {
            while (!SpareBuffer<Cell>.Deliver(FieldOfView(viewer, SpareBuffer<Cell>.Items, options), cells)) { }
        }

        /// <summary>Whether a cell is in a viewer's field of view.</summary>
        public bool CanSee(Viewer viewer, Cell target, in SightOptions? options = null)
        {
            SightOptions copy;
            Outcome outcome;
            Check(View.CanSee(&viewer, &target, 1, SightOptions.Address(options, &copy), &outcome));
            // Alone, a bad viewer is an error, and this call names what is wrong with it.
            if (outcome == Outcome.InvalidItem) FieldOfView(viewer, Span<Cell>.Empty, options);
            return outcome == Outcome.Found;
        }

        /// <summary>Writes Found for each viewer that sees its target, None if not, or what is wrong with it.</summary>
        public void CanSee(ReadOnlySpan<Viewer> viewers, ReadOnlySpan<Cell> targets, Span<Outcome> outcomes,
            in SightOptions? options = null)
        {
            RequireLength(targets.Length, viewers.Length, nameof(targets));
            RequireRoom(outcomes.Length, viewers.Length, nameof(outcomes));
            SightOptions copy;
            fixed (Viewer* from = viewers.Pinnable())
            fixed (Cell* at = targets.Pinnable())
            fixed (Outcome* to = outcomes)
                Check(View.CanSee(from, at, viewers.Length, SightOptions.Address(options, &copy), to));
        }
    }
}
