#nullable enable
using System;
using System.Collections.Generic;
using Igra.Native;
using static Igra.Interop;
using static Igra.Native.NativeMethods;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>
    /// Colliders to cast, overlap and move through, with their contacts and projectiles, in 3D or 2D. A change is all
    /// or nothing, and names the first bad index.
    /// </summary>
    public sealed unsafe partial class CollisionWorld : NativeObject<CollisionWorldView>, IRollbackObject
    {
        /// <summary>An empty world, in which every layer makes contacts with every other.</summary>
        public CollisionWorld()
        {
            Check(igra_world_create(out IgraWorld handle));
            Bits = handle.bits;
        }

        private CollisionWorld(byte* bytes, int size)
        {
            Check(igra_world_load(bytes, size, out IgraWorld handle));
            Bits = handle.bits;
        }

        internal new CollisionWorldView View => new CollisionWorldView(Handle);

        private protected override CollisionWorldView LendView() => View;

        /// <summary>The number of colliders.</summary>
        public int Count
        {
            get
            {
                Fits(View.Ids(null, 0, out int count));
                return count;
            }
        }

        internal IgraWorld Handle => new IgraWorld { bits = Bits };

        /// <summary>The world that was saved. It gives the same answers, ids and events.</summary>
        public static CollisionWorld Load(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* from = bytes.Pinnable()) return new CollisionWorld(from, bytes.Length);
        }

        /// <summary>Everything in the world, meshes included, as bytes that load on any machine.</summary>
        public byte[] Save() => Saved();

        /// <summary>
        /// Becomes the same as another world. This both takes a snapshot and restores one, and a snapshot can be
        /// queried as it is. Static colliders and meshes are shared, and nothing is allocated once warm.
        /// </summary>
        public void CopyFrom(CollisionWorld source)
        {
            Check(igra_world_copy(Handle, source.Handle));
            GC.KeepAlive(source);
        }

        /// <summary>Adds a collider, and returns its id.</summary>
        public int Add(WorldCollider collider)
        {
            int id;
            Check(igra_world_add(Handle, &collider, 1, &id));
            return id;
        }

        /// <summary>Adds colliders and writes their ids. The same calls give the same ids everywhere.</summary>
        public void Add(ReadOnlySpan<WorldCollider> colliders, Span<int> ids)
        {
            RequireRoom(ids.Length, colliders.Length, nameof(ids));
            fixed (WorldCollider* from = colliders.Pinnable())
            fixed (int* to = ids)
                Check(igra_world_add(Handle, from, colliders.Length, to));
        }

        /// <summary>Adds a body as a collider, and returns its id.</summary>
        public int Add(Body body, uint layers = 1, bool isStatic = false, bool isSensor = false, ulong user = 0) =>
            Add(new WorldCollider(body, layers, isStatic, isSensor, user));

        /// <summary>
        /// Adds a mesh as a collider, and returns its id. No body is made of the mesh, so it need not be disposed.
        /// </summary>
        public int Add(CollisionMesh mesh, Vector3 position = default, Quaternion rotation = default,
            Vector3? scale = null, uint layers = 1, bool isStatic = false, bool isSensor = false, ulong user = 0)
        {
            if (mesh.IsDisposed) throw new ObjectDisposedException(nameof(CollisionMesh));
            int id = Add(Body.Mesh(mesh.Handle.bits, scale).At(position, rotation), layers, isStatic, isSensor, user);
            GC.KeepAlive(mesh);
            return id;
        }

        /// <summary>Stands for every collider of a group, wherever a collider to ignore is taken.</summary>
        public static int WholeGroup(int group) => unchecked((int)IGRA_WHOLE_GROUP) | Unsigned(group, nameof(group));

        /// <summary>Puts a collider in a group, or with 0 in none. A character passes through its own group.</summary>
        public void SetGroup(int id, int group) => SetGroups(new Span<int>(&id, 1), new Span<int>(&group, 1));

        /// <summary>Puts each collider in a group, or with 0 in none.</summary>
        public void SetGroups(ReadOnlySpan<int> ids, ReadOnlySpan<int> groups)
        {
            RequireLength(groups.Length, ids.Length, nameof(groups));
            fixed (int* which = ids.Pinnable(), from = groups.Pinnable())
                Check(igra_world_set_groups(Handle, which, from, ids.Length));
        }

        /// <summary>A collider's group, or 0 for none.</summary>
        public int GetGroup(int id)
        {
            int group;
            Check(igra_world_get_groups(Handle, &id, 1, &group));
            return group;
        }

        /// <summary>Gives a collider a new shape, place, layers and value. It must stay static or moving.</summary>
        public void Replace(int id, WorldCollider collider) =>
            Check(igra_world_replace(Handle, &id, &collider, 1));

        /// <summary>Gives colliders new shapes, places, layers and values. They must stay static or moving.</summary>
        public void Replace(ReadOnlySpan<int> ids, ReadOnlySpan<WorldCollider> colliders)
        {
            RequireLength(colliders.Length, ids.Length, nameof(colliders));
            fixed (int* which = ids.Pinnable())
            fixed (WorldCollider* from = colliders.Pinnable())
                Check(igra_world_replace(Handle, which, from, ids.Length));
        }

        /// <summary>Removes a collider.</summary>
        public void Remove(int id) => Check(igra_world_remove(Handle, &id, 1));

        /// <summary>Removes colliders. Their contacts end at the next update.</summary>
        public void Remove(ReadOnlySpan<int> ids)
        {
            fixed (int* which = ids.Pinnable()) Check(igra_world_remove(Handle, which, ids.Length));
        }

        /// <summary>Puts a collider in a new place, without looking at what lies between.</summary>
        public void Move(int id, Vector3 position) => Check(View.Move(&id, &position, sizeof(Vector3), null, 1));

        /// <summary>Puts a collider in a new place and turns it.</summary>
        public void Move(int id, Vector3 position, Quaternion rotation) =>
            Check(View.Move(&id, &position, sizeof(Vector3), &rotation, 1));

        /// <summary>Puts colliders in new places. Without rotations, they keep theirs.</summary>
        public void Move(ReadOnlySpan<int> ids, ReadOnlySpan<Vector3> positions,
            ReadOnlySpan<Quaternion> rotations = default) => MoveEach(ids, positions, rotations);

        /// <summary>A collider as it now is. The body of a mesh or a compound no longer says which one.</summary>
        public WorldCollider Get(int id)
        {
            WorldCollider collider;
            Check(View.Get(&id, 1, &collider));
            return collider;
        }

        /// <summary>Whether the id is a live collider.</summary>
        public bool Contains(int id)
        {
            byte live;
            Check(igra_world_contains(Handle, &id, 1, &live));
            return live != 0;
        }

        /// <summary>Fills the list with every collider's id.</summary>
        public void GetIds(List<int> ids)
        {
            for (var fill = new ListFill<int>(ids); fill.Continues; fill.Finish(Fits(fill.Status)))
            {
                fixed (int* to = fill.Room)
                    fill.Status = View.Ids(to, fill.Room.Length, out fill.Needed);
            }
        }

        /// <summary>Says whether colliders on two layers, numbered from 0 to 31, make contacts.</summary>
        public void SetLayersTouch(int layerA, int layerB, bool touch) =>
            Check(igra_world_set_layers_touch(Handle, layerA, layerB, touch ? 1 : 0));

        /// <summary>
        /// Finds every pair of colliders that touch, whose layers make contacts, and that are not both static.
        /// </summary>
        public void UpdateContacts() => Check(igra_world_update_contacts(Handle));

        /// <summary>Fills the list with the pairs that were in a phase at the last update, sorted.</summary>
        public void GetContacts(ContactPhase phase, List<Pair> pairs)
        {
            for (var fill = new ListFill<Pair>(pairs); fill.Continues; fill.Finish(Fits(fill.Status)))
            {
                fixed (Pair* to = fill.Room)
                    fill.Status = View.Contacts(phase, to, fill.Room.Length, out fill.Needed);
            }
        }

        /// <summary>
        /// Moves a convex collider, sliding along walls and climbing slopes and steps. Gravity is the caller's to add.
        /// </summary>
        public CharacterMove MoveCharacter(int id, Vector3 displacement, CharacterOptions? options = null)
        {
            CharacterOptions chosen = options.GetValueOrDefault();
            CharacterMove move;
            Check(View.MoveCharacters(&id, &displacement, 1, &move, options.HasValue ? &chosen : null));
            return move;
        }

        /// <summary>Moves characters in turn, so each is blocked by where the earlier ones ended.</summary>
        public void MoveCharacters(ReadOnlySpan<int> ids, ReadOnlySpan<Vector3> displacements,
            Span<CharacterMove> moves, CharacterOptions? options = null) =>
            MoveEachCharacter(ids, displacements, moves, options);

        /// <summary>
        /// Fills the list with what the characters touched in the last call that moved any, in the order met. A
        /// grounded character's last touch is its ground.
        /// </summary>
        public void GetCharacterTouches(List<CharacterTouch> touches)
        {
            for (var fill = new ListFill<CharacterTouch>(touches); fill.Continues; fill.Finish(Fits(fill.Status)))
            {
                fixed (CharacterTouch* to = fill.Room)
                    fill.Status = View.CharacterTouches(to, fill.Room.Length, out fill.Needed);
            }
        }

        /// <summary>Gives a character another convex body if there is room for it, as for standing up.</summary>
        public bool TryReshapeCharacter(int id, Body body, CharacterOptions? options = null)
        {
            CharacterOptions chosen = options.GetValueOrDefault();
            Check(View.ReshapeCharacter(id, &body, options.HasValue ? &chosen : null, out int fits));
            return fits != 0;
        }

        /// <inheritdoc/>
        public ulong Hash() => Hashed(igra_world_hash(Handle, out ulong hash), hash);

        private protected override Status SaveTo(byte* bytes, int capacity, out int needed) =>
            igra_world_save(Handle, bytes, capacity, out needed);

        private protected override void Destroy(ulong handle) => igra_world_destroy(new IgraWorld { bits = handle });
    }
}
