#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components.DeepMine
{
    /// <summary>The game's 3D art, put together from plain shapes. Each model stands at its object's origin and faces +z.</summary>
    internal sealed class Models : IDisposable
    {
        public static readonly Color Gold = new Color(1, 0.74f, 0.18f), Crystal = new Color(0.3f, 1, 0.9f), Red = new Color(1, 0.25f, 0.32f),
            Blue = new Color(0.3f, 0.62f, 1), Green = new Color(0.3f, 0.85f, 0.42f), Orange = new Color(1, 0.55f, 0.2f), Violet = new Color(0.75f, 0.3f, 1);

        private static readonly Color Steel = new Color(0.8f, 0.84f, 0.92f), Dark = new Color(0.13f, 0.14f, 0.2f);

        private readonly Texture2D glow = new Picture(64).Glow(Color.white).ToTexture();
        private readonly Dictionary<Color, Material> lights = new Dictionary<Color, Material>();

        public void Rover(Transform at)
        {
            Light(at, new Color(1, 0.92f, 0.65f, 0.55f), 7, new Vector3(0, 0.01f, 1.4f));
            Part(at, Shape.Cube, Gold, new Vector3(0, 0.5f, 0), new Vector3(0.9f, 0.4f, 1.2f));
            Part(at, Shape.Sphere, new Color(0.65f, 0.92f, 1), new Vector3(0, 0.75f, 0.08f), new Vector3(0.66f, 0.55f, 0.7f));
            Part(at, Shape.Cube, Orange, new Vector3(0, 0.78f, -0.44f), new Vector3(0.6f, 0.2f, 0.24f));
            Part(at, Shape.Cone, Steel, new Vector3(0, 0.5f, 0.88f), new Vector3(0.5f, 0.6f, 0.5f), new Vector3(90, 0, 0));
            for (int i = 0; i < 4; i++)
                Part(at, Shape.Cylinder, Dark, new Vector3(i % 2 * 1.06f - 0.53f, 0.27f, i / 2 * 0.74f - 0.37f), new Vector3(0.54f, 0.26f, 0.54f), new Vector3(0, 0, 90));
        }

        public void Enemy(Transform at)
        {
            Light(at, Panels.Faded(Red, 0.5f), 2.4f, Vector3.up * 0.04f);
            Transform body = Surface(at, Art.MeshOf(Shape.Sphere), Art.MaterialOf(Red));
            (body.localPosition, body.localScale) = (Vector3.up * 0.45f, new Vector3(1.1f, 0.9f, 1.1f));
            MeshDeformer wobble = body.gameObject.AddComponent<MeshDeformer>();
            (wobble.shear, wobble.sway, wobble.pivot) = (Vector3.right * 0.18f, 2.5f, Vector3.down / 2);
            for (int side = -1; side <= 1; side += 2)
            {
                Part(at, Shape.Sphere, Color.white, new Vector3(0.2f * side, 0.76f, 0.32f), Vector3.one * 0.34f);
                Part(at, Shape.Sphere, Dark, new Vector3(0.2f * side, 0.84f, 0.42f), Vector3.one * 0.17f);
                Part(at, Shape.Cone, Dark, new Vector3(0.4f * side, 0.9f, -0.12f), new Vector3(0.24f, 0.55f, 0.24f), new Vector3(-20, 0, -35 * side));
            }
        }

        /// <summary>Returns the head, which turns.</summary>
        public Transform Turret(Transform at)
        {
            Light(at, Panels.Faded(Blue, 0.7f), 3, Vector3.up * 0.03f);
            Part(at, Shape.Cylinder, Dark, Vector3.up * 0.1f, new Vector3(1.25f, 0.2f, 1.25f));
            Part(at, Shape.Cylinder, Steel, Vector3.up * 0.3f, new Vector3(0.95f, 0.3f, 0.95f));
            Transform head = Child(at, "Head");
            head.localPosition = Vector3.up * 0.65f;
            Part(head, Shape.Sphere, Blue, Vector3.zero, Vector3.one * 0.82f);
            for (int side = -1; side <= 1; side += 2)
                Part(head, Shape.Cylinder, Steel, new Vector3(0.15f * side, 0.08f, 0.55f), new Vector3(0.17f, 0.7f, 0.17f), new Vector3(90, 0, 0));
            return head;
        }

        public void Shot(Transform at) => Part(at, Shape.Diamond, new Color(0.85f, 0.95f, 1), Vector3.zero, new Vector3(0.35f, 0.35f, 1.1f));

        public void Mineral(Transform at)
        {
            Light(at, Panels.Faded(Crystal, 0.75f), 3.2f, Vector3.up * 0.02f);
            Part(at, Shape.Diamond, Crystal, Vector3.up * 0.8f, new Vector3(0.9f, 1.6f, 0.9f));
            for (int i = 0; i < 3; i++)
            {
                Part(at, Shape.Diamond, Picture.Lit(Crystal, 0.5f), Quaternion.Euler(0, 120 * i, 0) * new Vector3(0, 0.35f, 0.48f),
                    new Vector3(0.42f, 0.85f, 0.42f), new Vector3(35, 120 * i, 0));
            }
        }

        public void Kit(Transform at, bool repairs)
        {
            Color color = repairs ? Green : Orange;
            Light(at, Panels.Faded(color, 0.6f), 2.6f, Vector3.up * 0.02f);
            Part(at, Shape.Cube, color, Vector3.up * 0.35f, new Vector3(0.9f, 0.5f, 0.9f));
            Part(at, Shape.Cube, Color.white, Vector3.up * 0.61f, new Vector3(0.18f, 0.04f, 0.62f));
            Part(at, Shape.Cube, Color.white, new Vector3(0, 0.612f, repairs ? 0 : 0.2f), new Vector3(repairs ? 0.62f : 0.5f, 0.04f, repairs ? 0.18f : 0.26f));
        }

        public void Nest(Transform at)
        {
            Light(at, Panels.Faded(Violet, 0.9f), 4, Vector3.up * 0.015f);
            Part(at, Shape.Cylinder, Dark, Vector3.up * 0.03f, new Vector3(1.4f, 0.05f, 1.4f));
            for (int i = 0; i < 7; i++)
            {
                Part(at, Shape.Cone, Violet, Quaternion.Euler(0, i * 360f / 7, 0) * new Vector3(0, 0.25f, 0.8f),
                    new Vector3(0.32f, 0.6f, 0.32f), new Vector3(-18, i * 360f / 7, 0));
            }
        }

        public void Dispose()
        {
            foreach (Material light in lights.Values) Art.Discard(light);
            Art.Discard(glow);
        }

        private static Transform Child(Transform parent, string name)
        {
            Transform child = new GameObject(name).transform;
            child.SetParent(parent, false);
            return child;
        }

        private static Transform Surface(Transform parent, Mesh mesh, Material material)
        {
            Transform part = Child(parent, mesh.name);
            part.gameObject.AddComponent<MeshFilter>().sharedMesh = mesh;
            part.gameObject.AddComponent<MeshRenderer>().sharedMaterial = material;
            return part;
        }

        private static void Part(Transform parent, Shape shape, Color color, Vector3 position, Vector3 size, Vector3 degrees = default)
        {
            Transform part = Surface(parent, Art.MeshOf(shape), Art.MaterialOf(color));
            (part.localPosition, part.localScale, part.localRotation) = (position, size, Quaternion.Euler(degrees));
        }

        /// <summary>A pool of light on the floor.</summary>
        private void Light(Transform parent, Color color, float size, Vector3 position)
        {
            if (!lights.TryGetValue(color, out Material? material))
            {
                lights[color] = material = Art.NewMaterial(color, glow, shaded: false);
                // The shader writes depth, so lower lights must be drawn first.
                material.renderQueue += Mathf.RoundToInt(position.y * 200);
            }
            Transform light = Surface(parent, Art.MeshOf(Shape.Quad), material);
            (light.localPosition, light.localScale, light.localRotation) = (position, Vector3.one * size, Quaternion.Euler(90, 0, 0));
        }
    }
}
