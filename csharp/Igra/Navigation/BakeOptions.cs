#nullable enable

namespace Igra
{
    public unsafe partial struct BakeOptions
    {
        /// <summary>The area of the floor on a layer's colliders, or -1 where they are no floor.</summary>
        public readonly int GetLayerArea(int layer) => layerAreas[Checked(layer)];

        /// <summary>Sets the area of the floor on a layer's colliders. With -1 they are no floor.</summary>
        public void SetLayerArea(int layer, int area) => layerAreas[Checked(layer)] = area;

        private static int Checked(int layer) =>
            (uint)layer < 32 ? layer : throw new System.ArgumentOutOfRangeException(nameof(layer));
    }
}
