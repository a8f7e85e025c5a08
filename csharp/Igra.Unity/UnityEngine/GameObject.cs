#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Headless;
using UnityEngine.SceneManagement;

namespace UnityEngine
{
    public sealed partial class GameObject : Object
    {
        [Saved("m_Component")] internal List<Slot> Slots = new();

        public GameObject(string name)
        {
            this.name = name;
            AddComponent<Transform>();
        }

        public GameObject(string name, params Type[] components) : this(name)
        {
            foreach (Type type in components) AddComponent(type);
        }

        /// <summary>For loading and cloning, which supply the transform.</summary>
        private GameObject() { }

        [field: Saved("m_Layer")] public int layer { get; set; }
        [field: Saved("m_TagString")] public string tag { get; set; } = "Untagged";
        [field: Saved("m_IsActive")] public bool activeSelf { get; private set; } = true;
        public Transform transform => (Transform)Alive(Slots)[0].Component;

        /// <summary>The scene of a root object.</summary>
        internal Scene Home { get; set; } = SceneManager.GetActiveScene();

        public Scene scene => IsAsset ? default : Top.Home;

        // This also answers while the object is being loaded or destroyed.
        private GameObject Top => Slots.Count > 0 && Slots[0].Component is Transform { Father: Transform father }
            ? father.Owner.Top : this;

        public bool activeInHierarchy =>
            Alive(activeSelf) && !IsAsset
                && (transform.parent is null || transform.parent.gameObject.activeInHierarchy);

        public void SetActive(bool value)
        {
            activeSelf = Alive(value);
            Engine.Refresh(this);
        }

        public bool CompareTag(string tag) => this.tag == tag;
        public T AddComponent<T>() where T : Component => (T)AddComponent(typeof(T));

        public Component AddComponent(Type componentType)
        {
            foreach (RequireComponent required in componentType.GetCustomAttributes<RequireComponent>())
            {
                if (!Slots.Any(slot => required.m_Type0.IsInstanceOfType(slot.Component)))
                    AddComponent(required.m_Type0);
            }
            var component = (Component)Activator.CreateInstance(componentType, true);
            if (component is MonoBehaviour) Serialization.Copy(component, component, same => same);
            component.gameObject = this;
            if (component is RectTransform) Slots.RemoveAt(0);
            Alive(Slots).Insert(component is Transform ? 0 : Slots.Count, new Slot { Component = component });
            (component as MonoBehaviour)?.Script.Refresh();
            return component;
        }

        public T GetComponent<T>() => TryGetComponent(out T component) ? component : default!;

        public bool TryGetComponent<T>(out T component)
        {
            foreach (Slot slot in Alive(Slots))
            {
                if (slot.Component is not T found) continue;
                component = found;
                return true;
            }
            component = default!;
            return false;
        }

        public T GetComponentInParent<T>() =>
            TryGetComponent(out T found) || transform.parent is null ? found
                : transform.parent.GetComponentInParent<T>();

        public T[] GetComponents<T>() => Slots.Select(slot => slot.Component).OfType<T>().ToArray();
        public T GetComponentInChildren<T>() => GetComponentsInChildren<T>(false).FirstOrDefault()!;

        public T[] GetComponentsInChildren<T>(bool includeInactive) =>
            Family(includeInactive).SelectMany(member => member.Slots).Select(slot => slot.Component).OfType<T>()
                .ToArray();

        internal IEnumerable<GameObject> Family(bool includeInactive = true) => transform.Children
            .Select(child => child.gameObject).Where(child => includeInactive || child.activeSelf)
            .SelectMany(child => child.Family(includeInactive)).Prepend(this);

        internal struct Slot
        {
            [Saved("component")] public Component Component;
        }
    }

    public partial class Component : Object
    {
        [Saved("m_GameObject")] private GameObject owner = null!;

        public GameObject gameObject
        {
            get => Alive(owner);
            internal set => owner = value;
        }

        public Transform transform => gameObject.transform;
        internal GameObject Owner => owner;

        public T GetComponent<T>() => gameObject.GetComponent<T>();
        public bool TryGetComponent<T>(out T component) => gameObject.TryGetComponent(out component);
        public T GetComponentInParent<T>() => gameObject.GetComponentInParent<T>();
        public T GetComponentInParent<T>(bool includeInactive) => gameObject.GetComponentInParent<T>();
        public T GetComponentInChildren<T>() => gameObject.GetComponentInChildren<T>();
        public T[] GetComponentsInChildren<T>(bool includeInactive) =>
            gameObject.GetComponentsInChildren<T>(includeInactive);
    }

    public partial class Behaviour : Component
    {
        [Saved("m_Enabled")] private bool isOn = true;

        public bool enabled
        {
            get => Alive(isOn);
            set
            {
                isOn = Alive(value);
                (this as MonoBehaviour)?.Script.Refresh();
            }
        }

        // A script counts only once Unity has got round to enabling it.
        public bool isActiveAndEnabled =>
            this is MonoBehaviour script ? Alive(script.Script.IsEnabled) : enabled && gameObject.activeInHierarchy;
    }

    public partial class MonoBehaviour : Behaviour
    {
        private Script? script;

        public bool useGUILayout { get; set; } = true;
        internal Script Script => script ??= new Script(this);
    }
}
