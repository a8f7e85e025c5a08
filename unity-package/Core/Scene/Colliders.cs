#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Igra.Components
{
    /// <summary>
    /// What is asked of a Collider, a Collider2D or a MeshFilter that stands for one, whichever of Unity's physics
    /// modules the project has.
    /// </summary>
    internal static class Colliders
    {
        public static List<Component> In(Scene scene, bool is2D)
        {
#if IGRA_PHYSICS
            if (!is2D) return new List<Component>(Hierarchy.All<Collider>(scene));
#endif
#if IGRA_PHYSICS_2D
            if (is2D) return new List<Component>(Hierarchy.All<Collider2D>(scene));
#endif
            return new List<Component>();
        }

        public static Component[] Under(GameObject root, bool is2D)
        {
#if IGRA_PHYSICS
            if (!is2D) return root.GetComponentsInChildren<Collider>(true);
#endif
#if IGRA_PHYSICS_2D
            if (is2D) return root.GetComponentsInChildren<Collider2D>(true);
#endif
            return Array.Empty<Component>();
        }

        /// <summary>The first on an object, or null.</summary>
        public static Component? On(Component owner, bool is2D)
        {
#if IGRA_PHYSICS
            if (!is2D && owner.TryGetComponent(out Collider solid)) return solid;
#endif
#if IGRA_PHYSICS_2D
            if (is2D && owner.TryGetComponent(out Collider2D flat)) return flat;
#endif
            return null;
        }

        public static bool Is2D(Component collider) => collider switch
        {
#if IGRA_PHYSICS_2D
            Collider2D => true,
#endif
            _ => false,
        };

        public static bool IsEnabled(Component collider) => collider switch
        {
#if IGRA_PHYSICS
            Collider solid => solid.enabled,
#endif
            Behaviour flat => flat.enabled,
            _ => collider.TryGetComponent(out Renderer look) && look.enabled,
        };

        public static bool IsTrigger(Component collider) => collider switch
        {
#if IGRA_PHYSICS
            Collider solid => solid.isTrigger,
#endif
#if IGRA_PHYSICS_2D
            Collider2D flat => flat.isTrigger,
#endif
            _ => false,
        };

        public static bool IsOneWay(Component collider) => collider switch
        {
#if IGRA_PHYSICS_2D
            Collider2D { usedByEffector: true } =>
                collider.TryGetComponent(out PlatformEffector2D platform) && platform.enabled && platform.useOneWay,
#endif
            _ => false,
        };

        public static bool IsTerrain(Component collider) => collider switch
        {
#if IGRA_TERRAIN
            TerrainCollider => true,
#endif
            _ => false,
        };

        /// <summary>Whether Unity's physics moves it.</summary>
        public static bool HasBody(Component collider)
        {
#if IGRA_PHYSICS
            if (collider is CharacterController || collider.GetComponentInParent<Rigidbody>(true) != null) return true;
#endif
#if IGRA_PHYSICS_2D
            Rigidbody2D body = collider.GetComponentInParent<Rigidbody2D>(true);
            if (body != null && body.bodyType != RigidbodyType2D.Static) return true;
#endif
            return false;
        }

        /// <summary>By the project's layer matrix.</summary>
        public static bool LayersTouch(int a, int b, bool is2D)
        {
#if IGRA_PHYSICS
            if (!is2D) return !Physics.GetIgnoreLayerCollision(a, b);
#endif
#if IGRA_PHYSICS_2D
            if (is2D) return !Physics2D.GetIgnoreLayerCollision(a, b);
#endif
            return true;
        }

        /// <summary>The project's rules for queries.</summary>
        public static CastOptions QueryRules(bool is2D)
        {
            var rules = new CastOptions { SkipBackFaces = !is2D, SkipStartedInside = !is2D, IncludeSensors = true };
#if IGRA_PHYSICS
            if (!is2D)
                (rules.SkipBackFaces, rules.IncludeSensors) =
                    (!Physics.queriesHitBackfaces, Physics.queriesHitTriggers);
#endif
#if IGRA_PHYSICS_2D
            if (is2D)
                (rules.SkipStartedInside, rules.IncludeSensors) =
                    (!Physics2D.queriesStartInColliders, Physics2D.queriesHitTriggers);
#endif
            return rules;
        }
    }
}
