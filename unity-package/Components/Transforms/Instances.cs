#nullable enable
using System;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>The arrays behind an <see cref="InstanceBatch"/>.</summary>
    public sealed class Instances
    {
        private readonly Matrix4x4[] local, world;
        private Vector3[]? lastPositions, blendedPositions;
        private Quaternion[]? lastRotations, blendedRotations;

        internal Instances(int count)
        {
            (Positions, Scales) = (new Vector3[count], new Vector3[count]);
            (Velocities, Spins) = (new Vector3[count], new Vector3[count]);
            (Rotations, local, world) = (new Quaternion[count], new Matrix4x4[count], new Matrix4x4[count]);
        }

        /// <summary>Where each instance is.</summary>
        public Vector3[] Positions { get; }

        /// <summary>How each is turned.</summary>
        public Quaternion[] Rotations { get; }

        /// <summary>How large each is.</summary>
        public Vector3[] Scales { get; }

        /// <summary>In units a second.</summary>
        public Vector3[] Velocities { get; }

        /// <summary>An axis times radians a second, like a Rigidbody's angular velocity.</summary>
        public Vector3[] Spins { get; }

        /// <summary>A colour for each. They start as the batch's, and are drawn once this has been asked for.</summary>
        public Color[] Colors
        {
            get
            {
                if (OwnColors == null) Array.Fill(OwnColors = new Color[Positions.Length], UsualColor);
                return OwnColors;
            }
        }

        internal Color[]? OwnColors { get; private set; }
        internal Color UsualColor { get; set; }

        internal void Tint(ulong seed, Color first, Color second)
        {
            var random = new SeededRandom(~seed);
            for (int i = 0; i < Colors.Length; i++) Colors[i] = Color.Lerp(first, second, random.NextFloat(0, 1));
        }

        /// <summary>Keeps the poses, to draw between them and the next step's.</summary>
        internal void Remember()
        {
            Positions.CopyTo(lastPositions ??= new Vector3[Positions.Length], 0);
            Rotations.CopyTo(lastRotations ??= new Quaternion[Positions.Length], 0);
        }

        internal void Scatter(ulong seed, Vector3 area, float size, float speed, float spin)
        {
            var random = new SeededRandom(seed);
            random.FillDirections(Velocities);
            random.FillDirections(Spins);
            Array.Fill(Rotations, Quaternion.identity);
            Array.Fill(Scales, Vector3.one * size);
            Span<float> draws = stackalloc float[5];
            for (int i = 0; i < Positions.Length; i++)
            {
                random.Fill(draws, -0.5f, 0.5f);
                Positions[i] = Vector3.Scale(area, new Vector3(draws[0], draws[1], draws[2]));
                Velocities[i] *= 2 * draws[3] * speed;
                Spins[i] *= 2 * draws[4] * spin;
            }
        }

        internal void Advance(float seconds)
        {
            Transforms.Move(Positions, Velocities, seconds);
            Transforms.Turn(Rotations, Spins, seconds);
        }

        internal void Bounce(Vector3 area)
        {
            Vector3 half = area / 2;
            for (int i = 0; i < Positions.Length; i++)
            {
                ref Vector3 at = ref Positions[i], velocity = ref Velocities[i];
                if (velocity.x > 0 ? at.x > half.x : at.x < -half.x) velocity.x = -velocity.x;
                if (velocity.y > 0 ? at.y > half.y : at.y < -half.y) velocity.y = -velocity.y;
                if (velocity.z > 0 ? at.z > half.z : at.z < -half.z) velocity.z = -velocity.z;
            }
        }

        internal Matrix4x4[] Place(Matrix4x4 parent, float blend)
        {
            (Vector3[] positions, Quaternion[] rotations) = (Positions, Rotations);
            if (blend < 1 && lastPositions != null)
            {
                positions = blendedPositions ??= new Vector3[Positions.Length];
                Transforms.Lerp(lastPositions, Positions, stackalloc[] { blend }, positions);
                rotations = blendedRotations ??= new Quaternion[Positions.Length];
                Transforms.Lerp(lastRotations, Rotations, stackalloc[] { blend }, rotations);
            }
            Transforms.Compose(positions, rotations, Scales, local);
            if (parent.Equals(Matrix4x4.identity)) return local;
            Transforms.Multiply(stackalloc[] { parent }, local, world);
            return world;
        }
    }
}
