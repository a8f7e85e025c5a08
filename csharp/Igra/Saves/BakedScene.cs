#nullable enable
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Security.Cryptography;
using System.Text;

namespace Igra
{
    /// <summary>
    /// A scene's collision worlds and navigation in one file, as Unity's Bake button writes it. Each part has a name,
    /// which is its object's path in the scene; where a scene has one of a kind, the name can be left out. Every
    /// machine that loads it gets the same ids.
    /// </summary>
    public sealed class BakedScene
    {
        private const uint Magic = 'I' | 'G' << 8 | 'R' << 16 | 'B' << 24;
        private const int Version = 1, ChecksumBytes = 32;

        private readonly List<(string Kind, string Name, byte[] Bytes)> parts = new List<(string, string, byte[])>();

        /// <summary>Reads what <see cref="Save"/> gave. Other or damaged bytes throw.</summary>
        public static BakedScene Load(byte[] bytes)
        {
            using var reader = new BinaryReader(new MemoryStream(bytes));
            int end = bytes.Length - ChecksumBytes;
            if (end < 8 || reader.ReadUInt32() != Magic) throw Refusal("This is not a baked scene.");
            if (reader.ReadInt32() != Version) throw Refusal("The scene was baked by a newer Igra.");
            if (!Checksum(bytes, end).SequenceEqual(bytes.Skip(end)))
                throw Refusal("The baked scene is cut off or damaged.");
            var scene = new BakedScene();
            while (reader.BaseStream.Position < end)
            {
                (string kind, string name, int length) = (reader.ReadString(), reader.ReadString(), reader.ReadInt32());
                if (length < 0 || length > end - reader.BaseStream.Position)
                    throw Refusal("The baked scene is damaged.");
                scene.parts.Add((kind, name, reader.ReadBytes(length)));
            }
            return scene;
        }

        /// <summary>A magic number and a version, each part's kind, name and save, and a SHA-256 of all that.</summary>
        public byte[] Save()
        {
            var stream = new MemoryStream();
            using var writer = new BinaryWriter(stream);
            writer.Write(Magic);
            writer.Write(Version);
            foreach ((string kind, string name, byte[] bytes) in parts)
            {
                writer.Write(kind);
                writer.Write(name);
                writer.Write(bytes.Length);
                writer.Write(bytes);
            }
            writer.Write(Checksum(stream.GetBuffer(), (int)stream.Length));
            return stream.ToArray();
        }

        /// <summary>Adds a world, with a name for each collider at the index that is its user value.</summary>
        public void Add(string name, CollisionWorld world, IEnumerable<string> colliderNames)
        {
            Add("world", name, world.Save());
            Add("collider list", name,
                Encoding.UTF8.GetBytes(string.Concat(colliderNames.Select(each => each + "\0"))));
        }

        /// <summary>Adds a grid.</summary>
        public void Add(string name, PathGrid grid) => Add("grid", name, grid.Save());

        /// <summary>Adds a graph.</summary>
        public void Add(string name, PathGraph graph) => Add("graph", name, graph.Save());

        /// <summary>Adds a navigation mesh.</summary>
        public void Add(string name, NavigationMesh mesh) => Add("navigation mesh", name, mesh.Save());

        /// <summary>A new world, for the caller to dispose.</summary>
        public CollisionWorld LoadWorld(string? name = null) => CollisionWorld.Load(Find("world", name));

        /// <summary>What each collider of a world is called, at the index that is its user value.</summary>
        public string[] ColliderNames(string? name = null) =>
            Encoding.UTF8.GetString(Find("collider list", name)).Split('\0').SkipLast(1).ToArray();

        /// <summary>A new grid, for the caller to dispose.</summary>
        public PathGrid LoadGrid(string? name = null) => PathGrid.Load(Find("grid", name));

        /// <summary>A new graph, for the caller to dispose.</summary>
        public PathGraph LoadGraph(string? name = null) => PathGraph.Load(Find("graph", name));

        /// <summary>A new navigation mesh, for the caller to dispose.</summary>
        public NavigationMesh LoadMesh(string? name = null) => NavigationMesh.Load(Find("navigation mesh", name));

        private static IgraException Refusal(string message) => new IgraException(Status.InvalidArgument, message);

        private static byte[] Checksum(byte[] bytes, int length)
        {
            using var hash = new SHA256Managed();
            return hash.ComputeHash(bytes, 0, length);
        }

        private void Add(string kind, string name, byte[] bytes)
        {
            if (parts.Exists(part => part.Kind == kind && part.Name == name))
                throw Refusal($"Two of the scene's objects with a {kind} are named \"{name}\". Rename one.");
            parts.Add((kind, name, bytes));
        }

        private byte[] Find(string kind, string? name)
        {
            var ofKind = parts.FindAll(part => part.Kind == kind);
            var named = ofKind.FindAll(part => name == null || part.Name == name);
            if (named.Count == 1) return named[0].Bytes;
            if (ofKind.Count == 0) throw Refusal($"The baked scene has no {kind}.");
            string names = string.Join(", ", ofKind.Select(part => $"\"{part.Name}\""));
            throw Refusal($"Name one {kind} of the baked scene: {names}.");
        }
    }
}
