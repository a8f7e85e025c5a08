#nullable enable
using System.Collections;
using System.Collections.Generic;
using Headless;

namespace UnityEngine
{
    public partial class Transform : Component, IEnumerable
    {
        [Saved("m_Children")] internal List<Transform> Children = new();
        [Saved("m_Father")] internal Transform? Father;
        [Saved("m_LocalRotation")] private Quaternion turn = Quaternion.identity;

        protected Transform() { }

        public Vector3 localPosition
        {
            get => Place;
            set => Place = value;
        }

        [field: Saved("m_LocalPosition")] private protected virtual Vector3 Place { get; set; }
        public Quaternion localRotation { get => turn; set => turn = value.Unit; }
        [field: Saved("m_LocalScale")] public Vector3 localScale { get; set; } = Vector3.one;
        public Transform? parent => Alive(Father);
        public Transform root => parent is null ? this : parent.root;
        public int childCount => Children.Count;
        public Vector3 right => rotation * Vector3.right;
        public Vector3 up => rotation * Vector3.up;
        public Vector3 forward => rotation * Vector3.forward;
        public Matrix4x4 worldToLocalMatrix => localToWorldMatrix.inverse;

        public Matrix4x4 localToWorldMatrix => parent is null ? Local : parent.localToWorldMatrix * Local;

        public Vector3 position
        {
            get => parent?.TransformPoint(localPosition) ?? localPosition;
            set => localPosition = parent?.InverseTransformPoint(value) ?? value;
        }

        public Quaternion rotation
        {
            get => parent is null ? localRotation : parent.rotation * localRotation;
            set => localRotation = parent is null ? value : Quaternion.Inverse(parent.rotation) * value;
        }

        public Vector3 lossyScale
        {
            get
            {
                if (parent is null) return localScale;
                Matrix4x4 m = Matrix4x4.TRS(default, Quaternion.Inverse(rotation), Vector3.one) * localToWorldMatrix;
                return new Vector3(m.m00, m.m11, m.m22);
            }
        }

        private Matrix4x4 Local => Matrix4x4.TRS(localPosition, localRotation, localScale);

        public IEnumerator GetEnumerator() => Children.GetEnumerator();
        public Transform GetChild(int index) => Children[index];
        public int GetSiblingIndex() => parent?.Children.IndexOf(this) ?? Engine.Roots.IndexOf(gameObject);
        public Vector3 TransformPoint(Vector3 position) => localToWorldMatrix.MultiplyPoint3x4(position);
        public Vector3 InverseTransformPoint(Vector3 position) => worldToLocalMatrix.MultiplyPoint3x4(position);
        public Vector3 InverseTransformDirection(Vector3 direction) => Quaternion.Inverse(rotation) * direction;
        public void LookAt(Vector3 worldPosition) => rotation = Quaternion.LookRotation(worldPosition - position);
        public bool IsChildOf(Transform parent) => this == parent || (Father is not null && Father.IsChildOf(parent));

        public void SetPositionAndRotation(Vector3 position, Quaternion rotation) =>
            (this.position, this.rotation) = (position, rotation);

        public void SetAsFirstSibling()
        {
            Father!.Children.Remove(this);
            Father.Children.Insert(0, this);
        }

        public void SetParent(Transform? parent, bool worldPositionStays)
        {
            (Vector3 place, Quaternion turn) = (position, rotation);
            gameObject.Home = gameObject.scene;
            Father?.Children.Remove(this);
            Father = parent;
            parent?.Children.Add(this);
            if (worldPositionStays) SetPositionAndRotation(place, turn);
            Engine.Refresh(gameObject);
        }
    }
}
