#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Igra.Components
{
    /// <summary>
    /// A dungeon, maze or cave, centred on its object: one mesh, colliders, and prefabs at spawn points. It follows the
    /// Inspector while you edit. A scene stores only the settings, since they give the same level everywhere.
    /// </summary>
    [AddComponentMenu("Igra/Maze Level"), ExecuteAlways, DisallowMultipleComponent, DefaultExecutionOrder(-100)]
    [Manual("unity-gameplay")]
    public sealed class MazeLevel : IgraBehaviour, IPathGridSource
    {
        [Tooltip("The same seed and settings give the same level.")]
        public int seed = 1;

        [Tooltip("Take a new seed each time that the game runs.")]
        public bool newSeedOnPlay;

        [Tooltip("What to generate.")]
        public MazeLayout layout = new MazeLayout();

        [Tooltip("Lie in the XY plane, with 2D colliders.")]
        public bool is2D;

        [Min(0.01f), Tooltip("The side of a cell.")]
        public float cellSize = 1;

        [Min(0.01f), Tooltip("How far walls rise from the floor.")]
        public float wallHeight = 1.2f;

        [Tooltip("Add few box colliders that cover the walls.")]
        public bool wallColliders = true;

        [Tooltip("Add a collider under the floor, in 3D.")]
        public bool floorCollider = true;

        [Tooltip("Its colours and materials.")]
        public MazeLook look = new MazeLook();

        [Tooltip("The prefabs to place in it.")]
        public MazeSpawns spawns = new MazeSpawns();

        [Tooltip("With the object that holds the new level. Connect it to Add on a Scene World, if you use one.")]
        public UnityEvent<GameObject> onGenerated = new UnityEvent<GameObject>();

        // Serialized so that a duplicate knows which of its children is the copied level.
        [SerializeField, HideInInspector] private GameObject? root;
        // The same, but Undo cannot set it back.
        [NonSerialized] private GameObject? built;
        private readonly List<UnityEngine.Object> art = new List<UnityEngine.Object>();
        private Maze? maze;
        private bool isStale, hasDrawnSeed;
        private int revision;

        /// <summary>With the object that holds the new level.</summary>
        public event Action<GameObject>? Generated;

        /// <summary>The tiles, rooms and distances.</summary>
        public Maze Maze => Prepared(ref maze);

        /// <summary>The child that holds the mesh, the colliders and what was spawned.</summary>
        public GameObject Root => Prepared(ref root);

        /// <summary>Where the player starts, in the world.</summary>
        public Vector3 Entrance => CellToWorld(Maze.Entrance);

        /// <summary>The place furthest from the entrance, in the world.</summary>
        public Vector3 Exit => CellToWorld(Maze.Exit);

        /// <summary>Counts up with each new level.</summary>
        public int Revision => revision;

        internal MazeGeometryOptions Geometry { get; private set; }

        // False in Prefab Mode, even during Play.
        private bool IsPlaying => Application.IsPlaying(this);

        /// <summary>Replaces the level with the one for a seed.</summary>
        public void Generate(int newSeed)
        {
            // Settings that cannot be met throw here, while the old level still stands.
            layout.Generate(newSeed).Dispose();
            (seed, hasDrawnSeed) = (newSeed, IsPlaying);
            Rebuild();
        }

        /// <summary>Replaces the level with one from a random seed.</summary>
        [ContextMenu("Generate Another")]
        public void GenerateAnother() =>
            Edits.Make(this, "Generate Another", () => Generate(Guid.NewGuid().GetHashCode()));

        /// <summary>
        /// Hands the level over as ordinary objects, which the scene saves and which you can edit or bake, and switches
        /// this object off.
        /// </summary>
        [ContextMenu("Keep as Ordinary Objects")]
        public void KeepAsOrdinaryObjects()
        {
            const string Step = "Keep as Ordinary Objects";
            SetFlags(Root, HideFlags.None);
            art.ForEach(asset => asset.hideFlags = HideFlags.None);
            art.Clear();
            Root.transform.SetParent(transform.parent, true);
            Edits.RecordNew(Root, Step);
            Edits.Make(this, Step, () => root = built = null);
            Edits.Make(gameObject, Step, () => gameObject.SetActive(false));
            Rebuild();
        }

        /// <summary>The middle of a cell's floor, in the world.</summary>
        public Vector3 CellToWorld(Cell cell)
        {
            Prepare();
            return transform.TransformPoint(Geometry.CellToWorld(cell));
        }

        /// <summary>The cell under a position, which may be outside the level.</summary>
        public Cell WorldToCell(Vector3 position)
        {
            Prepare();
            return Geometry.WorldToCell(transform.InverseTransformPoint(position));
        }

        PathGrid IPathGridSource.CreatePathGrid() => Maze.ToPathGrid(Geometry);

        protected override void Create()
        {
            isStale = false;
            RemoveObjects();
            if (newSeedOnPlay && IsPlaying && !hasDrawnSeed)
                (seed, hasDrawnSeed) = (Guid.NewGuid().GetHashCode(), true);
            maze = Own(layout.Generate(seed));
            MazeGeometryOptions geometry = MazeGeometryOptions.Default;
            (geometry.CellSize, geometry.WallHeight, geometry.MergeFaces) = (cellSize, wallHeight, look.mergeFaces);
            geometry.Plane = is2D ? GridPlane.XY : GridPlane.XZ;
            geometry.Origin = (is2D ? new Vector3(maze.Width, maze.Height, 0) : new Vector3(maze.Width, 0, maze.Height)) * (-cellSize / 2);
            geometry.FloorThickness = floorCollider && !is2D ? cellSize : 0;
            Geometry = geometry;

            root = built = new GameObject("Level") { layer = gameObject.layer };
            root.transform.SetParent(transform, false);
            look.Build(root, maze, geometry, art);
            AddColliders(root, maze.Boxes(geometry));
            spawns.Place(this, root.transform);
            if (!IsPlaying) SetFlags(root, HideFlags.DontSave);
            revision++;
            Generated?.Invoke(root);
            onGenerated.Invoke(root);
        }

        protected override void Release() => RemoveObjects();

        private static void SetFlags(GameObject top, HideFlags flags)
        {
            foreach (Transform part in top.GetComponentsInChildren<Transform>(true)) part.gameObject.hideFlags = flags;
        }

        private void RemoveObjects()
        {
            // Destroy waits for the end of the frame, and until then the old walls must not block anything.
            if (root != null && Application.IsPlaying(root)) root.SetActive(false);
            Art.Discard(root);
            if (built != root) Art.Discard(built);
            art.ForEach(Art.Discard);
            art.Clear();
            root = built = null;
        }

        private void AddColliders(GameObject owner, Aabb[] boxes)
        {
            int walls = boxes.Length - (Geometry.FloorThickness > 0 ? 1 : 0);
            for (int i = wallColliders ? 0 : walls; i < boxes.Length; i++)
            {
                (Vector3 center, Vector3 size) = ((boxes[i].Min + boxes[i].Max) / 2, boxes[i].Max - boxes[i].Min);
#if IGRA_PHYSICS_2D
                if (is2D)
                {
                    BoxCollider2D flat = owner.AddComponent<BoxCollider2D>();
                    (flat.offset, flat.size) = (center, size);
                }
#endif
#if IGRA_PHYSICS
                if (!is2D)
                {
                    BoxCollider solid = owner.AddComponent<BoxCollider>();
                    (solid.center, solid.size) = (center, size);
                }
#endif
            }
        }

        // Unity forbids making objects in OnValidate.
        private void OnValidate() => isStale = true;

        private void Update()
        {
            if (isStale && !IsPlaying && LibraryCheck.Passes()) Rebuild();
        }

        private void OnDrawGizmosSelected()
        {
            if (!IsReady) return;
            Gizmos.color = Color.green;
            Gizmos.DrawWireSphere(Entrance, cellSize);
            Gizmos.color = Color.red;
            Gizmos.DrawWireSphere(Exit, cellSize);
            CellRect[] rooms = Maze.Rooms();
            foreach (RoomLink link in Maze.Links())
            {
                Gizmos.color = link.IsLoop ? Color.yellow : Color.cyan;
                Gizmos.DrawLine(CellToWorld(rooms[link.From].Center), CellToWorld(rooms[link.To].Center));
            }
        }
    }
}
