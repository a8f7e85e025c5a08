#nullable enable
using System;
using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("UnityEditor"), InternalsVisibleTo("Igra.Unity.Tests")]
[assembly: InternalsVisibleTo("UnityEngine.PhysicsModule"), InternalsVisibleTo("UnityEngine.Physics2DModule")]
[assembly: InternalsVisibleTo("UnityEngine.TerrainPhysicsModule"), InternalsVisibleTo("UnityEngine.TilemapModule")]
[assembly: InternalsVisibleTo("UnityEngine.AnimationModule"), InternalsVisibleTo("UnityEngine.UI")]
[assembly: InternalsVisibleTo("Unity.InputSystem")]

namespace UnityEngine
{
    /// <summary>The key under which Unity saves a field of one of its own types.</summary>
    [AttributeUsage(AttributeTargets.Field)]
    internal sealed class SavedAttribute : Attribute
    {
        public SavedAttribute(string key) => Key = key;

        public string Key { get; }
    }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class SerializeField : Attribute { }

    public sealed class HideInInspector : Attribute { }

    public sealed class ExecuteAlways : Attribute { }

    public sealed class DisallowMultipleComponent : Attribute { }

    public sealed class TextAreaAttribute : Attribute { }

    public class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string tooltip) { }
    }

    public class HeaderAttribute : Attribute
    {
        public HeaderAttribute(string header) { }
    }

    public sealed class RangeAttribute : Attribute
    {
        public RangeAttribute(float min, float max) { }
    }

    public sealed class MinAttribute : Attribute
    {
        public MinAttribute(float min) { }
    }

    public sealed class AddComponentMenu : Attribute
    {
        public AddComponentMenu(string menuName) => componentMenu = menuName;

        public string componentMenu { get; }
    }

    public class HelpURLAttribute : Attribute
    {
        public HelpURLAttribute(string url) => URL = url;

        public string URL { get; }
    }

    public abstract class PropertyAttribute : Attribute { }

    public sealed class ContextMenu : Attribute
    {
        public readonly string menuItem;

        public ContextMenu(string itemName) => menuItem = itemName;
    }

    public sealed class CreateAssetMenuAttribute : Attribute
    {
        public string? menuName { get; set; }
        public string? fileName { get; set; }
    }

    [AttributeUsage(AttributeTargets.Class, AllowMultiple = true)]
    public sealed class RequireComponent : Attribute
    {
        public Type m_Type0;

        public RequireComponent(Type requiredComponent) => m_Type0 = requiredComponent;
    }

    public class DefaultExecutionOrder : Attribute
    {
        public DefaultExecutionOrder(int order) => this.order = order;

        public int order { get; }
    }

    public enum RuntimeInitializeLoadType { SubsystemRegistration = 4 }

    public class RuntimeInitializeOnLoadMethodAttribute : Attribute
    {
        public RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType loadType) { }
    }
}

namespace AOT
{
    [AttributeUsage(AttributeTargets.Method)]
    public class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }
}

namespace UnityEngine.Scripting
{
    // Unity's takes one use. Here, several assemblies are also compiled as one.
    [AttributeUsage(AttributeTargets.Assembly, AllowMultiple = true)]
    public class AlwaysLinkAssemblyAttribute : Attribute { }
}
