#nullable enable
using System;
using System.Linq;
using Headless;

namespace UnityEngine
{
    [Flags]
    public enum HideFlags { None = 0, DontSave = 52, HideAndDontSave = 61 }

    public class MissingReferenceException : SystemException
    {
        public MissingReferenceException(string message) : base(message) { }
    }

    public partial class Object
    {
        [Saved("m_Name")] private string ownName = "";

        public Object()
        {
            Engine.Objects.Add(this);
            if (this is IEnginePart part) Engine.Parts.Add(part);
        }

        public string name
        {
            get => Alive(Named).ownName;
            set => Alive(Named).ownName = value;
        }

        public HideFlags hideFlags { get; set; }
        internal bool IsDestroyed { get; set; }
        internal bool IsAsset { get; set; }
        private Object Named => this is Component component ? component.gameObject : this;

        public static implicit operator bool(Object? exists) => exists is { IsDestroyed: false };
        public static bool operator ==(Object? x, Object? y) =>
            ReferenceEquals(x, y) || (x is null ? !y : y is null && !x);
        public static bool operator !=(Object? x, Object? y) => !(x == y);
        public static void Destroy(Object? obj) => Engine.DestroyLater(obj);
        public static void DestroyImmediate(Object? obj) => Engine.Destroy(obj);
        public static void DontDestroyOnLoad(Object target) =>
            ((GameObject)target.Named).Home = SceneManagement.Scene.Lasting;
        public static T Instantiate<T>(T original) where T : Object => Instantiate(original, null);

        public static T Instantiate<T>(T original, Transform? parent) where T : Object =>
            Cloning.Instantiate(original, parent, null);

        public static T Instantiate<T>(T original, Transform? parent, bool worldPositionStays) where T : Object =>
            worldPositionStays ? throw new NotSupportedException() : Instantiate(original, parent);
        public static T Instantiate<T>(T original, Vector3 position, Quaternion rotation) where T : Object =>
            Instantiate(original, position, rotation, null);

        public static T Instantiate<T>(T original, Vector3 position, Quaternion rotation, Transform? parent)
            where T : Object => Cloning.Instantiate(original, parent, (position, rotation));

        public static T FindAnyObjectByType<T>() where T : Object => Engine.All<T>()
            .FirstOrDefault(found => found is not Component component || component.gameObject.activeInHierarchy)!;

        public override bool Equals(object? other) => this == other as Object;
        public override int GetHashCode() => base.GetHashCode();
        public override string ToString() => this ? $"{name} ({GetType()})" : "null";

        internal T Alive<T>(T value) =>
            IsDestroyed ? throw new MissingReferenceException($"The {GetType().Name} has been destroyed.") : value;
    }

    public partial class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject
        {
            var made = (T)Activator.CreateInstance(typeof(T), true);
            Engine.Send(made, "OnEnable");
            return made;
        }
    }

    public partial class TextAsset : Object
    {
        private readonly byte[] content;

        internal TextAsset(byte[] content) => this.content = content;

        public byte[] bytes => (byte[])content.Clone();
    }
}
