#nullable enable
using System;
using System.Linq;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Headless
{
    internal static class Cloning
    {
        /// <summary>A GameObject with its components and descendants; or any other object alone.</summary>
        public static Object[] Parts(Object whole) => whole is not GameObject root ? new[] { whole }
            : root.Family().SelectMany(member => member.Slots.Select(slot => (Object)slot.Component).Prepend(member))
                .ToArray();

        public static T Instantiate<T>(T original, Transform? parent, (Vector3, Quaternion)? pose) where T : Object
        {
            if (!original) throw new ArgumentException("The object to instantiate is null.");
            Object whole = original is Component component ? component.gameObject : original;
            var copies = Parts(whole)
                .ToDictionary(part => part, part => (Object)Activator.CreateInstance(part.GetType(), true));
            foreach ((Object part, Object copy) in copies)
                Serialization.Copy(part, copy, used => copies.TryGetValue(used, out Object? own) ? own : used);
            copies[whole].name += "(Clone)";
            if (copies[whole] is GameObject root)
            {
                root.transform.Father = parent;
                parent?.Children.Add(root.transform);
                if (pose is var (position, rotation)) root.transform.SetPositionAndRotation(position, rotation);
            }
            Engine.Awaken(copies.Values);
            return (T)copies[original];
        }
    }
}
