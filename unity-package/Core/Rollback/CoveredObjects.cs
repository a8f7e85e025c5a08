#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>Some scripts that a rollback keeps, with their objects and all that are above those.</summary>
    internal sealed class CoveredObjects
    {
        private readonly List<Place> places = new List<Place>();
        private readonly string[] names;
        private readonly ulong seed;

        /// <summary>
        /// Nothing above <paramref name="top"/> is covered. Peers give the same objects the same seed.
        /// </summary>
        public CoveredObjects(List<MonoBehaviour> scripts, Transform? top, int seed)
        {
            (Scripts, this.seed) = (scripts, (ulong)seed << 32);
            names = scripts.ConvertAll(script => $"the {script.GetType().Name} of \"{script.name}\"").ToArray();
            var listed = new HashSet<Transform>();
            if (top != null) List(top);
            foreach (MonoBehaviour script in scripts) List(script.transform);

            void List(Transform place)
            {
                if (!listed.Add(place)) return;
                if (place != top && place.parent != null) List(place.parent);
                places.Add(new Place(place));
            }
        }

        public List<MonoBehaviour> Scripts { get; }

        /// <summary>The name of one that has been destroyed, or null.</summary>
        public string? Destroyed()
        {
            for (int i = 0; i < Scripts.Count; i++)
            {
                if (Scripts[i] == null) return names[i];
            }
            foreach (Place place in places)
            {
                if (place.Transform == null) return $"\"{place.Name}\"";
            }
            return null;
        }

        /// <summary>Poses and switches. Putting these back runs OnEnable and OnDisable, so it comes first.</summary>
        public void KeepObjects(RollbackState state)
        {
            foreach (Place place in places) place.KeepState(state);
            foreach (MonoBehaviour script in Scripts)
            {
                bool isEnabled = state.Field(script.enabled);
                if (isEnabled != script.enabled) script.enabled = isEnabled;
            }
        }

        /// <summary>Adds the hashes of the active scripts that have values.</summary>
        public void KeepScripts(RollbackState state, List<(string Name, ulong Hash)>? hashes = null)
        {
            for (int i = 0; i < Scripts.Count; i++)
            {
                ulong blank = state.Hash = seed + (ulong)i + 1;
                ((IRollbackState)Scripts[i]).KeepState(state);
                int calls = state.Calls;
                if (state.Field((long)calls) != calls)
                    throw new InvalidOperationException(
                        $"The KeepState of {names[i]} put back other fields than it kept.");
                // A pool may hold spare copies on one peer alone.
                if (state.Hash != blank && Scripts[i].gameObject.activeInHierarchy) hashes?.Add((names[i], state.Hash));
            }
        }

        private sealed class Place
        {
            // Unity normalizes a rotation as it is set, so the one that is read back may not be the one to set again.
            private Quaternion told, seen;

            public Place(Transform transform) => (Transform, Name) = (transform, transform.name);

            public Transform Transform { get; }
            public string Name { get; }

            public void KeepState(RollbackState state)
            {
                Transform place = Transform;
                if (!state.IsRestoring && !place.localRotation.Equals(seen))
                {
                    place.localRotation = told = place.localRotation;
                    seen = place.localRotation;
                }
                (told, seen) = state.Field((told, seen));
                (Transform? parent, Vector3 position, Vector3 scale, bool isActive) =
                    state.Field((place.parent, place.localPosition, place.localScale, place.gameObject.activeSelf));
                if (!state.IsRestoring) return;
                if (parent != place.parent) place.SetParent(parent, false);
                if (!position.Equals(place.localPosition)) place.localPosition = position;
                if (!seen.Equals(place.localRotation)) place.localRotation = told;
                if (!scale.Equals(place.localScale)) place.localScale = scale;
                if (isActive != place.gameObject.activeSelf) place.gameObject.SetActive(isActive);
            }
        }
    }
}
