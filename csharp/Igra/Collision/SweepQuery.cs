#nullable enable
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public partial struct SweepQuery
    {
        /// <summary>A sweep through every layer, that turns about the body's position unless told otherwise.</summary>
        public SweepQuery(Body body, Vector3 movement, Vector3 turn, Vector3 pivot = default,
            uint layers = IgraLibrary.AllLayers, int ignore = IgraLibrary.NoId) =>
            (Body, Movement, Turn, Pivot, Layers, Ignore, reserved) = (body, movement, turn, pivot, layers, ignore, 0);

        /// <summary>The sweep that takes a body to another position and rotation, the short way round.</summary>
        public static SweepQuery To(Body body, Vector3 position, Quaternion rotation,
            uint layers = IgraLibrary.AllLayers, int ignore = IgraLibrary.NoId) =>
            new SweepQuery(body, position - body.Position, Between(body.Rotation, rotation), default, layers, ignore);

        private static unsafe Vector3 Between(Quaternion from, Quaternion to)
        {
            Interop.Load();
            Interop.Check(Native.NativeMethods.igra_sweep_turn(&from, &to, out Vector3 turn));
            return turn;
        }
    }
}
