#nullable enable
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <remarks>In Unity, its layers are usually <c>1u &lt;&lt; gameObject.layer</c>.</remarks>
    public partial struct WorldCollider
    {
        /// <summary>A collider that is moving, solid and on layer 0, unless told otherwise.</summary>
        public WorldCollider(Body body, uint layers = 1, bool isStatic = false, bool isSensor = false, ulong user = 0)
        {
            (Body, Layers, flags, User) = (body, layers, 0, user);
            (IsStatic, IsSensor) = (isStatic, isSensor);
        }

        /// <summary>It seldom changes, and never makes a contact with another static one. Snapshots share it.</summary>
        public bool IsStatic
        {
            readonly get => (flags & IGRA_COLLIDER_STATIC) != 0;
            set => flags = value ? flags | IGRA_COLLIDER_STATIC : flags & ~(uint)IGRA_COLLIDER_STATIC;
        }

        /// <summary>It makes contacts, but characters, projectiles and most queries pass through.</summary>
        public bool IsSensor
        {
            readonly get => (flags & IGRA_COLLIDER_SENSOR) != 0;
            set => flags = value ? flags | IGRA_COLLIDER_SENSOR : flags & ~(uint)IGRA_COLLIDER_SENSOR;
        }

        /// <summary>Characters stand on it, and pass through it in every other way. To all else it is solid.</summary>
        public bool IsOneWay
        {
            readonly get => (flags & IGRA_COLLIDER_ONE_WAY) != 0;
            set => flags = value ? flags | IGRA_COLLIDER_ONE_WAY : flags & ~(uint)IGRA_COLLIDER_ONE_WAY;
        }
    }

    /// <summary>Where a pair of colliders is in its contact.</summary>
    public enum ContactPhase : uint
    {
        /// <summary>They touch, and did not at the update before.</summary>
        Enter = IGRA_CONTACT_ENTER,
        /// <summary>They touch, as they did at the update before.</summary>
        Stay = IGRA_CONTACT_STAY,
        /// <summary>They touched at the update before, and now do not, or one has been removed.</summary>
        Exit = IGRA_CONTACT_EXIT,
    }
}
